"""A button for each token, for a table that draws from its own box."""

from voicecaller.dialogue.drawing import Drawn, Uncall
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.scene import Paused
from voicecaller.dialogue.state import State
from voicecaller.display.buttons import Button
from voicecaller.display.naming import Json
from voicecaller.rules.game import Game


def buttons(state: State) -> list[Button]:
    """In the deck's order. One that has been called offers to take that call back."""
    game = state.game
    if not (game and game.in_round and game.follows("draws=table")):
        return []
    is_free = all(isinstance(scene, Paused) for scene in state.scenes)
    return [_button(game, token, is_free) for token in game.deck.names]


def panel(state: State) -> Json | None:
    if not (state.game and (offered := buttons(state))):
        return None
    tokens = [
        {"id": each.id, "label": each.label, "is_called": each.is_chosen, "enabled": each.enabled}
        for each in offered
    ]
    return {"tokens": tokens, "are_numbers": state.game.variant.has_numbers}


def _button(game: Game, token: str, is_free: bool) -> Button:
    named, is_called = (Mention(token),), token in game.called
    return Button(
        f"take back {token}" if is_called else f"we've drawn {token}",
        Intent.of(Uncall(named) if is_called else Drawn(named)),
        label=game.variant.short_name(token),
        enabled=is_free and (is_called or token in game.box),
        keeps=True,  # It has left the box, whatever else has happened since.
        is_for_table=True,
        is_chosen=is_called,
        caption="we've drawn one" if game.clue_for(token) and not is_called else None,
    )
