"""A stand-in for Home Assistant Voice that speaks ESPHome's protocol, in a room with an echo."""

import asyncio
import base64
import contextlib
import io
import itertools
import socket
import time
from functools import partial

import aiohttp
import numpy as np
import soundfile
from aioesphomeapi import VoiceAssistantFeature, api_pb2
from aioesphomeapi.core import MESSAGE_TYPE_TO_PROTO
from cryptography.exceptions import InvalidTag
from google.protobuf import proto
from noise.connection import NoiseConnection

from voicecaller.audio.playlist import Playlist
from voicecaller.audio.resampling import resample
from voicecaller.background import LoopThread
from voicecaller.sound import HEARING_RATE, Clip

KEY = base64.b64encode(bytes(range(32))).decode()

_TYPES = {kind: number for number, kind in MESSAGE_TYPE_TO_PROTO.items()}
_FEATURES = sum(
    VoiceAssistantFeature[name]
    for name in ("VOICE_ASSISTANT", "API_AUDIO", "ANNOUNCE", "START_CONVERSATION")
)
_PLAYER = 7
_CHUNK = 512
_TURNED_DOWN = 0.1  # 20 dB.
_DELAYS = (0.2, 0.57, 0.33, 0.46)


class _Plain:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def greet(self):
        pass

    async def read(self):
        if await self._number():
            self.writer.write(b"\0\0\0")
            raise ConnectionError
        size, kind = await self._number(), await self._number()
        return MESSAGE_TYPE_TO_PROTO[kind].FromString(await self.reader.readexactly(size))

    def write(self, message):
        proto.serialize_length_prefixed(message, sized := io.BytesIO())
        split = len(sized.getvalue()) - message.ByteSize()
        size, body = sized.getvalue()[:split], sized.getvalue()[split:]
        self.writer.write(b"\0" + size + bytes([_TYPES[type(message)]]) + body)

    async def _number(self):
        (byte,) = await self.reader.readexactly(1)
        return byte if byte < 128 else byte - 128 + (await self._number() << 7)


class _Encrypted(_Plain):
    def __init__(self, reader, writer, key):
        super().__init__(reader, writer)
        self._noise = NoiseConnection.from_name(b"Noise_NNpsk0_25519_ChaChaPoly_SHA256")
        self._noise.set_as_responder()
        self._noise.set_psks(base64.b64decode(key))
        self._noise.set_prologue(b"NoiseAPIInit\0\0")
        self._noise.start_handshake()

    async def greet(self):
        await self._frame()
        self._put(b"\1kitchen\0")
        try:
            self._noise.read_message((await self._frame())[1:])
        except InvalidTag:
            self._put(b"\1Handshake MAC failure")
            raise ConnectionError from None
        self._put(b"\0" + self._noise.write_message())

    async def read(self):
        packet = self._noise.decrypt(await self._frame())
        return MESSAGE_TYPE_TO_PROTO[int.from_bytes(packet[:2])].FromString(packet[4:])

    def write(self, message):
        body = message.SerializeToString()
        header = _TYPES[type(message)].to_bytes(2) + len(body).to_bytes(2)
        self._put(self._noise.encrypt(header + body))

    async def _frame(self):
        header = await self.reader.readexactly(3)
        if header[0] != 1:
            self._put(b"\1Bad indicator byte")
            raise ConnectionError
        return await self.reader.readexactly(int.from_bytes(header[1:]))

    def _put(self, frame):
        self.writer.write(b"\1" + len(frame).to_bytes(2) + frame)


class _Pipeline:
    def __init__(self):
        self.samples = np.zeros(0, np.int16)

    def take(self):
        chunk, self.samples = self.samples[:_CHUNK], self.samples[_CHUNK:]
        return np.pad(chunk, (0, _CHUNK - len(chunk)))


class StandIn:
    """As the firmware does, it serves one subscriber, and plays media and announcements apart.

    The announcement that opens a conversation leaves the media turned down while that lasts.
    """

    def __init__(self, key=None, echo=0.5):
        self.is_in_use = False
        """By Home Assistant."""
        self.can_fetch = True
        self.urls, self.formats, self.pipeline_events = [], set(), []
        self._key, self._echo = key, echo
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.uri = "esphome://{}:{}".format(*self._listener.getsockname())
        self._voices, self._played = Playlist(), []
        self._media, self._announcements = _Pipeline(), _Pipeline()
        self._delays = itertools.cycle(_DELAYS)
        self._subscriber = None
        self._is_streaming = self._is_turned_down = False
        self._loop = LoopThread("stand-in", self._run)

    def __enter__(self):
        self._loop.start()
        return self

    def __exit__(self, *_):
        self._loop.close()

    def speak(self, clip):
        self._voices.add(0, resample(clip, HEARING_RATE).samples.tobytes())

    def played(self):
        return Clip(np.concatenate(self._played), HEARING_RATE)

    def press_button(self):
        def press():
            self._is_streaming = False
            self._subscriber.write(api_pb2.VoiceAssistantRequest(start=False))

        self._loop.soon(press)

    def restart(self):
        self._loop.soon(lambda: self._subscriber.writer.transport.abort())

    async def _run(self):
        hiss, began = np.random.default_rng(0), time.monotonic()
        async with await asyncio.start_server(self._serve, sock=self._listener):
            for chunk in itertools.count(1):
                was_playing = self._is_playing()
                media = self._media.take() * (_TURNED_DOWN if self._is_turned_down else 1)
                self._played.append((media + self._announcements.take()).astype(np.int16))
                voices = np.frombuffer(self._voices.take(_CHUNK)[0], np.int16)
                heard = self._echo * self._played[-1] + voices / 2 + hiss.normal(0, 10, _CHUNK)
                if self._is_streaming:
                    sound = heard.clip(-32768, 32767).astype("<i2").tobytes()
                    self._subscriber.write(api_pb2.VoiceAssistantAudio(data=sound))
                if self._subscriber and was_playing and not self._is_playing():
                    idle = api_pb2.MEDIA_PLAYER_STATE_IDLE
                    self._subscriber.write(
                        api_pb2.MediaPlayerStateResponse(key=_PLAYER, state=idle)
                    )
                await asyncio.sleep(began + chunk * _CHUNK / HEARING_RATE - time.monotonic())

    def _is_playing(self):
        return bool(self._media.samples.size or self._announcements.samples.size)

    async def _serve(self, reader, writer):
        client = _Encrypted(reader, writer, self._key) if self._key else _Plain(reader, writer)
        with (
            contextlib.closing(writer),
            contextlib.suppress(OSError, EOFError, asyncio.CancelledError),
        ):
            await client.greet()
            while True:
                for reply in await self._answer(client, await client.read()) or ():
                    client.write(reply)
        if self._subscriber is client:
            self._subscriber, self._is_streaming = None, False

    async def _answer(self, client, request):
        match request:
            case api_pb2.HelloRequest():
                return [api_pb2.HelloResponse(api_version_major=1, api_version_minor=13)]
            case api_pb2.PingRequest():
                return [api_pb2.PingResponse()]
            case api_pb2.DeviceInfoRequest():
                return [api_pb2.DeviceInfoResponse(voice_assistant_feature_flags=_FEATURES)]
            case api_pb2.ListEntitiesRequest():
                player = api_pb2.ListEntitiesMediaPlayerResponse(key=_PLAYER, name="Media Player")
                offer = partial(player.supported_formats.add, format="flac", sample_rate=48_000)
                offer(num_channels=2)
                offer(num_channels=1, purpose=api_pb2.MEDIA_PLAYER_FORMAT_PURPOSE_ANNOUNCEMENT)
                return [player, api_pb2.ListEntitiesDoneResponse()]
            case api_pb2.SubscribeVoiceAssistantRequest() if not self.is_in_use:
                self._subscriber = self._subscriber or client
            case api_pb2.VoiceAssistantAnnounceRequest() if client is self._subscriber:
                self._is_streaming, self._is_turned_down = False, request.start_conversation
                await self._fetch(request.media_id)
                start = [api_pb2.VoiceAssistantRequest(start=True)] * request.start_conversation
                return [api_pb2.VoiceAssistantAnnounceFinished(success=True), *start]
            case api_pb2.VoiceAssistantResponse() if client is self._subscriber:
                self._is_streaming = request.port == 0 and not request.error
            case api_pb2.VoiceAssistantEventResponse():
                self.pipeline_events.append(request.event_type)
            case api_pb2.MediaPlayerCommandRequest() if request.key == _PLAYER:
                await self._obey(request)
        return None

    async def _obey(self, command):
        pipeline = self._announcements if command.announcement else self._media
        pipeline.samples = pipeline.samples[:0]
        if command.has_media_url:
            delay = round(next(self._delays) * HEARING_RATE)
            pipeline.samples = np.pad(await self._fetch(command.media_url), (delay, 0))

    async def _fetch(self, url):
        self.urls.append(url)
        if not self.can_fetch:
            return np.zeros(0, np.int16)
        async with aiohttp.request("GET", url, raise_for_status=True) as response:
            with soundfile.SoundFile(io.BytesIO(await response.read())) as file:
                self.formats.add((file.format, file.samplerate, file.channels))
                clip = Clip(file.read(dtype="int16", always_2d=True)[:, 0], file.samplerate)
        return resample(clip, HEARING_RATE).samples
