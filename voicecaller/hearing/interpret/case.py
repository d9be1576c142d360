"""What the grammar and dictation each made of an utterance, and the support for each meaning."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from voicecaller.dialogue.answers import ClaimPart, Players, Ready, Shout, Tokens, Yes
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.seat import Seat
from voicecaller.dialogue.setup import Start
from voicecaller.hearing.interpret import scoring, transcripts
from voicecaller.hearing.interpret.fitted import Traits
from voicecaller.hearing.interpret.judging import SURE_TOKEN, Judgement
from voicecaller.hearing.interpret.scoring import Evidence
from voicecaller.hearing.interpret.transcripts import Transcript
from voicecaller.hearing.vocabulary import is_asked_for, is_prompted
from voicecaller.language.grammar import first_names, more_names
from voicecaller.language.phrasebook import phrasebook_for

# A draft must be this clear to overrule a shout. Vaguer ones lost 8 of 64 sung or shrieked shouts,
# and stopped only 2 of 160 near misses.
_CLEAR = 0.65
_RULED_OUT = -6.0  # Nats. Of 192 lively shouts, none that dictation overruled was below -5.
_FAINTEST = 0.003
_WORTH_WEIGHING = 0.02
_HEAD_START = math.log(500)  # For a common name, as a made-up spelling can fit any sound.
_PADDING_SECONDS = 0.3


class Gist(NamedTuple):
    """What must be right for the caller to act. With no commands, it is a missed request."""

    commands: tuple[Command, ...] = ()
    players: tuple[str, ...] = ()

    @property
    def first(self) -> Command | None:
        return self.commands[0] if self.commands else None


@dataclass(frozen=True)
class Case:
    """All that is known of one utterance."""

    evidence: Evidence
    listed: Judgement
    written: Sequence[Transcript]
    expectation: Expectation

    @property
    def topic(self) -> Topic:
        return self.expectation.topic

    @property
    def occasion(self) -> str:
        return f"reconsidered, {'asked' if is_prompted(self.topic) else 'unasked'}"

    @property
    def after_lead_in(self) -> "Case":
        """Supposing that the talk before it was the first half of the same sentence."""
        written = [each._replace(inference=each.after_lead_in) for each in self.written]
        return replace(self, evidence=replace(self.evidence, is_amid_talk=False), written=written)

    def gist(self, intent: Intent | None) -> Gist | None:
        """None for table talk."""
        if intent is None:
            return None
        is_who = isinstance(intent.first, Players) and not self.expectation.takes_names
        return Gist(tuple(map(_in_outline, intent.commands)), intent.players if is_who else ())

    def describe(self) -> dict[Gist | None, Traits]:
        supported = (*self._by_grammar.items(), *self._by_dictation.items())
        rivals = [None, Gist(), *(gist for gist, p in supported if p > _WORTH_WEIGHING)]
        return {gist: self._traits(gist) for gist in rivals}

    def worded(self, gist: Gist) -> tuple[str, Intent]:
        """The likeliest words that mean this."""
        listed = self.listed
        has_details = bool(listed.intent and (listed.intent.players or listed.intent.tokens))
        is_clearer = not has_details or self._by_grammar[gist] >= self._by_dictation[gist]
        alike = self._meaning(gist)
        if alike and self.expectation.takes_names and isinstance(gist.first, Seat | Start):
            is_clearer = self._are_listed_names(max(alike, key=alike.__getitem__))
        is_listed = listed.intent is not None and self.gist(listed.intent) == gist
        if listed.intent and is_listed and (not alike or is_clearer):
            return listed.text, listed.intent
        if not alike:
            reading = next(r for r in listed.readings if self.gist(r.intent) == gist)
            assert reading.intent
            doubted = tuple(replace(each, sure=False) for each in reading.intent.tokens)
            return reading.text, reading.intent.with_tokens(doubted)
        best = max(alike, key=alike.__getitem__)
        assert best.inference
        return best.text, _with_doubts(best.inference.intent, alike)

    def _are_listed_names(self, rival: Transcript) -> bool:
        """The grammar forces any name into its list, and dictation garbles even common ones."""
        intent = self.listed.intent
        if not (intent and intent.players and self.evidence.second):
            return False
        if any(isinstance(each, Seat) and each.missed_a_name for each in intent.commands):
            return False
        written = rival.inference.intent.players if rival.inference else ()
        if not written:
            return True
        is_made_up = not {*intent.players, *first_names(), *more_names()}.issuperset(written)
        head_start = _HEAD_START if intent.sure and is_made_up else 0
        return self._lead_over(rival) + head_start >= 0

    def could_be_a_garbled(self, shout: Shout) -> bool:
        """Dictation garbles a sung or shrieked shout, so it needs a clear draft, or support.

        Over the caller even a clear draft misleads. On the tuning split, overruling there lost 4
        of 280 shouts, and stopped no false one in 800 utterances of other talk.
        """
        if self.evidence.is_over_the_caller:
            return True
        if transcripts.clarity_of(self.written) >= _CLEAR:
            return False
        opinion = self.evidence.second
        is_undetected = opinion and opinion.shouts.get(shout.act, 0) < _RULED_OUT
        return not (is_undetected and self._lead_over(self.likeliest) < _RULED_OUT)

    def _lead_over(self, rival: Transcript) -> float:
        """In nats, of the listed sentence, by the second model's phones."""
        assert self.evidence.second
        terms = next(each.terms for each in self.listed.readings if each.text == self.listed.text)
        return dict(self.evidence.second.guesses)[terms] - (rival.by_phones or 0)

    @cached_property
    def likeliest(self) -> Transcript:
        return max(self._chances, key=self._chances.__getitem__)

    @cached_property
    def _chances(self) -> dict[Transcript, float]:
        return transcripts.weighed(self.written)

    @cached_property
    def _by_grammar(self) -> defaultdict[Gist | None, float]:
        support: defaultdict[Gist | None, float] = defaultdict(float)
        for reading in self.listed.readings:
            support[self.gist(reading.intent)] += reading.probability
        return support

    @cached_property
    def _by_dictation(self) -> defaultdict[Gist | None, float]:
        support: defaultdict[Gist | None, float] = defaultdict(float)
        for transcript, p in self._chances.items():
            _, chance, addressed = transcript.inference or (None, 0, 0)
            support[self._gist_of(transcript)] += p * chance
            support[Gist()] += p * (addressed - chance)
            support[None] += p * (1 - addressed)
        return support

    def _gist_of(self, transcript: Transcript) -> Gist | None:
        return self.gist(transcript.inference.intent) if transcript.inference else None

    def _traits(self, gist: Gist | None) -> Traits:
        by_grammar, by_dictation = self._by_grammar[gist], self._by_dictation[gist]
        kind = "talk" if gist is None else "act" if gist.commands else "missed"
        traits = {
            "any": 1,
            "grammar": math.log(by_grammar + _FAINTEST),
            "grammar, plainly": by_grammar,
            "dictation": math.log(by_dictation + _FAINTEST),
            "dictation, plainly": by_dictation,
        }
        if gist and (command := gist.first):
            is_sure = bool(self.listed.intent and self.listed.intent.sure)
            traits |= {
                "sure": is_sure and self.gist(self.listed.intent) == gist,
                "shout": isinstance(command, Shout),
                "shout, grammar": isinstance(command, Shout) * by_grammar,
                "players": isinstance(command, Players | Seat),
                "expected": is_asked_for(command.act, self.topic),
                "in passing": self._in_passing[command.act],
            }
            if alike := self._meaning(gist):
                fit = self._fit(max(alike, key=alike.__getitem__))
                traits |= fit | {f"{name}, plainly": x * by_dictation for name, x in fit.items()}
        else:
            traits |= self._fit(self.likeliest) | {
                "seconds": math.log(_PADDING_SECONDS + self.evidence.seconds),
                "amid talk": self.evidence.is_amid_talk,
                "draft": max(self._draft_score / (self._draft.length + 1), -3),
            }
        return {f"{kind}: {name}": x for name, x in traits.items()}

    def _fit(self, transcript: Transcript) -> Traits:
        """How well it suits the sound, and a bingo table."""
        words, seconds = transcript.length + 1, _PADDING_SECONDS + self.evidence.seconds
        behind_draft = (transcript.by_moonshine or 0) - self._draft_score
        return {
            "written": 1,
            "phones": max((transcript.by_phones or 0) / seconds / 10, -3),
            "moonshine": max(behind_draft / seconds / 5, -3),
            "english": transcript.as_english / words / 3,
            "pace": math.log(words / seconds),
        }

    def _meaning(self, gist: Gist) -> dict[Transcript, float]:
        return {t: p for t, p in self._chances.items() if self._gist_of(t) == gist}

    @cached_property
    def _draft(self) -> Transcript:
        return next((each for each in self.written if each.is_draft), self.likeliest)

    @property
    def _draft_score(self) -> float:
        return self._draft.by_moonshine or 0

    @cached_property
    def _in_passing(self) -> defaultdict[str, float]:
        """The probability that the grammar heard an act's words among others."""
        phrasebook = phrasebook_for(self.expectation)
        support: defaultdict[str, float] = defaultdict(float)
        for reading in self.listed.readings:
            intents = filter(None, (scoring.parse((term,), phrasebook) for term in reading.terms))
            for act in {each.act for intent in intents for each in intent.commands}:
                support[act] += reading.probability
        return support


def _in_outline(command: Command) -> Command:
    """Transcripts that differ only in how an answer or a set-up was worded support each other."""
    is_one_request = isinstance(command, ClaimPart | Yes | Ready | Seat | Start)
    return type(command)() if is_one_request else command.bare


def _with_doubts(intent: Intent, alike: dict[Transcript, float]) -> Intent:
    """A token is sure only if most of the transcripts that agree on the act have it."""
    support: defaultdict[str, float] = defaultdict(float)
    for transcript, p in alike.items():
        for mention in transcript.inference.intent.tokens if transcript.inference else ():
            support[mention.token] += p / sum(alike.values())
    is_read_back = isinstance(intent.first, Tokens | Shout)
    mentions = (
        replace(each, sure=each.sure and support[each.token] >= SURE_TOKEN and not is_read_back)
        for each in intent.tokens
    )
    return intent.with_tokens(tuple(mentions))
