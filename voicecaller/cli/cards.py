"""`voicecaller cards`: cards to play from, in large print, plain text or braille."""

import json
import os
from pathlib import Path

import click
from click.core import ParameterSource

from voicecaller.cli.choosing import choose, grid_options
from voicecaller.cli.options import deck_option, game_option
from voicecaller.decks.limits import DeckError
from voicecaller.decks.reading import read_file
from voicecaller.display.printing.braille.lines import WIDTH
from voicecaller.display.printing.braille.sets import NARROWEST_LABEL
from voicecaller.display.printing.kinds import KINDS, Kind
from voicecaller.display.printing.order import (
    LABEL_WIDTH,
    MOST_SETS,
    USUAL_COUNT,
    Order,
    card_numbers,
)
from voicecaller.display.printing.pages import PAPERS, PER_PAGE
from voicecaller.display.printing.text import is_text_set
from voicecaller.errors import UserError
from voicecaller.rules.cards import MOST_CARDS, card
from voicecaller.rules.variants import LOGO, VARIANTS
from voicecaller.storage.files import replacing

_SETS = click.IntRange(0, MOST_SETS)


@click.command("cards", context_settings={"show_default": True})
@game_option("logo")
@deck_option
@grid_options
@click.option(
    "--count",
    type=click.IntRange(0, MOST_CARDS),
    show_default=f"{USUAL_COUNT}, or a whole page",
    help="How many cards or tickets.",
)
@click.option(
    "--first", type=click.IntRange(1, MOST_CARDS), default=1, help="The first card's number."
)
@click.option(
    "--per-page", type=click.Choice(PER_PAGE), default=1, help="Six tickets are a 90-ball strip."
)
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", help="Its size."
)
@click.option("--checklist", is_flag=True, help="Add a caller's checklist of every token.")
@click.option("--blank-boards", type=_SETS, default=0, help="Empty boards to lay tokens on.")
@click.option(
    "--token-sets", type=_SETS, default=0, help="Sets of tokens to cut out, or of braille labels."
)
@click.option(
    "--label-width",
    type=click.IntRange(NARROWEST_LABEL, WIDTH),
    default=LABEL_WIDTH,
    help="A braille label's width in cells.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE.pdf|FILE.txt|FILE.brf",
    help="Large print, plain text or braille.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the cards' squares as JSON.")
def command(
    game: str,
    deck: str | None,
    grid: int | None,
    free_centre: bool,
    count: int | None,
    first: int,
    per_page: int,
    paper: str,
    checklist: bool,
    blank_boards: int,
    token_sets: int,
    label_width: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Print or emboss numbered cards, a caller's checklist, blank boards and tokens."""
    if not VARIANTS[game].takes_a_deck and (deck is not None or blank_boards or token_sets):
        raise UserError(
            f"--deck, --blank-boards and --token-sets are for {LOGO.title} and themes; "
            f"leave them out, or use --game {LOGO.name}."
        )
    count = max(USUAL_COUNT, per_page) if count is None else count
    cards = card_numbers(first, count, has_extras=bool(blank_boards or token_sets or checklist))
    if out is None and (not as_json or checklist or blank_boards or token_sets):
        raise UserError("There is nowhere to print to; give --out FILE.pdf, FILE.txt or FILE.brf.")
    kind = _kind_of(out) if out else None
    if out and kind is KINDS[".txt"] and _holds_a_deck(out):
        raise UserError(f"'{out}' holds a deck, which would be lost; give --out another name.")

    choice = choose(game, deck, grid, free_centre)
    variant, tokens = choice.variant, choice.deck
    if out and kind:
        order = Order(
            variant,
            tokens,
            cards,
            paper,
            blank_boards,
            token_sets,
            per_page,
            checklist,
            label_width,
        )
        content, summary = kind.make(order)
        _write(out, content)
        click.echo(f"Wrote {click.format_filename(out)}: {summary}", err=as_json)
    if as_json:
        listed = [{"number": n, "rows": card(variant, tokens, n).rows} for n in cards]
        click.echo(json.dumps({"cards": listed}))


def _kind_of(out: Path) -> Kind:
    """The kind of file that this name asks for, if the options given suit it."""
    kind = KINDS.get(out.suffix.lower())
    if kind is None:
        raise UserError(
            f"Cards cannot be written to '{out}'; give --out a name that ends in .pdf for large "
            "print, .txt for plain text or .brf for braille."
        )
    source_of = click.get_current_context().get_parameter_source
    for suffix, other in KINDS.items():
        for option in other.options:
            if option not in kind.options and source_of(option) is ParameterSource.COMMANDLINE:
                raise UserError(
                    f"--{option.replace('_', '-')} means nothing in a {out.suffix} file; "
                    f"leave it out, or use --out FILE{suffix}."
                )
    return kind


def _holds_a_deck(file: Path) -> bool:
    """Decks are text files too, so a slip such as "--out my-box.txt" could overwrite one."""
    if not file.is_file():
        return False
    try:
        read_file(file)
    except UserError as error:
        # A list that only awaits an answer, or has a duplicate, is worth keeping too.
        if not (isinstance(error.__cause__, DeckError) and error.__cause__.remark.alternatives):
            return False
    return not is_text_set(file.read_bytes())


def _write(out: Path, content: bytes) -> None:
    try:
        with replacing(Path(os.path.realpath(out))) as draft:
            draft.write_bytes(content)
    except OSError as error:
        raise UserError(
            f"Cannot write '{out}' ({error.strerror}); choose another place with --out."
        ) from error
