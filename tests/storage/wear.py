"""What random damage to a save costs. `python -m tests.storage.wear FIRST COUNT` tries so many."""

import random
import shutil
import sys
import tempfile
from collections import Counter
from enum import StrEnum
from pathlib import Path

from tests.storage.games import SETTINGS_WITH_GROUP
from tests.support.records import evening
from voicecaller.rules import facts
from voicecaller.rules.game import Game
from voicecaller.rules.variants import NINETY
from voicecaller.storage.database import FILE_NAME
from voicecaller.storage.errors import StorageError
from voicecaller.storage.store import Store

LAST_WEEK = evening("Ann", "Joan")
_CALLS = [facts.Drew(str(number)) for number in range(1, 61)]
_LINE, _HOUSE = (fact for fact in LAST_WEEK.facts if isinstance(fact, facts.Settled))
_SETUP = facts.Setup(
    "ninety", ("Ann", "Joan", "Bob"), NINETY.fixed_deck, 2, 3, prizes=LAST_WEEK.setup.prizes
)
_HAND_SO_FAR = (facts.RoundBegan(), *_CALLS[:30], _LINE, *_CALLS[30:40])
TONIGHT = Game.begin(_SETUP).after(
    *_HAND_SO_FAR, *_CALLS[40:], _HOUSE, facts.RoundEnded(), *_HAND_SO_FAR
)
"""Its second hand, ten calls after the line was won."""


class Outcome(StrEnum):
    WHOLE = "nothing lost"
    CALLS = "only the latest calls lost"
    EARLIER = "a setting or last week's game lost"
    POINTS = "points lost"
    GAME = "the game in play lost"
    REFUSED = "play refused"


def play_an_evening(home):
    store = Store(home)
    store.save_settings(SETTINGS_WITH_GROUP)
    for played in LAST_WEEK, TONIGHT:
        game = Game.begin(played.setup)
        for fact in played.facts:
            store.save_game(game := game.after(fact))
    return home


def worn(content, seed):
    """A flipped bit, a run of zeros or of junk, or a cut, in equal shares and anywhere."""
    chance = random.Random(seed)
    at, length = chance.randrange(len(content)), chance.choice([8, 512, 4096])
    flipped = bytes([content[at] ^ 1 << chance.randrange(8)])
    junk = chance.choice([flipped, bytes(length), chance.randbytes(length), None])
    return content[:at] if junk is None else content[:at] + junk + content[at + len(junk) :]


def reopen(home):
    """Start, and play on. Gives the worst that has happened, and what the players were told."""
    try:
        store = Store(home)
        game, last, settings = store.unfinished_game(), store.last_finished_game(), store.settings()
        going_on = (game or TONIGHT).after(facts.RoundEnded())
        store.save_game(going_on)
        assert Store(home).unfinished_game() == going_on
    except StorageError:
        return Outcome.REFUSED, ()
    if game is None or game.setup != TONIGHT.setup:
        return Outcome.GAME, store.notices
    assert game.facts == TONIGHT.facts[: len(game.facts)], "A fact was invented"
    if game.totals != TONIGHT.totals:
        return Outcome.POINTS, store.notices
    if (last, settings) != (LAST_WEEK, SETTINGS_WITH_GROUP):
        return Outcome.EARLIER, store.notices
    return Outcome.WHOLE if game == TONIGHT else Outcome.CALLS, store.notices


def trials(sound_home, scratch, contents):
    """Reopen a copy of the home with each of these as its save."""
    for content in contents:
        home = shutil.copytree(sound_home, scratch / "worn")
        (home / FILE_NAME).write_bytes(content)
        yield reopen(home)
        shutil.rmtree(home)


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        sound = play_an_evening(Path(folder, "sound"))
        whole = (sound / FILE_NAME).read_bytes()
        damaged = (worn(whole, seed) for seed in range(first, first + count))
        counts = Counter(outcome for outcome, _ in trials(sound, Path(folder), damaged))
    for outcome in Outcome:
        print(f"{counts[outcome]:4}  {outcome}")
