"""One connection to the speaker, which holds its microphone open.

The microphone opens only for a conversation, so one is started and never answered. No event of
the pipeline is sent, as most of them end the stream.

Home Assistant Voice turns its media down by 20 dB for as long as a conversation lasts, so there
the caller's voice is played as an announcement. linux-voice-assistant cannot stop an
announcement, so there it is played as media.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

import aioesphomeapi as api
import numpy as np

from voicecaller.audio.esphome.clips import Clips, serving_clips
from voicecaller.audio.network import RefusedError
from voicecaller.background import LoopThread
from voicecaller.sound import HEARING_RATE, Clip

KEY_VARIABLE = "VOICECALLER_ESPHOME_KEY"
OPENING_SECONDS = 15

_CONNECTING_SECONDS = 6
_MICROPHONE_SECONDS = 6
_CLOSING_SECONDS = 1
_SILENCE = Clip(np.zeros(HEARING_RATE // 5, np.int16), HEARING_RATE)
_NEEDED = api.VoiceAssistantFeature.API_AUDIO | api.VoiceAssistantFeature.START_CONVERSATION
_LINUX_MODEL = "Linux Voice Assistant"
_LINUX_PADDING_SECONDS = 3
_FIND_THE_KEY = (
    f"Set {KEY_VARIABLE} to the key in its ESPHome configuration, or to its noise_psk in "
    "Home Assistant's .storage/core.config_entries."
)

logging.getLogger("aioesphomeapi").addHandler(logging.NullHandler())  # Its errors are raised too.


class Signal(Enum):
    IDLE = auto()
    """The speaker says that it is playing nothing."""


class Client:
    """Its callbacks come on a thread of its own. Only the first reason for ending is the cause."""

    def __init__(
        self,
        host: str,
        port: int,
        key: str | None,
        deliver: Callable[[bytes | Signal], None],
        end: Callable[[Exception], None],
    ) -> None:
        self._address, self._key, self._deliver, self._end = (host, port), key, deliver, end
        self._sounding = asyncio.Event()
        self._stopping: asyncio.TimerHandle | None = None
        self._loop = LoopThread("esphome", self._run)
        self._loop.start()

    def play(self, clip: Clip) -> None:
        """In place of any other."""
        self._loop.soon(lambda: self._command(clip))

    def stop(self) -> None:
        self._loop.soon(lambda: self._command(None))

    def check_reach(self) -> None:
        if not self._clips.was_fetched:
            raise ConnectionError(
                f"it cannot fetch the caller's voice from {self._clips.origin}. "
                "Let this computer's firewall accept connections from it"
            )

    def close(self) -> None:
        self._end(ConnectionError("it was closed"))
        self._loop.close(_CLOSING_SECONDS)

    def _command(self, clip: Clip | None) -> None:
        """Play a clip, or stop."""
        if self._stopping:
            self._stopping.cancel()
        if clip and self._is_linux:
            # Its player cannot be stopped within a second of a file's end, and a new file waits
            # for that second. So the end is put off with silence, and never reached.
            delay = clip.seconds + _LINUX_PADDING_SECONDS / 2
            self._stopping = asyncio.get_running_loop().call_later(delay, self._command, None)
            clip = Clip(np.pad(clip.samples, (0, _LINUX_PADDING_SECONDS * clip.rate)), clip.rate)
        try:
            self._api.media_player_command(
                self._player.key,
                device_id=self._player.device_id,
                command=None if clip else api.MediaPlayerCommand.STOP,
                media_url=self._clips.publish(clip) if clip else None,
                announcement=not self._is_linux,
            )
        except Exception as error:
            self._end(_explained(error))

    async def _run(self) -> None:
        self._api = api.APIClient(*self._address, client_info="voicecaller", noise_psk=self._key)
        try:
            async with asyncio.timeout(_CONNECTING_SECONDS):
                await self._api.connect(self._on_disconnected, login=True, log_errors=False)
                await self._identify()
            speaker = self._api.connected_address or self._address[0]
            async with serving_clips(speaker, self._player.supported_formats) as clips:
                self._clips: Clips = clips
                await self._open_microphone()
                await asyncio.Future()
        except Exception as error:
            self._end(_explained(error))
        finally:
            await self._api.disconnect(force=True)

    async def _identify(self) -> None:
        device, entities, _ = await self._api.device_info_and_list_entities()
        features = (await self._api.device_capabilities_compat(device)).voice_assistant
        players = [entity for entity in entities if isinstance(entity, api.MediaPlayerInfo)]
        if features.feature_flags & _NEEDED != _NEEDED or not players:
            raise RefusedError(
                "That ESPHome device cannot start a conversation, or has no media player. "
                "Update its firmware, or use another speaker."
            )
        self._player = players[0]
        self._is_linux = device.model == _LINUX_MODEL

    async def _open_microphone(self) -> None:
        self._api.subscribe_states(self._on_state)
        self._api.subscribe_voice_assistant(
            handle_start=self._on_start, handle_stop=self._on_stop, handle_audio=self._on_audio
        )
        self._announce(start_conversation=True)
        try:
            await asyncio.wait_for(self._sounding.wait(), _MICROPHONE_SECONDS)
        except TimeoutError:
            raise ConnectionError(
                "it will not open its microphone. Unmute it, and disable it in Home Assistant "
                "while you play: it serves one program at a time"
            ) from None

    def _announce(self, start_conversation: bool) -> None:
        """A moment's silence. What matters is what follows it, so its end is not waited for."""

        async def announce(url: str) -> None:
            with suppress(api.APIConnectionError):
                await self._api.send_voice_assistant_announcement_await_response(
                    url, _MICROPHONE_SECONDS, start_conversation=start_conversation
                )

        self._announcing = asyncio.create_task(announce(self._clips.publish(_SILENCE)))

    async def _on_start(self, *_: object) -> int:
        """The wake word and the button come here too."""
        if self._is_linux:
            # It plays turned down until a plain announcement ends, and streams on through one.
            self._announce(start_conversation=False)
        return 0  # In place of a UDP port: the sound is to come over this connection.

    async def _on_stop(self, is_aborted: bool) -> None:
        self._end(ConnectionError("its button or wake word closed the microphone"))

    async def _on_audio(self, sound: bytes, *other_channels: object) -> None:
        self._sounding.set()
        self._deliver(sound)

    def _on_state(self, state: api.EntityState) -> None:
        match state:
            case api.MediaPlayerEntityState(key=self._player.key, state=api.MediaPlayerState.IDLE):
                self._deliver(Signal.IDLE)

    async def _on_disconnected(self, is_expected: bool) -> None:
        self._end(ConnectionError("it hung up"))


def _explained(error: Exception) -> Exception:
    match error:
        case api.RequiresEncryptionAPIError():
            return RefusedError(f"The speaker needs its encryption key. {_FIND_THE_KEY}")
        case api.InvalidEncryptionKeyAPIError():
            return RefusedError(f"The speaker's encryption key is wrong. {_FIND_THE_KEY}")
        case api.EncryptionPlaintextAPIError():
            return RefusedError(f"The speaker has no encryption key. Unset {KEY_VARIABLE}.")
        case api.InvalidAuthAPIError():
            return RefusedError("The speaker wants a password. Give it an encryption key instead.")
        case api.ResolveAPIError():
            return ConnectionError("its name was not found. Check it, or give its IP address")
        case api.APIConnectionError() | TimeoutError():
            return ConnectionError("it is not answering. Check its address, and that it is on")
    return error
