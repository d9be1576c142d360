"""Whole claims, spoken by a player who answers whatever the caller asks."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.cast import Recorded, Synthetic
from bench.report import Row, share_of
from bench.stage import Setting, Stage
from bench.table import Acoustics, Table, callers_voice, from_a_seat
from voicecaller.dialogue import events
from voicecaller.dialogue.effects import Save
from voicecaller.dialogue.state import Options
from voicecaller.hearing.ears import Ears
from voicecaller.rules import numbers
from voicecaller.rules.deck import Deck
from voicecaller.rules.variants import LOGO, NUMBERS
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.players import Players, Win
from voicecaller.simulation.room import Room

_NAMES = ("Alice", "George", "Molly", "Sam")
_MOST_TURNS = 20
_CLAIMS_PER_ROOM = 25


@dataclass(frozen=True)
class Claim:
    game: str
    honest: bool
    result: str | None
    """The verdict, or None if the player gave up."""
    right_player: bool
    right_tokens: bool
    extra_questions: int
    transcript: tuple[str, ...]


class _Forgetful(Keeper):
    def save(self, save: Save) -> None:
        pass


def run(
    ears: Ears, stage: Stage, keys: range, setting: Setting, cast: Synthetic, decks: Sequence[Deck]
) -> Iterator[Claim]:
    """Even keys are honest. The decks take turns."""
    with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
        keeper = _Forgetful(Path(home))
        for key in keys:
            if key == keys[0] or key % _CLAIMS_PER_ROOM == 0:
                room = Room(Acoustics(stage, setting, key))
                table = Table(room, ears, voice, keeper)
                table.set(Options(), key)
                table.play.start()
                table.await_a_turn()
            yield _claim(table, stage, setting, cast, decks[key // 2 % len(decks)], key)
            table.inbox.offer("pause")  # Cuts the verdict short.
            table.await_a_turn()


def _claim(
    table: Table, stage: Stage, setting: Setting, cast: Synthetic, deck: Deck, key: int
) -> Claim:
    variant, honest = NUMBERS if deck is numbers.DECK else LOGO, key % 2 == 0
    names = variant.colours or _NAMES
    table.follower = lambda event: None
    table.set(Options(variant.name, names, None if variant.fixed_deck else deck, rounds=1), key)
    table.caller.take(events.Launched())
    table.skip("ready", *["next"] * (len(deck.tokens) // 2))
    table.play.listener.expect(table.caller.phrasebook)
    random = stage.chance("claim", key)
    called = [event["token"] for event in table.all("call")]
    win = Win(
        names[random.integers(4)], LOGO.layout.lines[random.integers(len(LOGO.layout.lines))], ()
    )
    win = Win(win.player, win.way, _line(deck, called, honest, random))
    players = table.follower = Players(variant, deck, names, key)
    players({"event": "waiting", "for": "play"})
    players.wins = [win]
    asked, start = [], len(table.events)
    for turn in range(_MOST_TURNS):
        if _is_settled(table):
            break
        players.wins = players.wins or [win] * (not _is_settling(table))
        text = players.reply() or "Bingo!"
        asked.append(text)
        table.events.append({"event": "player", "text": text})
        speech = cast.say(text, deck.tokens, key // 2, turn)
        table.room.speak(from_a_seat(speech, stage, setting, key))
        table.await_a_turn(stop=lambda: _is_settled(table))
    verdict = (table.all("verdict") or [{}])[-1]
    # Every claim needs a shout, a name and a read-back; then a kind of line, or "anyone else?".
    needed = 4 if honest or variant is LOGO else 3
    return Claim(
        variant.name,
        honest,
        verdict.get("result"),
        verdict.get("player") == win.player,
        set(verdict.get("tokens", ())) == set(win.squares),
        max(0, len(asked) - needed),
        tuple(f"{e['event']}: {e['text']}" for e in table.events[start:] if "text" in e),
    )


def _is_settled(table: Table) -> bool:
    return any(verdict["result"] != "withdrawn" for verdict in table.all("verdict"))


def _is_settling(table: Table) -> bool:
    return [event["for"] for event in table.all("waiting")[-1:]] == ["others"]


def _line(deck: Deck, called: list[str], honest: bool, random) -> tuple[str, ...]:
    """Five called tokens, the latest among them; for a false claim, one of the others uncalled."""
    columns = [
        deck.names[at : at + 15] if deck is numbers.DECK else deck.names for at in range(0, 75, 15)
    ]
    latest = next(at for at in random.permutation(5) if called[-1] in columns[at])
    false = None if honest else (latest + random.integers(1, 5)) % 5
    line = {latest: called[-1]}
    for at in set(range(5)) - {latest}:
        options = [
            n for n in columns[at] if (n in called) == (at != false) and n not in line.values()
        ]
        line[at] = options[random.integers(len(options))]
    return tuple(line[at] for at in range(5))


def rows(ears: Ears, stage: Stage, count: int) -> Iterator[Row]:
    """In number bingo, where a line's numbers are its points."""
    setting = Setting.ACROSS
    claims = list(run(ears, stage, range(count), setting, Recorded(stage), [numbers.DECK]))
    true, false = ([claim for claim in claims if claim.honest is kind] for kind in (True, False))
    refused = share_of(claim.result in ("false", "late") for claim in true)
    yield Row(f"Honest players put out or refused, {setting}", refused, "none")
    paid = share_of(claim.result == "valid" and claim.right_player for claim in true)
    yield Row("True claims paid to the claimant", paid, "99%")
    wrong = share_of(claim.result == "valid" and not claim.right_tokens for claim in true)
    yield Row("... with wrong points", wrong, "under 1%")
    yield Row("False claims paid", share_of(claim.result == "valid" for claim in false), "under 1%")
    unsettled = share_of(claim.result in (None, "withdrawn") for claim in claims)
    yield Row(f"Claims with no verdict after {_MOST_TURNS} turns", unsettled)
    extra = sum(claim.extra_questions for claim in true) / len(true)
    yield Row("Extra questions and repeats for each true claim", f"{extra:.2f}")
