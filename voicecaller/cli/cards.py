"""`voicecaller cards`: a large-print PDF to play from."""

import io
import json
import os
from pathlib import Path

import click

from voicecaller.cli.choosing import choose, grid_options
from voicecaller.cli.options import deck_option, game_option
from voicecaller.display.printing.pages import PAPERS, PER_PAGE
from voicecaller.display.printing.sets import Order, Printed, print_set
from voicecaller.errors import UserError
from voicecaller.rules.cards import MOST_CARDS, card
from voicecaller.rules.variants import LOGO, VARIANTS
from voicecaller.storage.files import replacing

_USUAL_COUNT = 4
_SETS = click.IntRange(0, 20)


@click.command("cards", context_settings={"show_default": True})
@game_option("logo")
@deck_option
@grid_options
@click.option(
    "--count",
    type=click.IntRange(0, MOST_CARDS),
    show_default=f"{_USUAL_COUNT}, or a whole page",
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
@click.option("--token-sets", type=_SETS, default=0, help="Sets of tokens to cut out, one each.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE.pdf", help="The PDF.")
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
    out: Path | None,
    as_json: bool,
) -> None:
    """Print numbered cards, a caller's checklist, blank boards and cut-out tokens."""
    cards = range(first, first + (max(_USUAL_COUNT, per_page) if count is None else count))
    if VARIANTS[game].fixed_deck and (deck is not None or blank_boards or token_sets):
        raise UserError(
            f"--deck, --blank-boards and --token-sets are for {LOGO.title} and themes; "
            f"leave them out, or use --game {LOGO.name}."
        )
    if not (cards or blank_boards or token_sets or checklist):
        raise UserError(
            "There is nothing to print; give --count, --checklist, --blank-boards or --token-sets."
        )
    if cards and cards[-1] > MOST_CARDS:
        raise UserError(f"Card numbers stop at {MOST_CARDS}; lower --first or --count.")
    if out is None and (not as_json or checklist or blank_boards or token_sets):
        raise UserError("There is nowhere to print to; give --out FILE.pdf.")
    # This also keeps a slip such as "--out my-box.csv" from overwriting a deck.
    if out and out.suffix.lower() != ".pdf":
        raise UserError(f"'{out}' is not a PDF's name; give --out a name that ends in .pdf.")

    choice = choose(game, deck, grid, free_centre)
    variant, tokens = choice.variant, choice.deck
    if out:
        order = Order(variant, tokens, cards, paper, blank_boards, token_sets, per_page, checklist)
        printed = print_set(order, pdf := io.BytesIO())
        _write(out, pdf.getvalue())
        click.echo(_summary(out, printed, order), err=as_json)
    if as_json:
        listed = [{"number": n, "rows": card(variant, tokens, n).rows} for n in cards]
        click.echo(json.dumps({"cards": listed}))


def _summary(out: Path, printed: Printed, order: Order) -> str:
    pages = "1 page" if printed.pages == 1 else f"{printed.pages} pages"
    lines = [f"Wrote {click.format_filename(out)}: {pages}. Print at actual size."]
    per_page = order.per_page
    if per_page > 1 and (order.cards or order.blank_boards or order.token_sets):
        sizes = " to ".join(map(str, dict.fromkeys(printed.type_sizes)))
        lines.append(f"At {per_page} to a page the type is smaller: {sizes} pt in the squares.")
    if printed.shortened:
        lines.append(f"Names too long for a square ({printed.shortened}) are in full at the end.")
    return "\n".join(lines)


def _write(out: Path, pdf: bytes) -> None:
    try:
        with replacing(Path(os.path.realpath(out))) as draft:
            draft.write_bytes(pdf)
    except OSError as error:
        raise UserError(
            f"Cannot write '{out}' ({error.strerror}); choose another place with --out."
        ) from error
