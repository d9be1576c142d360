"""The set-up screen: one form for the game, deck, size, prizes and players."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial

from aiohttp import web

from voicecaller.decks.sizes import usual_game
from voicecaller.dialogue import fitting, games, setup
from voicecaller.dialogue.arranging import SetUp
from voicecaller.dialogue.in_hand import plan_in_hand
from voicecaller.dialogue.plan import Plan
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.state import State
from voicecaller.display import choices
from voicecaller.display.forms import (
    Field,
    Form,
    Number,
    OneOf,
    OneOfFew,
    RefusedError,
    Values,
    tidied,
)
from voicecaller.display.naming import board_size
from voicecaller.display.player_fields import Colours, GroupName, Names
from voicecaller.rules.deck import Deck
from voicecaller.rules.opponents import MOST_OPPONENTS
from voicecaller.rules.patterns import Programme
from voicecaller.rules.players import colours_of, numbered
from voicecaller.rules.variant import MOST_POINTS, MOST_ROUNDS, Grid, Variant
from voicecaller.rules.variants import COLOURS, LOGO, VARIANTS

_GAMES = {variant.title: variant for variant in VARIANTS.values()}
_OPPONENTS = dict(zip(("None", "One", "Two", "Three"), range(MOST_OPPONENTS + 1), strict=True))


def form(state: State, values: Values, just_calling: bool = False) -> Form:
    """The game decides which decks are offered, the deck which sizes, and the size which prizes.

    So those three of the `values` are needed to lay it out.
    """
    plan = _plan_so_far(state)
    variant = _variant(state, plan, values)
    game = OneOfFew("game", "Game", _GAMES, value=variant.title)
    same = plan if (plan.variant or variant).name == variant.name else Plan(variant)
    fields: list[Field] = [game, *_board_and_prizes(state, same, variant, values)]
    if not just_calling:
        fields += [_group(state, plan, variant), *_players(variant, plan.roster)]
        fields += [*_length(variant, same), _opponents(plan)]
    rules = choices.house_rules(variant, state.settings.rules_for(variant))
    fields += [_unfolded(rule, state) if _has_recordings(fields) else rule for rule in rules]
    return Form(tuple(fields), partial(_set_up, state, just_calling))


def routes(latest: Callable[[], Awaitable[State | None]]) -> list[web.RouteDef]:
    """The page asks for the fields when it opens the screen, and when a choice changes them."""

    async def fields(request: web.Request) -> web.Response:
        if (state := await latest()) is None:
            raise web.HTTPServiceUnavailable(text="The caller is not answering. Try again.")
        return web.json_response([each.as_json() for each in form(state, request.query).fields])

    return [web.get("/set-up", fields)]


def _plan_so_far(state: State) -> Plan:
    """What has been said, or else the last game, or else the command line's choices.

    A group and its players are not carried over, or a family's game would count in its league.
    """
    game, told = state.game or state.last_finished, setup.plan_as_told(state)
    if game and (state.game or not told.variant):
        last = replace(games.plan_to_revise(game), roster=games.at_the_table(state, game))
        has_gone_home = game.group and not state.game
        told = replace(last, roster=told.roster, group=told.group) if has_gone_home else last
    plan = plan_in_hand(state) or told
    if plan.roster.players or state.settings.household_group:
        return plan
    return replace(plan, roster=games.household(state))


def _variant(state: State, plan: Plan, values: Values) -> Variant:
    """A deck that comes with no game, or with one that cannot use it, chooses the game."""
    chosen = _GAMES.get(tidied(values.get("game")))
    deck = next((deck for deck in state.shelf.decks if deck.name == values.get("deck")), None)
    if deck and (not chosen or chosen.fixed_deck or fitting.deck_trouble(chosen, deck)):
        return usual_game(deck)
    return chosen or VARIANTS[(plan.variant or LOGO).name]


def _showing(field: OneOf, values: Values) -> OneOf:
    sent = values.get(field.name)
    return replace(field, value=sent) if sent in list(field.choices) else field


def _board_and_prizes(
    state: State, plan: Plan, variant: Variant, values: Values
) -> Iterator[Field]:
    grid = Grid()
    if not variant.fixed_deck:
        yield (decks := _showing(_decks(state, plan, variant), values))
        if variant.widths:
            yield (sizes := _showing(_sizes(variant, decks.read(decks.value), plan.grid), values))
            grid = sizes.read(sizes.value)
    if variant.takes_patterns:
        yield choices.patterns(state, variant.tailored(grid).layout, plan.programme)
    elif variant.prize_names:
        yield choices.prizes(variant.playing_for(plan.prizes))


def _decks(state: State, plan: Plan, variant: Variant) -> OneOf:
    """A deck from the command line, or in an earlier game, may not be on the shelf."""
    usual = plan.deck or state.deck_for(variant)
    decks = {usual.name: usual} | {deck.name: deck for deck in state.shelf.decks}
    if usual is state.options.deck:
        decks[usual.name] = usual
    fit = {name: deck for name, deck in decks.items() if not fitting.deck_trouble(variant, deck)}
    return OneOf("deck", "Deck", fit, value=usual.name if usual.name in fit else next(iter(fit)))


def _sizes(variant: Variant, deck: Deck, wish: Grid) -> OneOf:
    grids = (Grid(width, is_free) for width in variant.widths for is_free in (False, True))
    fit = {board_size(grid): grid for grid in grids if variant.grid_for(deck, grid) == grid}
    usual = variant.grid_for(deck, wish) or variant.grid_for(deck, Grid()) or wish
    return OneOf("size", "Size", fit, value=board_size(usual))


def _has_recordings(fields: list[Field]) -> bool:
    decks = (field.read(field.value) for field in fields if field.name == "deck")
    return any(deck.recordings for deck in decks)


def _unfolded(rule: OneOf, state: State) -> OneOf:
    """For a deck of recordings, what is called decides whether it is sound bingo."""
    hint = "For music or sound bingo choose Clues: only the recording plays"
    if state.options.typed:
        hint = "The caller was started with no sound, so it cannot play this deck's recordings"
    return replace(rule, is_extra=False, hint=hint) if rule.name == "calls" else rule


def _group(state: State, plan: Plan, variant: Variant) -> Field:
    """It is folded away until the home has one, and is filled in only along with its players."""
    groups, hint = state.settings.groups, "To keep a league"
    value = plan.group if len(plan.roster.players) <= variant.most_players else None
    return GroupName("group", "Group", groups, value=value, hint=hint, is_extra=not groups)


def _players(variant: Variant, roster: Roster) -> Iterator[Field]:
    players = roster.players
    if variant.colours:
        fits = players and len(players) <= variant.most_players and not _is_numbered(players)
        seated = players if fits else variant.colours[: variant.fewest_players]
        colours = colours_of(variant, seated, roster.colours)
        names = {colour: "" if name == colour else name for name, colour in colours.items()}
        yield Colours("roster", "Players", variant, value=names)
        return
    count = str(len(players)) if _is_numbered(players) else ""
    named = [] if count else [player for player in players if player not in COLOURS]
    yield Names("names", "Names", variant, value=named, hint="One player on each line")
    hint = "Player 1, Player 2 and so on"
    yield Number("count", "Or how many", 1, variant.most_players, False, value=count, hint=hint)


def _is_numbered(players: tuple[str, ...]) -> bool:
    return bool(players) and players == _numbered(len(players))


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(numbered(seat + 1) for seat in range(count))


def _length(variant: Variant, plan: Plan) -> Iterator[Field]:
    """A game to a target can take all night, so its length is not folded away."""
    target = variant.default_target
    yield Number(
        "rounds",
        f"{variant.round_word.capitalize()}s",
        least=1,
        most=MOST_ROUNDS,
        is_needed=False,
        value=str(plan.rounds or ""),
        hint=f"Leave it empty to play to {target:,} points" if target else "If not as usual",
        is_extra=not target,
    )
    if target or plan.target:
        value = str(plan.target or "")
        yield Number("target", "Points to win", 1, MOST_POINTS, False, value=value, is_extra=True)


def _opponents(plan: Plan) -> Field:
    value = list(_OPPONENTS)[plan.opponents]
    return OneOf("opponents", "Opponents run by the caller", _OPPONENTS, value=value, is_extra=True)


def _set_up(
    state: State,
    just_calling: bool,
    game: Variant,
    deck: Deck | None = None,
    size: Grid | None = None,
    patterns: Programme | None = None,
    prizes: tuple[str, ...] = (),
    group: str | None = None,
    roster: Roster | None = None,
    names: Roster | None = None,
    count: int | None = None,
    rounds: int | None = None,
    target: int | None = None,
    opponents: int = 0,
    **rules: str,
) -> SetUp:
    chosen = fitting.prize_names(game, prizes) or ()
    plan = Plan(
        game,
        roster or _named_or_numbered(names or Roster(), count),
        rounds=rounds,
        target=target,
        deck=deck,
        grid=size or Grid(),
        programme=patterns or Programme(),
        prizes=() if game.playing_for(chosen).stages == game.stages else chosen,
        opponents=opponents,
        just_calling=just_calling,
        group=group,
    )
    if not plan.has_everyone:
        raise RefusedError(_too_many_or_few(game, plan), field="roster" if roster else "names")
    in_force = state.settings.rules_for(game).in_force
    return SetUp(plan, tuple(rule for rule in rules.values() if rule not in in_force))


def _named_or_numbered(names: Roster, count: int | None) -> Roster:
    if names.players and count not in (None, len(names.players)):
        reason = f"That is not the number of names, {len(names.players)}. Empty one of the two."
        raise RefusedError(reason, field="count")
    return names if names.players else Roster(_numbered(count or 0))


def _too_many_or_few(variant: Variant, plan: Plan) -> str:
    if plan.seats > variant.most_players:
        return f"With the caller's own, that is over the most players, {variant.most_players}."
    if variant.colours:
        fewest = variant.fewest_players
        return f"Tick at least {fewest} colours, or add an opponent under More options."
    return "Give the players' names, or how many there are. To keep no scores, press Just call."
