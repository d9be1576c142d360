"""The whole conversation as one pure function: `step`."""

from dataclasses import replace
from typing import assert_never

from voicecaller.dialogue import commands, events, guessing, table
from voicecaller.dialogue.claiming.scene import hold_claim
from voicecaller.dialogue.effects import Effect, Listen, Report, Say
from voicecaller.dialogue.events import Event
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import SHOUTS, Act, Intent, Wording
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.scene import Paused, Scene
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
    turn.update(reminders=0, hesitating=False, garbled=False, by_hand=heard.typed)
    if intent and _answers_unheard_question(state, heard, intent):
        intent = None
    act = _take(turn, heard, intent)
    report = Report("heard", {"text": heard.text, "intent": act})
    if act is None and intent and _is_worth_asking_about(intent, scene, heard):
        guessing.offer(turn, intent)
    elif act is None:
        if not scene.is_question or (turn.spoken_to and (intent is None or heard.over_caller)):
            state, effects = (state, []) if heard.over_caller else _let_pass(state)
            return state, [report, *effects]
        scene.misheard(turn)
    turn.effects.insert(0, report)
    return _conclude(turn, before=state)


def _take(turn: Turn, heard: events.Uttered, intent: Intent | None) -> Act | None:
    """Where any name may be typed, "Ready Brek" is a name, whatever the intent model infers."""
    scene = current_scene(turn.state)
    if intent and intent.sure and not intent.inferred and _act_on(turn, intent):
        return intent.act
    if heard.typed and scene.take_text(turn, heard.text):
        return Act.TOKENS
    if intent and intent.sure and intent.inferred and _act_on(turn, intent):
        return intent.act
    return None


def _is_worth_asking_about(intent: Intent, scene: Scene, heard: events.Uttered) -> bool:
    """An open question is put again instead, so that a yes can only be an answer to that."""
    is_free = not scene.is_question or isinstance(scene, guessing.Guessing)
    is_guess = intent.inferred and not intent.sure
    return is_guess and is_free and not (heard.over_caller or scene.topic is Topic.IDLE)


def _is_in_grace(state: State, heard: events.Uttered) -> bool:
    return state.call_finished is None or heard.began < state.call_finished


def _answers_unheard_question(state: State, heard: events.Uttered, intent: Intent) -> bool:
    """A second "yes" to the question before must not answer this one, which may put them out.

    While the player is being given time to go on, the question has not been put at all.
    """
    is_unheard = heard.before_question or (state.hesitating and not heard.typed)
    if intent.wording is Wording.ASSENT:
        return is_unheard  # A cheer for the last verdict must not begin the next round.
    return is_unheard and intent.act in (Act.YES, Act.NO) and current_scene(state).topic in _WEIGHTY


def _act_on(turn: Turn, intent: Intent) -> bool:
    if isinstance(asking := current_scene(turn.state), guessing.Guessing):
        return asking.hear(turn, intent) or _act_on(turn, asking.give_way(turn, intent))
    game = turn.state.game
    if intent.act in SHOUTS and game and game.in_round:
        while current_scene(turn.state).yields_to_shout:
            turn.close()
    scene = current_scene(turn.state)
    if scene.hear(turn, intent) or commands.obey(turn, intent):
        return True
    return scene.is_question and intent.act is Act.CARRY_ON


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
    if (heard := failure.heard) and heard.intent and heard.intent.sure:
        turn.in_grace = _is_in_grace(turn.state, heard)
        hold_claim(turn, heard.intent)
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
