"""The whole conversation as one pure function: `step`."""

from dataclasses import replace
from typing import assert_never

from voicecaller.dialogue import distance, drawing, events, guessing, obeying, table
from voicecaller.dialogue.answers import ClaimPart, No, Ready, Tokens, Yes
from voicecaller.dialogue.claiming.scene import hold_claim
from voicecaller.dialogue.effects import Effect, Listen, Report, Say
from voicecaller.dialogue.events import Event
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Paused, Scene
from voicecaller.dialogue.settings_report import report_changes
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.dialogue.turn import Turn

# With the listener's own wait for the end of speech, a player may hesitate about two seconds.
_HESITATION_SECONDS = 1.6
_AFTER_GARBLE_SECONDS = 1.0
_REMINDERS_IN_SILENCE = 1
_REMINDERS_IN_NOISE = 3
_WEIGHTY = (Topic.CONFIRM, Topic.SPARES, Topic.OTHERS, Topic.GO_AHEAD, Topic.RESUME)
_NO_TONE = (Topic.PLAY, Topic.PAUSED, Topic.IDLE)
_NOTHING_ASKED = (*_NO_TONE, Topic.LOBBY)


def step(state: State, event: Event) -> tuple[State, list[Effect]]:
    """The next state and its effects. Without a `Listen`, speech and timers carry on."""
    turn = Turn(state)
    match event:
        case events.CallFinished(at):
            return replace(state, call_finished=at), []
        case events.Restocked(shelf, settings):
            return replace(state, shelf=shelf, settings=settings), []
        case events.LookedUp(findings):
            return replace(state, looked_up=findings), []
        case events.Launched():
            table.launch(turn)
            return _conclude(turn, before=None)
        case events.Uttered(text) if len(text) > events.LONGEST_LINE:
            turn.report("heard", text=text, intent=None)
            turn.remark(Line.TOO_LONG)
        case events.Uttered():
            return _hear(turn, event)
        case events.Silence(microphone_dead):
            _wait_no_longer(turn, microphone_dead)
        case events.SaveFailed():
            _pause_for_disk(turn, event)
            return _conclude(turn, before=None)
        case events.SoundLost():
            _pause_for_sound(turn, event)
        case events.SoundRestored(at_launch):
            _end_pause_for_sound(turn, at_launch)
        case _:
            assert_never(event)
    return _conclude(turn, before=state)


def step_unsaved(
    state: State, event: Event, effects: list[Effect], explanation: str
) -> tuple[State, list[Effect]]:
    """What happens instead of a step whose `effects` could not be saved: none is announced."""
    heard = [e for e in effects if isinstance(e, Report) and e.event == "heard"]
    answering = event if isinstance(event, events.Uttered) else None
    state, instead = step(state, events.SaveFailed(explanation, answering))
    return state, [*heard, *instead]


def _hear(turn: Turn, heard: events.Uttered) -> tuple[State, list[Effect]]:
    state, intent = turn.state, heard.intent
    scene = current_scene(state)
    turn.spoken_to = not heard.typed
    turn.in_grace = _is_in_grace(state, heard)
    turn.may_be_going_on = turn.spoken_to and (state.hesitating or heard.over_caller)
    turn.update(reminders=0, hesitating=False, garbled=False, by_hand=heard.typed)
    if intent and (
        _answers_unheard_question(state, heard, intent) or drawing.is_echo(state, heard, intent)
    ):
        intent = None
    acts = _take(turn, heard, intent)
    several = {"intents": acts} if acts and acts[1:] else {}
    report = Report("heard", {"text": heard.text, "intent": acts[0] if acts else None, **several})
    if acts is None and intent and guessing.is_worth_asking(turn, intent, heard.over_caller):
        guessing.offer(turn, intent)
    elif acts is None and not (heard.typed and scene.take_leftover(turn, heard.text)):
        if not scene.is_question or (turn.spoken_to and (intent is None or heard.over_caller)):
            state, effects = (state, []) if heard.over_caller else _let_pass(state)
            return state, [report, *effects]
        scene.misheard(turn)
    elif acts and intent:
        guessing.follow_up(turn, scene, intent)
    if acts and heard.is_distant:
        distance.notice(turn, before=state)
    turn.effects.insert(0, report)
    return _conclude(turn, before=state)


def _take(turn: Turn, heard: events.Uttered, intent: Intent | None) -> list[str] | None:
    """The acts to report, or None if nothing was taken.

    Where any name may be typed, "Ready Brek" is a name, whatever the intent model infers.
    """
    scene = current_scene(turn.state)
    is_listed = intent is not None and intent.sure and not intent.inferred
    is_a_list = intent is not None and intent.first == Tokens(tokens=intent.tokens)
    if heard.typed and (is_a_list or not is_listed) and scene.take_text(turn, heard.text):
        obeying.work_through(turn)
        return [Tokens.act]
    if intent and intent.sure and obeying.obey(turn, intent):
        return [command.act for command in intent.commands if command.is_reported]
    return None


def _is_in_grace(state: State, heard: events.Uttered) -> bool:
    return state.call_finished is None or heard.began < state.call_finished


def _answers_unheard_question(state: State, heard: events.Uttered, intent: Intent) -> bool:
    """A second "yes" to the question before must not answer this one, which may put them out.

    While the player is being given time to go on, the question has not been put at all.
    """
    is_unheard = heard.before_question or (state.hesitating and not heard.typed)
    if intent.first == Ready(assent=True):
        return is_unheard  # A cheer for the last verdict must not begin the next round.
    is_weighty = current_scene(state).topic in _WEIGHTY
    return is_unheard and is_weighty and isinstance(intent.first, Yes | No)


def _let_pass(state: State) -> tuple[State, list[Effect]]:
    """Table talk changes nothing, but it may have been an answer, so the reminder comes sooner."""
    scene = current_scene(state)
    if not scene.deserves_reminder(replace(state, garbled=True)) or state.garbled:
        return state, []
    if scene.patience(state) is None:
        return state, []
    state = replace(state, garbled=True)
    return state, [_listen(state, tone=False)]


def _wait_no_longer(turn: Turn, microphone_dead: bool) -> None:
    state = turn.state
    scene = current_scene(state)
    turn.update(hesitating=False, garbled=False)
    if state.hesitating:
        return
    if microphone_dead and scene.topic not in _NOTHING_ASKED and not state.mentioned_microphone:
        turn.update(mentioned_microphone=True)
        turn.remark(Line.MICROPHONE_DEAD)
    allowed = _REMINDERS_IN_NOISE if state.garbled else _REMINDERS_IN_SILENCE
    turn.update(reminders=state.reminders + 1)
    if not scene.deserves_reminder(state) or state.reminders >= allowed:
        scene.time_out(turn)
        if current_scene(turn.state) != scene:
            turn.update(reminders=0)
    elif state.garbled:
        scene.misheard(turn)


def _pause(turn: Turn, pause: Paused) -> None:
    turn.update(hesitating=False, garbled=False)
    if current_scene(turn.state).topic not in (Topic.PAUSED, Topic.IDLE):
        turn.open(pause)


def _pause_for_disk(turn: Turn, failure: events.SaveFailed) -> None:
    turn.say(Line.TEXT, text=failure.explanation)
    heard = failure.heard
    if heard and heard.intent and heard.intent.sure and isinstance(heard.intent.first, ClaimPart):
        turn.in_grace = _is_in_grace(turn.state, heard)
        hold_claim(turn, obeying.as_far_as_known(turn.state, heard.intent.first))
    _pause(turn, Paused())


def _pause_for_sound(turn: Turn, loss: events.SoundLost) -> None:
    if loss.why:
        turn.remark(Line.TEXT, text=loss.why)
        turn.skip_question = loss.at_launch
    _pause(turn, Paused(for_sound=True))


def _end_pause_for_sound(turn: Turn, at_launch: bool) -> None:
    scene = current_scene(turn.state)
    is_for_sound = isinstance(scene, Paused) and scene.for_sound
    if at_launch and not (turn.state.game and turn.state.game.in_round):
        if is_for_sound:
            turn.close()
        turn.effects += turn.state.last_said  # Nobody has heard it.
        turn.skip_question = bool(turn.state.last_said)
    elif is_for_sound:
        turn.update(reminders=0)
        turn.remark(Line.SOUND_BACK)
        scene.cancel(turn)


def _conclude(turn: Turn, before: State | None) -> tuple[State, list[Effect]]:
    """Put whatever question is now open. Asking may itself move things on, to another scene."""
    asked: type[Scene] | None = None
    while not (turn.skip_question or turn.state.hesitating):
        scene = current_scene(turn.state)
        if type(scene) is asked or not _should_ask(turn, scene, before):
            break
        asked = type(scene)
        scene.ask(turn)
        obeying.work_through(turn)
    if before:
        report_changes(turn, before)
    distance.mention(turn)
    if turn.worth_repeating:
        turn.update(last_said=tuple(turn.worth_repeating))
    has_spoken = any(isinstance(effect, Say) for effect in turn.effects)
    tone = has_spoken and current_scene(turn.state).topic not in _NO_TONE
    return turn.state, [*turn.saves, *turn.effects, _listen(turn.state, tone)]


def _should_ask(turn: Turn, scene: Scene, before: State | None) -> bool:
    if before is None or scene.is_question or scene.topic is Topic.PLAY:
        return True
    setups = [state.game and state.game.setup for state in (before, turn.state)]
    return scene != current_scene(before) or setups[0] is not setups[1]


def _listen(state: State, tone: bool) -> Listen:
    scene = current_scene(state)
    patience = scene.patience(state)
    if state.hesitating:
        patience = _HESITATION_SECONDS
    elif state.garbled:
        patience = _AFTER_GARBLE_SECONDS
    return Listen(scene.topic, scene.expectation(state), scene.named_tokens, patience, tone)
