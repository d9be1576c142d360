"""The words that a table is likely to use in sentences of its own, and in what order."""

import functools
import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.terms import Term, Terms, Vocabulary
from voicecaller.hearing.vocabulary import is_asked_for, is_prompted, term_for
from voicecaller.language import slots
from voicecaller.language.grammar import first_names, more_names
from voicecaller.language.inference.corpus import EDGE, POSSESSIVE, Corpus
from voicecaller.language.inference.labels import TALK, act_and_value
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN
from voicecaller.language.names import KIN, is_title
from voicecaller.rules.variants import COLOURS
from voicecaller.words import normalise, spoken

_AN_ANSWER = 6.0  # Sentences that one counts for, if it gives what was asked.
_UNKNOWN_WORD, _EACH_OF_ITS_LETTERS = 1e-3, 0.3
_UNKNOWN_NAME = 1e-4  # Its share of the names that are given at set-up.
_A_COMMON_NAME, _A_USUAL_NAME = 4, 40  # Against a rarer one. A seated player's is usual.
_NAME_POWER = 0.6  # The slower model already marks a name down for being rare.
_LONGEST_TERM = 4  # Words.


class Diction:
    def __init__(self, expectation: Expectation) -> None:
        self._takes_names = expectation.takes_names
        self._lexicon = _lexicon(*_company(expectation), expectation.takes_names)
        self._following = _following((expectation.beneath or expectation).topic)
        self.vocabulary = self._lexicon.vocabulary

    def chance(self, before: Term | None, term: Term | None) -> float:
        """That one follows the other. None is the start, or the end."""
        (first, _), (second, share) = self._kind(before), self._kind(term)
        return float(share**_NAME_POWER * self._following(first, second) if second else share)

    def likelihood(self, terms: Terms) -> float:
        return sum(math.log(self.chance(*pair)) for pair in pairwise((None, *terms, None)))

    def terms_in(self, text: str) -> Iterator[Term]:
        """The longest at each place. A word that it lacks becomes a term as it stands."""
        words = text.replace(",", " ").split()
        while words:
            sizes = range(min(_LONGEST_TERM, len(words)), 0, -1)
            known = ((n, self._lexicon.named.get(_key(" ".join(words[:n])))) for n in sizes)
            size, term = next(((n, term) for n, term in known if term), (1, Term(words[0])))
            yield term
            del words[:size]

    def fused(self, terms: Terms) -> Iterator[Terms]:
        """With two neighbours as one new name, since a long one is apt to come out in pieces."""
        for at, (first, second) in enumerate(pairwise(terms)) if self._takes_names else ():
            is_odd = not (first in self._lexicon.kinds and second in self._lexicon.kinds)
            if is_odd and self._is_name(second):
                name = Term((first.text + second.text).capitalize())
                yield (*terms[:at], name, *terms[at + 2 :])

    def written(self, terms: Terms) -> str:
        """As a player would type them, with a comma between two names."""
        text = ""
        for before, term in zip((None, *terms), terms, strict=False):
            if before and self._is_name(before) and self._is_name(term):
                text += "," * (not is_title(before.text))
            word = term.text.title() if term.token and self._is_name(term) else term.text
            text += word if word == POSSESSIVE else f" {word}"
        return text.strip()

    def _is_name(self, term: Term) -> bool:
        return self._kind(term)[0] in (ANY_PLAYER, ANY_TOKEN) and not term.is_number

    def _kind(self, term: Term | None) -> tuple[str, float]:
        """The corpus's word for it, and its share of that word."""
        if term is None:
            return EDGE, 1
        if term in self._lexicon.kinds:
            return self._lexicon.kinds[term]
        if self._takes_names and term.text.istitle():
            return ANY_PLAYER, _UNKNOWN_NAME
        return "", _UNKNOWN_WORD * _EACH_OF_ITS_LETTERS ** len(term.text)


class _Lexicon:
    def __init__(self, tokens: Terms, players: Terms, takes_names: bool) -> None:
        people = (_newcomers() if takes_names else {}) | dict.fromkeys(players, _A_USUAL_NAME)
        self.kinds = {term: (term.text, 1.0) for term in corpus_terms()}
        for mask, weights in ((ANY_TOKEN, dict.fromkeys(tokens, 1)), (ANY_PLAYER, people)):
            total = sum(weights.values())
            self.kinds |= {term: (mask, weight / total) for term, weight in weights.items()}
        counts = _corpus().counts
        self.vocabulary = Vocabulary({t: counts[w] * share for t, (w, share) in self.kinds.items()})
        # Where a name is also a word, as "Will" is, the likelier of them stands for both.
        self.named = {_key(t.text): t for t in sorted(self.kinds, key=self.vocabulary.prior)}


_corpus = functools.cache(Corpus)
_lexicon = functools.lru_cache(maxsize=1)(_Lexicon)


@functools.cache
def corpus_terms() -> Terms:
    words = (word for word in _corpus().counts if word not in (ANY_TOKEN, ANY_PLAYER, EDGE))
    return tuple(map(Term, words))


@functools.lru_cache(maxsize=8)
def _following(topic: Topic) -> Callable[[str, str], float]:
    def worth(label: str) -> float:
        is_answer = label != TALK and is_asked_for(act_and_value(label)[0], topic)
        return _AN_ANSWER if is_answer and is_prompted(topic) else 1

    return _corpus().following(topic, worth)


def _company(expectation: Expectation) -> tuple[Terms, Terms]:
    tokens, players = (slots.fillings_for(s, expectation) for s in (slots.TOKEN, slots.PLAYER))
    return (
        tuple(term_for(slots.TOKEN, each) for each in tokens),
        tuple(Term(each.written[0], sounds=each.sounds) for each in players),
    )


def _newcomers() -> dict[Term, int]:
    """A table is far likelier to have a Nana than a Nina."""
    usual = (*COLOURS, *KIN)
    weights = ((more_names(), 1), (first_names(), _A_COMMON_NAME), (usual, _A_USUAL_NAME))
    return {Term(name): weight for names, weight in weights for name in names}


def _key(text: str) -> str:
    return " ".join(spoken(normalise(text)))
