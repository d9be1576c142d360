"""`voicecaller cards`: a large-print PDF to play from."""

import io
import os
from pathlib import Path

import click

from voicecaller.cli.choosing import choose
from voicecaller.cli.options import deck_option, game_option
from voicecaller.display.printing.sets import PAPERS, Order, print_set
from voicecaller.errors import UserError
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.variants import LOGO, VARIANTS
from voicecaller.storage.files import replacing

_MOST_SETS = 20


@click.command("cards", context_settings={"show_default": True})
@game_option("logo")
@deck_option
@click.option("--count", type=click.IntRange(0, MOST_CARDS), default=4, help="How many cards.")
@click.option(
    "--first", type=click.IntRange(1, MOST_CARDS), default=1, help="The first card's number."
)
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", help="Its size."
)
@click.option(
    "--blank-boards",
    type=click.IntRange(0, _MOST_SETS),
    default=0,
    help="Empty Logo Bingo boards to lay tokens on.",
)
@click.option(
    "--token-sets",
    type=click.IntRange(0, _MOST_SETS),
    default=0,
    help="Sets of Logo Bingo tokens to cut out, one for each player.",
)
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, metavar="FILE.pdf", help="The PDF."
)
def command(
    game: str,
    deck: str | None,
    count: int,
    first: int,
    paper: str,
    blank_boards: int,
    token_sets: int,
    out: Path,
) -> None:
    """Print numbered cards, blank boards and cut-out tokens."""
    variant, cards = VARIANTS[game], range(first, first + count)
    if variant.fixed_deck and (deck is not None or blank_boards or token_sets):
        raise UserError(
            f"--deck, --blank-boards and --token-sets are for {LOGO.title}; "
            f"leave them out, or use --game {LOGO.name}."
        )
    if not (cards or blank_boards or token_sets):
        raise UserError("There is nothing to print; give --count, --blank-boards or --token-sets.")
    if cards and cards[-1] > MOST_CARDS:
        raise UserError(f"Card numbers stop at {MOST_CARDS}; lower --first or --count.")
    # This also keeps a slip such as "--out my-box.csv" from overwriting a deck.
    if out.suffix.lower() != ".pdf":
        raise UserError(f"'{out}' is not a PDF's name; give --out a name that ends in .pdf.")

    tokens = choose(game, deck).deck
    pdf = io.BytesIO()
    printed = print_set(Order(variant, tokens, cards, paper, blank_boards, token_sets), pdf)
    _write(out, pdf.getvalue())

    pages = "1 page" if printed.pages == 1 else f"{printed.pages} pages"
    click.echo(f"Wrote {click.format_filename(out)}: {pages}. Print at actual size.")
    if printed.shortened:
        click.echo(f"Names too long for a square ({printed.shortened}) are in full at the end.")


def _write(out: Path, pdf: bytes) -> None:
    try:
        with replacing(Path(os.path.realpath(out))) as draft:
            draft.write_bytes(pdf)
    except OSError as error:
        raise UserError(
            f"Cannot write '{out}' ({error.strerror}); choose another place with --out."
        ) from error
