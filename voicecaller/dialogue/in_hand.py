"""The game that a request is about: the one being played, or else the one being set up."""

from voicecaller.dialogue.plan import Plan
from voicecaller.dialogue.setup import SettingUp
from voicecaller.dialogue.state import State
from voicecaller.rules.deck import Deck
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import LOGO, THEME


def plan_in_hand(state: State) -> Plan | None:
    return next((scene.plan for scene in state.scenes if isinstance(scene, SettingUp)), None)


def variant_in_hand(state: State) -> Variant | None:
    if state.game:
        return state.game.variant
    plan = plan_in_hand(state)
    return plan.variant if plan else None


def likely_variant(state: State) -> Variant:
    """With no game in hand, a theme if one has just been chosen, and otherwise Logo Bingo."""
    has_chosen_theme = state.deck_changed and state.settings.theme_deck
    return variant_in_hand(state) or (THEME if has_chosen_theme else LOGO)


def deck_in_hand(state: State) -> Deck:
    """With any change that is waiting for the next round."""
    if state.game:
        return state.game.coming_deck
    variant, plan = likely_variant(state), plan_in_hand(state)
    return variant.deck_from((plan and plan.deck) or state.deck_for(variant))
