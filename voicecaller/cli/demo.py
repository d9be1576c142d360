"""`voicecaller demo`."""

import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import click

from voicecaller import paths
from voicecaller.audio.files import write_clip
from voicecaller.cli import flags, sound
from voicecaller.cli.choosing import choose, grid_options, pattern_option
from voicecaller.cli.options import deck_option, game_option, usual_deck
from voicecaller.decks.catalogue import completed
from voicecaller.dialogue.state import Options, State
from voicecaller.errors import UserError
from voicecaller.rules.opponents import MOST_OPPONENTS
from voicecaller.rules.settings import Settings
from voicecaller.rules.variant import Grid
from voicecaller.rules.variants import VARIANTS
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import EventLog, Follower, LineWriter, transcript
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.keeper import Keeper
from voicecaller.runtime.spoken import SpokenPlay
from voicecaller.scratch import scratch_folder
from voicecaller.simulation.evening import play_out
from voicecaller.simulation.players import Players
from voicecaller.simulation.room import Room
from voicecaller.storage.models import PLAYER_VOICE
from voicecaller.storage.recordings import RecordingShelf

_NAMES = ("Alice", "George", "Molly")
_GAP_SECONDS = 2
_SLIPS = 0.01
_MOST_SECONDS = 3600


@click.command()
@game_option("logo")
@deck_option
@grid_options
@pattern_option
@click.option(
    "--opponents",
    type=click.IntRange(0, MOST_OPPONENTS),
    default=0,
    help="In place of as many players.",
)
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule.")
@click.option("--seed", type=int, help="Fix the draws and the boards.")
@click.option(
    "--out",
    type=Path,
    default="demo.wav",
    show_default=True,
    metavar="FILE.wav",
    help="The recording.",
)
@click.option("--events", metavar="FILE|-", help="Write events as JSON lines.")
def command(
    game: str,
    deck: str | None,
    grid: int | None,
    free_centre: bool,
    pattern: str | None,
    opponents: int,
    rules: tuple[str, ...],
    seed: int | None,
    out: Path,
    events: str | None,
) -> None:
    """Play a round with synthetic players, through the real voice and recogniser."""
    if out.suffix.lower() != ".wav" or out.is_dir() or not out.parent.is_dir():
        raise UserError(f"Cannot write to {out}; give --out a .wav file in a folder that exists.")
    # The demo uses a built-in deck, whatever the family has made its default.
    usual = usual_deck(VARIANTS[game]) if VARIANTS[game].takes_a_deck else None
    variant, tokens, programme = choose(
        game, usual if deck is None else deck, grid, free_centre, pattern
    )
    tokens, seed, settings = variant.deck_from(completed(tokens)), flags.seed(seed), Settings()
    for rule in flags.house_rules(rules, game):
        settings = settings.with_rule(rule, variant)
    names = (variant.colours or _NAMES)[: max(1, len(_NAMES) - opponents)]
    wish = Grid(grid, free_centre)
    options = Options(game, names, tokens, 1, grid=wish, programme=programme, opponents=opponents)
    variant = variant.tailored(Grid(), programme.for_round(seed, 1))
    commentary = sys.stderr if events == "-" else sys.stdout
    with ExitStack() as stack:
        followers: list[Follower] = [LineWriter(commentary, transcript)]
        if events is not None:
            followers.append(LineWriter(flags.events_stream(events, stack)))
        voice = stack.enter_context(closing(sound.open_voice(None, steady=True)))
        their_voice = stack.enter_context(closing(sound.open_voice(PLAYER_VOICE, steady=True)))
        ears = sound.open_ears()
        # A home of its own leaves the family's saved game and settings alone.
        keeper = Keeper(stack.enter_context(scratch_folder()))
        keeper.recordings = RecordingShelf(paths.home())  # Only read.
        state = State(keeper.shelf(), seed, options, settings, pace=_GAP_SECONDS)
        room = Room(record=True)
        players = Players(variant, tokens, names, seed, _SLIPS)
        caller = Caller(state, keeper, EventLog(*followers, players, clock=lambda: room.now))
        play = SpokenPlay(caller, Inbox(), room, ears, voice, simulated=True)
        began = time.monotonic()
        finished = play_out(
            play,
            room,
            players,
            their_voice.render,
            _MOST_SECONDS,
            on_speech=lambda text: print(f"Player: {text}", file=commentary),
        )
    write_clip(out, room.recording())
    if not finished:
        raise UserError(f"The round did not finish; listen to {out}, and run 'voicecaller doctor'.")
    took = time.monotonic() - began
    print(f"Wrote {out}: {room.now:.0f} s of play in {took:.0f} s.", file=commentary)
