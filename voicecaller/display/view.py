"""What the page shows of a game: only what the table already knows, never the draws to come."""

from voicecaller.dialogue.claiming.scene import contest_under_way
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.display import boards, buttons, hosting, real_box, results, standing
from voicecaller.display.access import Role
from voicecaller.display.buttons import Button
from voicecaller.display.moment import Moment
from voicecaller.display.naming import Json, in_order, sentence, shown
from voicecaller.rules.game import Game

_RECENT_CALLS = 5
_NO_GAME: Json = {
    "title": "voicecaller",
    "stage": {"headline": "Bingo", "note": None, "status": None},
    "recent": None,
    "called": None,
    **{part: [] for part in ("progress", "verdicts", "wins", "players", "scores", "held")},
}
_FOR_PLAYERS = {"moment", "claimants", *_NO_GAME}
"""The parts that the players' link is sent whole. A new part is the host's until it is listed."""


def views(moment: Moment) -> dict[Role, Json]:
    whole = view(moment)
    question = whole["question"]
    answers = [answer for answer in question["answers"] if answer["is_for_seat"]]
    if not (moment.state and moment.state.game):
        question = {**question, "prompt": "Waiting for the host to start a game"}
    for_players = {
        **{part: contents for part, contents in whole.items() if part in _FOR_PLAYERS},
        "question": {**question, "answers": answers}
        | ({} if question["whose"] else {"picking": None, "form": None}),
        "controls": [control for control in whole["controls"] if control["is_for_seat"]],
    }
    return {Role.HOST: whole, Role.PLAYERS: for_players}


def view(moment: Moment) -> Json:
    state, game = moment.state, moment.game
    return {
        "moment": moment.name,
        "question": _question(moment),
        "claimants": _claimants(state) if state else None,
        "controls": [_button(control) for control in buttons.controls(state)] if state else [],
        "more": list(map(_group, hosting.for_the_host(state))) if state else [],
        "real_box": real_box.panel(state) if state else None,
        "is_newly_set_up": game is not None and not game.has_begun,
        "to_rule_on": _to_rule_on(state) if state else None,
        **(_game(moment, game, state) if game and state else _NO_GAME),
    }


def _game(moment: Moment, game: Game, state: State) -> Json:
    status = "Paused" if current_scene(state).topic is Topic.PAUSED else None
    headline, note = _stage(game, state)
    told = [token for token in game.called if state.may_show(token)]
    recent = game.called[::-1][:_RECENT_CALLS]
    contest = contest_under_way(state)
    return {
        "title": game.title,
        "progress": _progress(game),
        "stage": {"headline": headline, "note": note, "status": status},
        "recent": [token if token in told else game.clue_for(token) for token in recent],
        "called": {**boards.everything_called(game, told), "untold": len(game.called) - len(told)},
        "verdicts": results.verdicts(game, moment.details),
        "wins": boards.prizes(game),
        "players": [
            {"name": name, "label": shown(game, name)} for name in in_order(game, game.people)
        ],
        "scores": results.scores(game),
        "held": boards.held(game, standing.marked(state, game), contest.players if contest else ()),
    }


def _button(button: Button) -> Json:
    return {
        "id": button.id,
        "label": button.label or sentence(button.words),
        "enabled": button.enabled,
        "key": button.key,
        "primary": button.primary,
        "colour": button.colour,
        "whose": button.whose,
        "is_for_table": button.is_for_table,
        "is_for_seat": button.is_for_seat,
        "is_only_own": button.is_only_own,
        "is_chosen": button.is_chosen,
        "opens": button.opens,
        "fields": button.form and [field.as_json() for field in button.form.fields],
    }


def _group(group: hosting.Group) -> Json:
    return {**vars(group), "buttons": list(map(_button, group.buttons))}


def _to_rule_on(state: State) -> Json | None:
    """Every call, with the answers to the clues, while the host has a claim to judge."""
    game = state.game
    is_judging = game and game.follows("check=host") and contest_under_way(state)
    return boards.everything_called(game, game.called) if game and is_judging else None


def _question(moment: Moment) -> Json:
    asked, picking = moment.question, moment.question.picking
    free = "Free" if picking and picking.has_free_space else None
    return {
        "number": moment.asked,
        "prompt": asked.prompt,
        "answers": [_button(answer) for answer in asked.answers],
        "picking": picking and {"claim": picking.claim, "choices": picking.labels, "free": free},
        "form": asked.form and _button(asked.form),
        "whose": asked.whose,
        "is_at_rest": moment.state is not None and not moment.state.scenes,
    }


def _claimants(state: State) -> list[str] | None:
    """Whose claims await a verdict, and would be lost in a restart. None outside a round."""
    if not (state.game and state.game.in_round):
        return None
    contest = contest_under_way(state)
    return [claim.player for claim in contest.claims if claim.player] if contest else []


def _stage(game: Game, state: State) -> tuple[str, str | None]:
    """The headline, and the note beneath it."""
    if game.winners:
        return results.winners(game, game.winners), "Game over"
    if game.in_round and game.called:
        token = game.deck.token(game.called[-1])
        if clue := game.clue_for(token.name):
            note = token.tagline if token.recording else clue
            return (token.name, note) if state.may_show(token.name) else (clue, None)
        return token.name, token.tagline if state.settings.taglines else None
    word = game.variant.round_word.capitalize()
    if game.in_round or _shown_round(game) > game.round:
        return f"{word} {_shown_round(game)}", "Eyes down"
    return f"{word} {game.round} is over", None


def _shown_round(game: Game) -> int:
    """A round stays on the page after it ends, unless it is to be played again."""
    return game.round_in_view if game.is_replaying or not game.round else game.round


def _progress(game: Game) -> list[str]:
    rounds, target = game.rounds, game.target
    in_all = len(game.called) + len(game.box) if game.in_round else len(game.deck.names)
    length = f" of {rounds}" if rounds else ""
    return [
        f"{game.variant.round_word.capitalize()} {_shown_round(game)}{length}",
        *([f"First to {target:,}"] if target else []),
        *([f"Call {len(game.called)} of {in_all}"] if game.called else []),
    ]
