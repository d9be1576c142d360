"""`voicecaller hear`: what the caller would make of a recording."""

import json
from pathlib import Path

import click
import numpy as np

from voicecaller.audio.files import read_clip
from voicecaller.cli.choosing import choose, grid_options
from voicecaller.cli.options import deck_option, game_option
from voicecaller.cli.sound import open_ears
from voicecaller.decks.catalogue import completed
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.events import Heard
from voicecaller.hearing.listener import Listener
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.deck import Deck
from voicecaller.rules.variants import VARIANTS
from voicecaller.simulation.clips import first_acted_on, overhear
from voicecaller.sound import HEARING_RATE, Samples

_TOPICS = (Topic.PLAY, Topic.READBACK, Topic.CONFIRM)
_SEATS = tuple(f"Player {seat}" for seat in range(1, 5))


@click.command("hear")
@click.option(
    "--for",
    "topic",
    type=click.Choice([topic.value for topic in _TOPICS]),
    required=True,
    help="What the caller is waiting for.",
)
@game_option("logo")
@deck_option
@grid_options
@click.option(
    "--played",
    metavar="FILE",
    help="What the loudspeaker was sent while each file was recorded, from the same moment.",
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def command(
    topic: str,
    game: str,
    deck: str | None,
    grid: int | None,
    free_centre: bool,
    played: str | None,
    files: tuple[str, ...],
) -> None:
    """Print, as a line of JSON, what the caller would make of each sound file."""
    variant, chosen, _ = choose(game, deck, grid, free_centre)
    tokens = variant.deck_from(completed(chosen))
    phrasebook = phrasebook_for(expectation_for(Topic(topic), game, tokens, variant.layout.per_row))
    for file in files:  # A bad file is refused before anything is printed.
        _read(file)
    loudspeaker = np.zeros(0, np.int16) if played is None else _read(played)
    ears = open_ears()
    for file in files:
        listener = Listener(ears)
        listener.expect(phrasebook)
        heard = first_acted_on(overhear(listener, _read(file), loudspeaker))
        click.echo(json.dumps({"file": file, **_describe(heard)}))


def expectation_for(topic: Topic, game: str, deck: Deck, row: int = 5) -> Expectation:
    """A game of four players, in which nothing is known of what has been called."""
    players = VARIANTS[game].colours or _SEATS
    return Expectation(topic, game, deck.tokens, players, wanted=row * (topic is Topic.READBACK))


def _read(file: str) -> Samples:
    return read_clip(Path(file), HEARING_RATE).samples


def _describe(heard: Heard | None) -> dict[str, object]:
    intent = heard.intent if heard else None
    mentions = intent.tokens if intent else ()
    return {
        "text": heard.text if heard else "",
        "intent": intent.act if intent else None,
        "tokens": list(dict.fromkeys(mention.token for mention in mentions if mention.sure)),
    }
