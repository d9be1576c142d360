"""Whether a name that was written down, as a name, can be a player's."""

import unicodedata

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.players import LONGEST_NAME
from voicecaller.words import name_key


def fault_in_name(name: str, game: str) -> str | None:
    """What is wrong with it and the remedy, in words that follow the name."""
    if not name_key(name):
        return "has no letter or digit; give it one, or leave it out"
    if len(name) > LONGEST_NAME:
        return f"is too long; keep it to {LONGEST_NAME} characters"
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        return "has a control character; remove it"
    if phrasebook_for(Expectation(Topic.PLAYER, game)).parse(name):
        return "means something else in the game; choose another"
    return None
