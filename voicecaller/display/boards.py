"""Whatever the page draws as a grid: held boards, the prizes, and the board of all the numbers."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from voicecaller.display import results, standing
from voicecaller.display.naming import Json, points, sentence, shown
from voicecaller.rules.board import Board, Shape, Square, Way
from voicecaller.rules.claims import Prospect
from voicecaller.rules.facts import BoardHeld, CardGiven, Drew, Result
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import Prize

_BALLS_IN_A_ROW = 10
_MOST_PICTURES = 3
_FREE = {"text": "Free", "free": True, "marked": True}


def held(game: Game, called: Sequence[str], claiming: Collection[str]) -> list[Json]:
    """Each player's boards and, unless they are `claiming` already, their nearest lines.

    Marks stay until the next round begins, except on a board that was dealt since the last.
    """
    since_the_call = [*takewhile(lambda fact: not isinstance(fact, Drew), reversed(game.facts))]
    fresh = {fact.player for fact in since_the_call if isinstance(fact, BoardHeld)}
    if not game.in_round:
        fresh |= {fact.player for fact in since_the_call if isinstance(fact, CardGiven)}
    won = {
        verdict.player: set(verdict.tokens)
        for settled in results.since_the_last_call(game)
        for verdict in settled
        if verdict.result is Result.VALID
    }
    return [
        _holding(
            game, player, () if player in fresh else called, won.get(player), player in claiming
        )
        for player in game.players
        if player in game.boards or player in game.given
    ]


def _holding(
    game: Game, player: str, called: Sequence[str], won: set[str] | None, is_claiming: bool
) -> Json:
    layout, prospects = game.layout, standing.prospects(game, player, called)
    marked, is_up_to_date = set(called), len(called) == len(game.called)

    def drawn(board: Board) -> Json:
        ways = [each for each in prospects if each.board == board]
        nearest = ways[0] if ways else None
        wanted = _pattern_to_fill(game, nearest)
        finished = {at for each in ways if not each.needs for at in each.way.squares}
        winning = won if won and called and won <= set(board.tokens()) else set()

        def square(at: Square, token: str | None) -> Json | None:
            if token is None:
                return {**_FREE, "finished": at in finished} if layout.is_free(at) else None
            states = {
                "marked": token in marked or token in winning,
                "latest": is_up_to_date and token in called[-1:],
                "finished": at in finished,
                "winning": token in winning,
                "wanted": at in wanted,
            }
            return {
                "text": game.variant.short_name(token),
                **{s: True for s in states if states[s]},
            }

        return {
            "title": _title(game, player, board),
            "colour": game.colours.get(player),
            "to_go": len(nearest.needs) if nearest and not winning else None,
            "letters": list(layout.headings),
            "rows": [
                [square((r, c), token) for c, token in enumerate(row)]
                for r, row in enumerate(board.rows)
            ],
        }

    return {
        "whose": player,
        "lines": [] if is_claiming else standing.nearest_lines(game, player, prospects),
        "boards": [drawn(board) for board in game.known_boards(player)],
    }


def _title(game: Game, player: str, board: Board) -> str:
    layout, which = game.layout, standing.which_board(game, player, board)
    name = which or layout.noun
    for number in game.given.get(player, ()):
        if game.card(number) == board:
            name = f"{which}, number {number}" if which else f"{layout.card_noun} {number}"
    return f"{shown(game, player)}'s {name}"


def _pattern_to_fill(game: Game, nearest: Prospect | None) -> tuple[Square, ...]:
    """Anybody can see a line coming, but a pattern is outlined."""
    if nearest is None or game.variant.has_race or game.layout.has_blanks:
        return ()
    return nearest.way.squares if nearest.way.shape in (Shape.OTHER, Shape.CORNERS) else ()


def prizes(game: Game) -> list[Json]:
    """Those on offer, and then those still to come in this round."""
    on_offer = game.on_offer
    later = [stage for stage in game.stages_left if stage not in on_offer]
    return [
        {
            "name": sentence(prize.summary.removeprefix("the ")),
            "worth": _worth(game, prize),
            "description": stage.description if len(stage.prizes) == 1 else None,
            "is_later": stage in later,
            "pictures": [_picture(game, way) for way in _examples(prize, len(on_offer) == 1)],
        }
        for stage in (*on_offer, *later)
        for prize in stage.prizes
    ]


def _worth(game: Game, prize: Prize) -> str:
    if not game.players:
        return ""
    is_its_sum = prize.points is None and not game.follows("check=host")
    return "Sum of its numbers" if is_its_sum else points(prize.points or 1)


def _examples(prize: Prize, has_room: bool) -> list[Way]:
    """A way of each shape that the prize has."""
    first_of_each = {way.shape: way for way in reversed(prize.ways)}
    examples = sorted(first_of_each.values(), key=prize.ways.index)
    return examples[:_MOST_PICTURES] if has_room else examples[-1:]


def _picture(game: Game, way: Way) -> list[list[bool]]:
    return [[square in way.squares for square in row.squares] for row in game.layout.rows]


def everything_called(game: Game, called: Sequence[str]) -> Json:
    """For looking a token up. The page puts names in order, as a browser knows how."""
    if not game.variant.has_numbers:
        return {"names": sorted(called)}
    layout, names = game.layout, game.deck.names
    rows = layout.column_tokens if layout.headings else _in_tens(names)
    return {
        "rows": [
            {
                "letter": layout.headings[at : at + 1],
                "numbers": [
                    {
                        "text": game.variant.short_name(token),
                        "marked": token in called,
                        "latest": token in called[-1:],
                    }
                    for token in row
                ],
            }
            for at, row in enumerate(rows)
        ]
    }


def _in_tens(names: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    return tuple(names[at : at + _BALLS_IN_A_ROW] for at in range(0, len(names), _BALLS_IN_A_ROW))
