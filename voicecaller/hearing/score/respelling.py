"""Puts known words into the slower model's transcript, which misspells any that are rare."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz, process

from voicecaller.hearing.score.model import Impression
from voicecaller.hearing.terms import Guess, Term, Terms
from voicecaller.language.grammar import first_names, more_names
from voicecaller.words import normalise, spoken

_SHORTEST_TERM = 7  # Letters. A shorter one is like too many other words.
_LONGEST_SPAN = 4
_ALIKE = 62  # Of 100, in their letters.
# Nats for a known word, as a made-up spelling can fit any sound. A rare name must keep its own.
_FOR_A_TERM, _FOR_A_NAME = 6.0, 2.0


def heard_within(transcript: str, guesses: Sequence[Guess]) -> set[str]:
    """Vosk's terms, but not one that would be nearly the whole, which is a candidate already."""
    texts = (term.text for guess in guesses for term in guess.terms)
    room = len(transcript.split()) - 2
    return {text for text in texts if len(text) >= _SHORTEST_TERM and len(text.split()) <= room}


def names_like(transcript: str) -> set[str]:
    """For each of its names that is on no list."""
    names = (*first_names(), *more_names())
    odd = (word for word in transcript.replace(",", "").split()[1:] if word.istitle())
    near = (process.extract(word, names, scorer=fuzz.ratio) for word in odd if word not in names)
    return {name for each in near for name, _, _ in each}


def respelled(transcript: str, known: set[str], impression: Impression) -> str:
    """With each change that fits the sound, as "tab lines off" to "taglines off"."""
    while changes := [(text, each) for each in sorted(known) for text in _with(each, transcript)]:
        texts = [transcript, *(text for text, _ in changes)]
        as_it_is, *scores = impression.by_sound([*map(as_terms, texts)])
        score, (best, used) = max(zip(scores, changes, strict=True))
        if score + (_FOR_A_NAME if used.istitle() else _FOR_A_TERM) < as_it_is:
            break
        # What is like the words just put in would only replace them.
        transcript, known = best, {each for each in known if fuzz.ratio(each, used) < _ALIKE}
    return transcript


def as_terms(text: str) -> Terms:
    return tuple(map(Term, spoken(normalise(text))))


def _with(known: str, transcript: str) -> Iterator[str]:
    words, wanted = transcript.split(), "".join(normalise(known))
    if wanted in "".join(spoken(normalise(transcript))):
        return
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_SPAN, len(words)) + 1):
            if fuzz.ratio("".join(normalise("".join(words[start:end]))), wanted) >= _ALIKE:
                comma = "," * words[end - 1].endswith(",")
                yield " ".join((*words[:start], known + comma, *words[end:]))
