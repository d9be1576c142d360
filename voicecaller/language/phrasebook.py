"""Everything that can be said at one moment, and what it means."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from voicecaller.dialogue.answers import ClaimType, Letters, Players, Tokens
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.language import slots
from voicecaller.language.glossary import Found, glossary_of
from voicecaller.language.grammar import Phrase, Role, first_names, grammar_for
from voicecaller.language.matching import Finder, Match, Matcher
from voicecaller.language.meaning import meaning
from voicecaller.language.names import WrittenNames
from voicecaller.language.slots import Filling, fillings_for
from voicecaller.words import TWO_WORD_NUMBERS, Words, is_numeral, key, normalise

__all__ = ["Filling", "Listed", "Phrase", "Phrasebook", "phrasebook_for"]

_LONGEST_UTTERANCE_WORDS = 400
_A_TOKEN = Phrase(Tokens.act, (slots.TOKEN,), is_piece=True)
# "Twenty, two" is not 22.
_COMMA_AFTER_TENS = re.compile(r"(?<=(?:wen|hir|for|fif|six|ven|igh|ine)ty),", re.IGNORECASE)
_FREE_NAMES = (slots.NAME, slots.NEWCOMER, slots.NEWCOMER_IS, slots.STRANGER)
_SHORTHAND = {"y": "yes", "n": "no", "?": "help"}
_PLEASANTRIES = frozenset({"please", "ok", "okay", "um", "er", "erm", "uh", "oh", "sorry"})


class Listed(NamedTuple):
    """The grammar's reading of an utterance."""

    intent: Intent
    has_strays: bool = False
    """It passed over some words."""
    has_free_names: bool = False
    """It took for names words that are on no list."""


@functools.lru_cache(maxsize=64)
def phrasebook_for(expectation: Expectation) -> "Phrasebook":
    return Phrasebook(expectation)


class Phrasebook:
    def __init__(self, expectation: Expectation) -> None:
        self.expectation = expectation
        occasion = (
            expectation.topic,
            expectation.game,
            expectation.after_claim,
            expectation.table_draws,
        )
        self._grammar = grammar_for(*occasion)
        self._commands, self._pieces = _matchers(*occasion)
        fillings = {slot: fillings_for(slot, expectation) for slot in self._grammar.slots}
        self.fillings = {slot: filled for slot, filled in fillings.items() if filled}
        self._glossaries = {slot: glossary_of(filled) for slot, filled in fillings.items()}
        self._vocabulary = self._grammar.vocabulary.union(
            *(glossary.vocabulary for glossary in self._glossaries.values())
        )
        # These must match exactly: what is nearly a number is another number, and while a box is
        # learned, what is nearly a known brand is a new one.
        self._has_numbers = expectation.has_numbers
        is_exact = self._has_numbers or expectation.topic is Topic.LEARN
        self._loose = {slots.PLAYER, slots.SOURCE, slots.DECK, slots.THEME}
        self._loose |= set() if is_exact else {slots.TOKEN}

    @functools.cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        """Those whose slots can all be filled."""
        unfilled = set(self._grammar.slots) - self.fillings.keys()
        return tuple(p for p in self._grammar.phrases if unfilled.isdisjoint(p.words))

    @functools.cached_property
    def acts(self) -> set[str | None]:
        return {phrase.act for phrase in self.phrases}

    def parse(self, text: str) -> Intent | None:
        """What a whole utterance means; None for table talk."""
        listed = self.read(text)
        return listed.intent if listed else None

    def read(self, text: str) -> Listed | None:
        words = normalise(_COMMA_AFTER_TENS.sub(" and", text))
        if not 0 < len(words) <= _LONGEST_UTTERANCE_WORDS:
            return None
        if not (self._grammar.reading and self._token_named(words)):
            for attempt in dict.fromkeys((words, _without_pleasantries(words))):
                if command := self._commands.whole(attempt, self._finder(attempt, text)):
                    return self._listed([command])
        return self._parse_pieces(words, text) or self._parse_set_up(words, text)

    def read_typed(self, line: str) -> Listed | None:
        """As `read`, with the shorthand that only a keyboard has."""
        return self.read(line) or self.read(_SHORTHAND.get(line.strip().lower(), ""))

    @property
    def expects_a_list(self) -> bool:
        """Whether tokens, names or letters are being listed, with pauses to think between them."""
        is_spelling = self.expectation.topic is Topic.SPELL
        return self._grammar.reading or self._grammar.listing or is_spelling

    def is_complete(self, intent: Intent) -> bool:
        """Whether there is no reason to expect more words after these."""
        if isinstance(first := intent.first, Tokens) and self.expectation.wanted:
            return len(first.tokens) + first.free_space >= self.expectation.wanted
        if intent.act in (Players.act, Letters.act):
            return self.expectation.topic not in (Topic.PLAYERS, Topic.SPELL)
        return True

    def _parse_pieces(self, words: Words, text: str) -> Listed | None:
        cover = self._pieces.cover(words, self._finder(words, text))
        matches = list(self._favouring_tokens(cover.matches, words))
        if self._grammar.needs and not self._has_a_needed_act(matches, words):
            return None
        if self._has_numbers:
            matches = list(_doubting_wrong_letters(matches, words))
        if self._has_numbers and self.expectation.tokens and self.expectation.tokens[0].tagline:
            matches = _without_glosses(matches)
        if (listed := self._listed(matches)) is None or not cover.strays:
            return listed
        # A list survives a garbled item. Anything else with stray words is table talk.
        intent, listing = listed.intent, self._grammar.listing
        if cover.strays > (len(intent.players) // 2 if listing else max(0, len(intent.tokens) - 1)):
            return None
        commands = tuple(command.having(missed_a_name=True) for command in intent.commands)
        return listed._replace(intent=replace(intent, commands=commands), has_strays=True)

    def _listed(self, matches: list[Match]) -> Listed | None:
        intent = meaning(matches, self.expectation.topic)
        free = (found.value for match in matches for found in match.found(*_FREE_NAMES))
        return Listed(intent, False, not set(first_names()).issuperset(free)) if intent else None

    def _parse_set_up(self, words: Words, text: str) -> Listed | None:
        """The wake phrase and more, where the recogniser listens for the wake phrase alone."""
        said = _without_pleasantries(words)
        openings = self._commands.openings(said, self._finder(said, text))
        if not any(match.phrase.role is Role.WAKING for match in openings):
            return None
        here = self.expectation
        lobby = Expectation(
            Topic.LOBBY, decks=here.decks, patterns=here.patterns, groups=here.groups
        )
        return phrasebook_for(lobby)._parse_pieces(words, text)

    def _has_a_needed_act(self, matches: list[Match], words: Words) -> bool:
        first = next((m for m in matches if m.phrase.act in self._grammar.needs), None)
        return first is not None and words[: first.start][-1:] != ("no",)

    def _favouring_tokens(self, matches: tuple[Match, ...], words: Words) -> Iterator[Match]:
        """In a read-back, take a word for a token even if it is also a player or a command."""
        reading = self._grammar.reading
        has_player = False
        for match in matches:
            act = match.phrase.act
            token = self._token_named(words[match.start : match.end])
            if token and (reading or (has_player and act == Players.act)):
                found = Found(token, match.end)
                match = replace(match, phrase=_A_TOKEN, slots=((slots.TOKEN, found),))
            has_player = has_player or act == Players.act
            reading = reading or match.phrase.act in (Tokens.act, ClaimType.act)
            yield match

    def _token_named(self, words: Words) -> str | None:
        glossary = self._glossaries.get(slots.TOKEN)
        return glossary.value_of(words) if glossary else None

    def _finder(self, words: Words, text: str) -> Finder:
        strange = frozenset(i for i, w in enumerate(words) if key((w,)) not in self._vocabulary)
        names = WrittenNames(text, self.expectation)

        @functools.cache
        def find(slot: str, at: int) -> tuple[Found, ...]:
            if (
                slot == slots.TOKEN
                and self._has_numbers
                and words[at - 1 : at + 1] in TWO_WORD_NUMBERS
            ):
                return ()  # In "forty-two and seven" there is no "two and seven".
            found = [*names.find(slot, words, at), *self._glossaries[slot].exact(words, at)]
            if slot == slots.NUMBER and is_numeral(words[at]):
                found.append(Found(words[at], at + 1))
            if strange and slot in self._loose:
                found += self._glossaries[slot].near(words, at, strange)
            return tuple(found)

        return find


def _doubting_wrong_letters(matches: list[Match], words: Words) -> Iterator[Match]:
    """Mark a number as unsure if its letter does not fit: in "B 22", one was misheard."""
    covered = 0
    for match in matches:
        if (
            match.start > covered
            and len(letter := words[match.start - 1]) == 1
            and letter.isalpha()
        ):
            doubted = tuple((slot, replace(found, sure=False)) for slot, found in match.slots)
            match = replace(match, slots=doubted) if match.phrase.act == Tokens.act else match
        covered = match.end
        yield match


def _without_glosses(matches: list[Match]) -> list[Match]:
    """Drop a token that repeats the one before it, as in "two little ducks, twenty-two"."""

    def tokens(match: Match) -> list[str]:
        return [found.value for found in match.found(slots.TOKEN) if match.phrase.role is None]

    return [
        match
        for before, match in zip([None, *matches], matches, strict=False)
        if not (before and tokens(match) and tokens(match) == tokens(before))
    ]


def _without_pleasantries(words: Words) -> Words:
    kept = [at for at, word in enumerate(words) if word not in _PLEASANTRIES]
    return words[kept[0] : kept[-1] + 1] if kept else words


@functools.cache
def _matchers(
    topic: Topic, game: str | None, after_claim: bool, table_draws: bool
) -> tuple[Matcher, Matcher]:
    phrases = grammar_for(topic, game, after_claim, table_draws).phrases
    return (
        Matcher(phrase for phrase in phrases if not phrase.is_piece),
        Matcher(phrase for phrase in phrases if phrase.is_piece),
    )
