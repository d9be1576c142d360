"""The recognisers' speech sounds (ARPAbet), and how easily one passes for another."""

import functools
import re
from itertools import combinations

Phones = tuple[str, ...]

VOWELS = frozenset("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split())  # noqa: SIM905
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
PHONES = tuple(sorted([*VOWELS, *_CONSONANTS.split()]))

# eSpeak's IPA for English. The recognisers are American, so British vowels take their nearest.
_FROM_IPA = dict(
    pair.split("=")
    for pair in """
    aɪ=AY aʊ=AW eɪ=EY oʊ=OW əʊ=OW ɔɪ=OY ɪə=IH+AH eə=EH ʊə=UH+AH ɜɹ=ER ɚɹ=ER tʃ=CH dʒ=JH n̩=AH+N
    a=AE æ=AE ɑ=AA ɒ=AA ɔ=AO o=AO ɐ=AH ə=AH ʌ=AH ɛ=EH e=EH ɜ=ER ɚ=ER ɪ=IH ᵻ=IH i=IY ʊ=UH u=UW
    b=B d=D ð=DH f=F ɡ=G h=HH j=Y k=K x=K l=L ɬ=L m=M n=N ŋ=NG p=P ɹ=R r=R s=S ʃ=SH t=T ɾ=T ʔ=T
    θ=TH v=V w=W z=Z ʒ=ZH
    """.split()  # noqa: RUF001, SIM905
)
_IPA_SOUND = re.compile("|".join(sorted(_FROM_IPA, key=len, reverse=True)))

# The cost of swapping any two members of a group, where unrelated sounds cost 1.
_LIKENESS = {
    0.25: "AH IH, AA AO, S Z, SH ZH, TH DH",
    0.4: "IH IY, AH ER, AH AA, AH UH, UH UW, T D, N NG, ER R, AH EH, EH IH, EH AE, Y IY, W UW",
    0.55: "P B, K G, F V, CH JH, M N NG, F TH, V DH, CH SH, JH ZH, AE AA AH, AO OW AH, EY EH, "
    "EY IY, EY IH, OW UH, OW L, AW AA, AY AA",
    0.75: "P T K, B D G, B V, D DH, S SH TH, T CH, D JH, L W R, " + " ".join(sorted(VOWELS)),
}
_SWAPS = {
    frozenset(pair): cost
    for cost, groups in sorted(_LIKENESS.items(), reverse=True)
    for group in groups.split(",")
    for pair in combinations(group.split(), 2)
}
# The cost of adding or dropping a sound that is often faint.
FAINT = {"AH": 0.55, "HH": 0.55, "R": 0.6, "Y": 0.6, "T": 0.7, "D": 0.7, "IH": 0.75, "W": 0.75}
_GAP = 0.9


def from_ipa(ipa: str) -> Phones:
    sounds = _IPA_SOUND.findall(ipa.replace("\N{MODIFIER LETTER TRIANGULAR COLON}", ""))
    return tuple(phone for sound in sounds for phone in _FROM_IPA[sound].split("+"))


@functools.cache
def swap_cost(one: str, other: str) -> float:
    return 0.0 if one == other else _SWAPS.get(frozenset((one, other)), 1.0)


def gap_cost(phone: str) -> float:
    return FAINT.get(phone, _GAP)


@functools.cache
def neighbours(phone: str) -> tuple[tuple[str, float], ...]:
    """The sounds that may stand in for this one, each with its cost."""
    near = [(next(iter(pair - {phone})), cost) for pair, cost in _SWAPS.items() if phone in pair]
    return tuple(sorted(near))


def distance(one: Phones, other: Phones) -> float:
    """Edit distance in which like sounds are cheap to swap and faint ones cheap to lose."""
    row = [0.0]
    for phone in other:
        row.append(row[-1] + gap_cost(phone))
    for mine in one:
        gap = gap_cost(mine)
        above, row = row, [row[0] + gap]
        for i, theirs in enumerate(other):
            swapped = above[i] + swap_cost(mine, theirs)
            row.append(min(swapped, above[i + 1] + gap, row[i] + gap_cost(theirs)))
    return row[-1]
