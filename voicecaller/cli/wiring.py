"""Joining a conversation to storage, the event stream, the display and the keyboard."""

import io
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from voicecaller import memory, paths
from voicecaller.cli import flags, speakers
from voicecaller.cli.options import default_deck
from voicecaller.cli.stopping import stopping_on_signals, stopping_with_threads
from voicecaller.dialogue.state import Options, State
from voicecaller.errors import UserError
from voicecaller.language.understanding import Understanding
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.variants import LOGO, VARIANTS
from voicecaller.runtime import event_log
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import EventLog, LineWriter
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.keeper import Keeper
from voicecaller.runtime.typed import TypedPlay
from voicecaller.storage.errors import StorageError
from voicecaller.storage.lock import only_copy
from voicecaller.storage.models import intent_model, retry_in_background
from voicecaller.storage.patterns import all_patterns, builtin_patterns

if TYPE_CHECKING:
    from voicecaller.runtime.screen import Screen

_Command = TypeVar("_Command", bound=Callable[..., Any])
_NO_INTENT_MODEL = (
    "The intent model is not here, so only listed sentences are understood. "
    "Run 'voicecaller models download' when online."
)


@dataclass(frozen=True)
class Wiring:
    text: bool
    events: str | None
    voice: str | None
    input_device: str | None
    output_device: str | None
    display: str | None
    satellite: str | None


def wiring_options(command: _Command) -> _Command:
    """The flags that make a `Wiring`."""
    for option in (
        speakers.satellite_option,
        click.option("--display", metavar="[HOST:]PORT", help="Serve the big display."),
        click.option("--output-device", metavar="NAME", help="The loudspeaker."),
        click.option("--input-device", metavar="NAME", help="The microphone."),
        click.option("--voice", metavar="NAME", help="A Piper voice, by name or .onnx file."),
        click.option("--events", metavar="FILE|-", help="Write events as JSON lines."),
        click.option("--text", is_flag=True, help="Type and read, with no sound."),
    ):
        command = option(command)
    return command


def converse(
    wiring: Wiring,
    options: Options,
    seed: int | None = None,
    pace: str | None = None,
    new: bool = False,
) -> None:
    """Hold the conversation until input ends or a signal stops it."""
    if wiring.satellite and (wiring.text or wiring.input_device or wiring.output_device):
        raise UserError("--satellite is the sound device; leave out --text and the device flags.")
    given_pace = None if pace is None else flags.pace(pace)
    memory.be_frugal()  # Before any thread starts.
    log, inbox = EventLog(), Inbox()
    has_british_voice = wiring.text or _has_british_voice()
    options = replace(options, typed=wiring.text, has_british_voice=has_british_voice)
    with stopping_with_threads(inbox), ExitStack() as stack, stopping_on_signals(inbox) as begin:
        try:
            stack.enter_context(only_copy(paths.home()))
            keeper = Keeper(paths.home(), _patterns())
            state = _first_state(keeper, options, flags.seed(seed), new)
            state = state if pace is None else replace(state, pace=given_pace)
            screen = _display(wiring, inbox, log, stack)
            caller = Caller(state, keeper, log, screen.show if screen else lambda state: None)
            if screen:
                caller.links = {"url": screen.url, "players_url": screen.players_url}
                screen.lists.restock = caller.restock
            if wiring.text:
                run = _typed(caller, inbox)
            else:
                run = _spoken(caller, inbox, wiring, screen, stack)
            # Nothing is written until every check has passed, so a refusal changes no file.
            _add_writers(wiring, log, stack, has_keys=screen is not None)
            keeper.store.save_settings(state.settings)
            caller.understanding = _understanding()  # Spoken play may only just have fetched it.
            begin()
            run()
        except StorageError as error:
            stack.close()
            _say_if_possible(error.spoken, wiring)
            raise


def _say_if_possible(text: str, wiring: Wiring) -> None:
    """Tell a room with no screen why the caller cannot start."""
    if wiring.text or wiring.satellite == speakers.BROWSER:
        return

    from voicecaller.cli import sound

    with suppress(UserError, OSError):
        device = speakers.open_device(wiring.satellite, wiring.input_device, wiring.output_device)
        with closing(device):
            sound.say_once(text, device, wiring.voice)


def _patterns() -> tuple[Pattern, ...]:
    """All the patterns. A faulty patterns.toml is reported, and the built-in ones are used."""
    try:
        return all_patterns(paths.home())
    except UserError as error:
        click.echo(f"voicecaller: {error}", err=True)
        return builtin_patterns()


def _understanding() -> Understanding:
    if (files := intent_model()) is None:
        click.echo(f"voicecaller: {_NO_INTENT_MODEL}", err=True)
    return Understanding(files)


def _has_british_voice() -> bool:
    from voicecaller.cli.accents import british_voice

    return british_voice() is not None


def _first_state(keeper: Keeper, options: Options, seed: int, new: bool) -> State:
    store = keeper.store
    settings = store.settings()
    for rule in options.rules:
        settings = settings.with_rule(rule, VARIANTS.get(options.variant or ""))
    if options.group is not None:
        options = replace(options, group=flags.group(options.group, settings.groups))
    shelf = keeper.shelf()
    if not options.variant and settings.deck not in (None, *(d.name for d in shelf.decks)):
        default_deck(LOGO)  # Explains why the default deck cannot be used.
    unfinished = None if new else store.unfinished_game()
    return State(
        shelf,
        seed,
        options,
        settings,
        pace=settings.gap if settings.timed and not options.typed else None,
        last_finished=store.last_finished_game(),
        unfinished=unfinished,
        put_aside=tuple(game for game in store.games_cut_short() if game is not unfinished),
    )


def _add_writers(wiring: Wiring, log: EventLog, stack: ExitStack, has_keys: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if wiring.events != "-":
        wording = event_log.Replies() if wiring.text else event_log.transcript
        log.add(LineWriter(sys.stdout, wording))
    if wiring.events is not None:
        log.add(LineWriter(flags.events_stream(wiring.events, stack, has_keys)))


def _display(wiring: Wiring, inbox: Inbox, log: EventLog, stack: ExitStack) -> "Screen | None":
    if wiring.display is None and wiring.satellite != speakers.BROWSER:
        return None
    links = sys.stderr if wiring.events == "-" else sys.stdout
    screen = speakers.open_screen(wiring.display, wiring.satellite, inbox, links)
    stack.callback(screen.close)
    log.add(screen.caption)
    return screen


def _typed(caller: Caller, inbox: Inbox) -> Callable[[], None]:
    # Unbuffered, because a thread blocked in a buffered read aborts Python at exit.
    stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    inbox.read_from(getattr(stream, "raw", stream))
    return TypedPlay(caller, inbox).run


def _spoken(
    caller: Caller, inbox: Inbox, wiring: Wiring, screen: "Screen | None", stack: ExitStack
) -> Callable[[], None]:
    from voicecaller.cli import sound
    from voicecaller.cli.accents import Accents
    from voicecaller.runtime.spoken import SpokenPlay

    device = speakers.open_device(
        wiring.satellite, wiring.input_device, wiring.output_device, screen
    )
    stack.callback(device.close)
    voice = sound.open_voice(wiring.voice)
    stack.callback(voice.close)
    if screen:
        screen.lists.audition.voice = voice
    sound.announce_losses(device, voice)
    accents = Accents(voice, caller.state.settings if wiring.voice else None)
    ears = sound.open_ears()
    play = SpokenPlay(caller, inbox, device, ears, voice, on_settings=accents.follow)
    retry_in_background()
    return play.run
