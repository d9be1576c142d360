"""Keeping an edited deck on the shelf, and in use wherever the old one was."""

import itertools
from dataclasses import replace

from voicecaller.dialogue.choosing_decks import make_default
from voicecaller.dialogue.effects import SaveDeck
from voicecaller.dialogue.in_hand import likely_variant
from voicecaller.dialogue.setup import SettingUp
from voicecaller.dialogue.state import Shelf
from voicecaller.dialogue.token_names import find
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variants import LOGO
from voicecaller.words import name_key

BOX_NAME = "my box"


def own_name(shelf: Shelf, deck: Deck | None = None) -> str:
    """Where a new box, or an edit of this deck, can be saved without losing another deck."""
    stem = BOX_NAME if deck is None or deck.name == shelf.builtin.name else deck.name
    others = (other for other in shelf.decks if not (deck and _is_same(shelf, other, deck)))
    taken = {name_key(other.name) for other in others}
    names = itertools.chain([stem], (f"{stem} {n}" for n in itertools.count(2)))
    return next(name for name in names if name_key(name) not in taken)


def is_stored(shelf: Shelf, deck: Deck) -> bool:
    return any(other.name == deck.name and _is_same(shelf, other, deck) for other in shelf.stored)


def save(turn: Turn, deck: Deck) -> None:
    shelf = turn.state.shelf
    turn.saves.append(SaveDeck(Deck(deck.name, _as_stored(shelf, deck))))
    stored = {name_key(each.name): each for each in (*shelf.stored, deck)}
    turn.update(shelf=replace(shelf, stored=tuple(stored.values())))


def use_instead(turn: Turn, old: Deck, new: Deck) -> None:
    """For the games to come. One that has begun has its own fact for this."""
    state, variant = turn.state, likely_variant(turn.state)
    variant = variant if variant.takes_a_deck else LOGO
    default = state.deck_for(variant)
    if state.options.deck == old:
        turn.update(options=replace(state.options, deck=new))
    elif default.name == old.name and default != new:
        make_default(turn, new, variant)
    scenes = (
        SettingUp(replace(scene.plan, deck=new))
        if isinstance(scene, SettingUp) and scene.plan.deck == old
        else scene
        for scene in state.scenes
    )
    turn.update(scenes=tuple(scenes))


def households_own(shelf: Shelf, token: Token) -> Token:
    """Without what the catalogue supplies, which is filled in for calling and never stored."""
    if (known := find(token.name, shelf.catalogue)) is None:
        return token
    return Token(
        token.name,
        None if token.tagline == known.tagline else token.tagline,
        None if token.say in (known.say, known.name) else token.say,
        () if set(token.aliases) <= set(known.aliases) else token.aliases,
        token.sound,
    )


def _as_stored(shelf: Shelf, deck: Deck) -> tuple[Token, ...]:
    return tuple(households_own(shelf, token) for token in deck.tokens)


def _is_same(shelf: Shelf, one: Deck, other: Deck) -> bool:
    return one.names == other.names and _as_stored(shelf, one) == _as_stored(shelf, other)
