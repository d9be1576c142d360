"""Pace, voice, house rules and the choice of deck. All are remembered."""

from dataclasses import replace
from typing import cast

from voicecaller.dialogue import games
from voicecaller.dialogue.fitting import deck_trouble
from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import open_scenes
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import Deck
from voicecaller.rules.facts import RulesChanged
from voicecaller.rules.house import name_of
from voicecaller.rules.settings import GAP_SECONDS, SPEED_PERCENT, VOLUME_LEVELS, SettingsChanges
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import LOGO

_SPEED_STEP_PERCENT = 10
_GAPS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 45, 60)


def change_volume(turn: Turn, intent: Intent) -> None:
    level = turn.state.settings.volume + (1 if intent.act is Act.LOUDER else -1)
    if _within(turn, level, VOLUME_LEVELS):
        turn.remember(volume=level)
        turn.remark(Line.VOLUME, level=level)


def change_speed(turn: Turn, intent: Intent) -> None:
    step = _SPEED_STEP_PERCENT if intent.act is Act.TALK_FASTER else -_SPEED_STEP_PERCENT
    speed = turn.state.settings.speed + step
    if _within(turn, speed, SPEED_PERCENT):
        turn.remember(speed=speed)
        turn.remark(Line.SPEED)


def step_gap(turn: Turn, intent: Intent) -> None:
    now = turn.state.pace or turn.state.settings.gap
    if intent.act is Act.CALL_SLOWER:
        gap = min((gap for gap in _GAPS if gap > now), default=None)
    else:
        gap = max((gap for gap in _GAPS if gap < now), default=None)
    if gap is None:
        turn.remark(Line.AT_LIMIT)
    elif turn.state.pace is None:
        turn.remember(gap=gap)
        turn.remark(Line.GAP_WHEN_TIMED, seconds=gap)
    else:
        _time_calls(turn, gap)


def set_gap(turn: Turn, intent: Intent) -> None:
    least, most = GAP_SECONDS
    if intent.number is not None and least <= intent.number <= most:
        _time_calls(turn, intent.number)
    else:
        turn.remark(Line.GAP_RANGE, least=least, most=most)


def set_timed(turn: Turn, intent: Intent) -> None:
    if intent.value == "on":
        _time_calls(turn, turn.state.settings.gap)
    else:
        turn.update(pace=None)
        turn.remember(timed=False)
        turn.remark(Line.MANUAL)


def switch(turn: Turn, intent: Intent) -> None:
    setting, _, position = str(intent.value).partition("=")
    turn.remember(**cast(SettingsChanges, {setting: position == "on"}))
    if intent.value == "british=on" and not turn.state.options.has_british_voice:
        turn.remark(Line.BRITISH_TO_COME)
    else:
        turn.remark(Line[f"{setting}_{position}".upper()])


def change_rule(turn: Turn, intent: Intent) -> None:
    rule, game = str(intent.value), turn.state.game
    if not adopt_rule(turn, rule, _variant_in_hand(turn)):
        return
    turn.remark(_rule_line(rule))
    if game and not game.is_over:
        turn.record(RulesChanged(game.rules.changed(rule)))
        games.follow_usual_length(turn, game)


def adopt_rule(turn: Turn, rule: str, variant: Variant | None) -> bool:
    """For the games to come. False, and the caller says so, if this one has no such rule."""
    if variant and name_of(rule) not in variant.house_rules:
        turn.remark(Line.NO_SUCH_RULE, title=variant.title)
        return False
    settings = turn.state.settings.with_rule(rule, variant)
    turn.remember(rules=settings.rules, own_rules=settings.own_rules)
    return True


def which_rules(turn: Turn, intent: Intent) -> None:
    variant, game = _variant_in_hand(turn) or LOGO, turn.state.game
    for rule in (game.rules if game else turn.state.settings.rules_for(variant)).in_force:
        if name_of(rule) in variant.house_rules:
            turn.say(_rule_line(rule))


def which_decks(turn: Turn, intent: Intent) -> None:
    state = turn.state
    in_use = state.game.deck if state.game else state.deck_for(_variant_in_hand(turn) or LOGO)
    turn.say(Line.DECKS, decks=[deck.name for deck in state.shelf.decks], deck=in_use.name)


def choose_deck(turn: Turn, intent: Intent) -> None:
    deck = turn.state.shelf.deck(intent.value)
    game, variant = turn.state.game, _variant_in_hand(turn)
    if trouble := variant and not variant.fixed_deck and deck_trouble(variant, deck):
        turn.tell(trouble)
        return
    if game and game.round:
        turn.say(Line.DECK_NEXT_GAME, deck=deck.name)
    else:
        turn.say(Line.DECK_CHOSEN, deck=deck.name, count=len(deck.tokens))
    adopt_deck(turn, deck)


def adopt_deck(turn: Turn, deck: Deck) -> None:
    """Make a deck the default, and use it at once if nothing has been called yet."""
    shelf, variant = turn.state.shelf, _variant_in_hand(turn)
    is_a_theme = bool(variant.widths) if variant else deck in shelf.themes
    for_themes_only = is_a_theme or deck_trouble(LOGO, deck) is not None
    name = None if deck is shelf.builtin and not for_themes_only else deck.name
    settings = turn.state.settings.with_deck(name, for_themes_only)
    turn.remember(deck=settings.deck, theme_deck=settings.theme_deck)
    turn.update(options=replace(turn.state.options, deck=None), deck_changed=True)
    game = turn.state.game
    if game and not game.round and game.variant.fixed_deck is None:
        games.rearrange(turn, **games.with_deck(game, deck))


def _variant_in_hand(turn: Turn) -> Variant | None:
    """The game being played or set up."""
    if turn.state.game:
        return turn.state.game.variant
    chosen = (scene.expectation(turn.state).variant for scene in open_scenes(turn.state))
    return next(filter(None, chosen), None)


def _time_calls(turn: Turn, gap: float) -> None:
    turn.update(pace=gap)
    turn.remember(gap=gap, timed=True)
    turn.remark(Line.GAP, seconds=f"{gap:g}")


def _within(turn: Turn, value: int, limits: tuple[int, int]) -> bool:
    if not (is_within := limits[0] <= value <= limits[1]):
        turn.remark(Line.AT_LIMIT)
    return is_within


def _rule_line(rule: str) -> Line:
    return Line[f"rule_{rule}".replace("=", "_").replace("-", "_").upper()]
