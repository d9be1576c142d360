"""Weighs the listed sentence that an utterance sounded like against what dictation made of it.

Dictation finds requests in people's own words, and shows that "for us" was no full house.
"""

from dataclasses import replace

from voicecaller.dialogue.answers import Letters, No, Shout, Tokens, Yes
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.helping import Cant
from voicecaller.dialogue.intents import AT_A_LOSS, Intent
from voicecaller.hearing.interpret.case import Case, Gist
from voicecaller.hearing.interpret.fitted import probabilities
from voicecaller.hearing.interpret.judging import Judgement

# Probabilities, chosen on the tuning split.
CERTAIN = 0.97
"""Of a listed sentence, which is then answered without waiting for dictation."""
_STILL_SURE = 0.25  # Overruling below this stopped 1 of 10 near misses, and 2 of 27 commands.
_SURE = 0.6
_SURE_FOR_GOOD = 0.85
_SURE_NO = 0.92  # "Aha" is written down as "oh no", and much talk is a request to somebody.
_ADDRESSED = 0.85
_WORTH_ASKING = 0.35


def needs_dictation(listed: Judgement, expectation: Expectation) -> bool:
    """The grammar is the better judge of a list of tokens, and knows few names."""
    if (intent := listed.intent) is None:
        return True
    is_whole_claim = intent.sure and isinstance(intent.first, Shout) and intent.tokens
    if is_whole_claim or isinstance(intent.first, Tokens | Letters):
        return not intent.sure
    if expectation.takes_names and intent.players:
        return True
    return not (intent.sure and listed.probability >= CERTAIN)


def reconsider(case: Case, lead_in: str = "") -> tuple[str, Intent | None]:
    """The words heard, and what they mean: alone or, failing that, after their lead-in."""
    text, intent = _meaning(case)
    if lead_in and case.listed.intent is None and not (intent and intent.sure):
        ending, whole = _meaning(case.after_lead_in)
        if whole and whole.commands:
            return f"{lead_in} {ending}", whole
    return text, intent


def _meaning(case: Case) -> tuple[str, Intent | None]:
    text, intent = _likeliest_meaning(case)
    beneath = case.expectation.passed_on_to(intent.act if intent else None)
    return _likeliest_meaning(replace(case, expectation=beneath)) if beneath else (text, intent)


def _likeliest_meaning(case: Case) -> tuple[str, Intent | None]:
    described = case.describe()
    chances = dict(zip(described, probabilities(described.values(), case.occasion), strict=True))
    is_addressed = 1 - chances.pop(None) >= _ADDRESSED
    del chances[Gist()]
    listed = case.listed.intent if case.listed.intent and case.listed.intent.sure else None
    guess = None
    if best := max(filter(None, chances), key=chances.__getitem__, default=None):
        text, intent = case.worded(best)
        is_listed = listed is not None and case.gist(listed) == best
        if chances[best] >= _enough(intent, case.topic, is_listed):
            # Only the grammar's own reading may do what an inference may not.
            return text, replace(intent, sure=True, inferred=not (is_listed and intent is listed))
        if chances[best] >= _WORTH_ASKING:
            guess = text, replace(intent, sure=False, inferred=True)
    if listed and isinstance(listed.first, Shout) and case.could_be_a_garbled(listed.first):
        return case.listed.text, listed
    # A missed shout costs the round, so a possible one is worth a question even amid talk.
    if not (is_addressed or (guess and isinstance(guess[1].first, Shout))):
        return case.likeliest.text, None
    return guess or (case.likeliest.text, AT_A_LOSS)


def _enough(intent: Intent, topic: Topic, is_listed: bool) -> float:
    is_for_good = intent.is_costly(topic) or isinstance(intent.first, Yes | No)
    if is_listed:
        return _SURE if is_for_good else _STILL_SURE
    if isinstance(intent.first, No | Cant):
        return _SURE_NO
    return _SURE_FOR_GOOD if is_for_good else _SURE
