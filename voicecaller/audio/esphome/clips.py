"""The web server from which the speaker fetches what it is to play."""

import io
import logging
import secrets
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import numpy as np
import soundfile
from aioesphomeapi import MediaPlayerFormatPurpose, MediaPlayerSupportedFormat
from aiohttp import web

from voicecaller.audio.resampling import resample
from voicecaller.sound import Clip

_KEPT_CLIPS = 4
_NAME_BYTES = 16
_RATES = range(8_000, 96_001)
_CLOSING_SECONDS = 0.1

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # A stray request must not print a traceback.


class Clips:
    """Holds the last few in memory, each under a random name, and serves nothing else."""

    def __init__(self, origin: str, formats: Sequence[MediaPlayerSupportedFormat]) -> None:
        self.origin = origin
        self.was_fetched = False
        """Whether the speaker has ever reached this server."""
        flacs = {f.purpose: f for f in formats if f.format == "flac"}
        for_media = flacs.get(MediaPlayerFormatPurpose.DEFAULT)
        self._flac = flacs.get(MediaPlayerFormatPurpose.ANNOUNCEMENT, for_media)
        self._kind = "flac" if self._flac else "wav"
        self._files: dict[str, bytes] = {}

    def publish(self, clip: Clip) -> str:
        """Its URL."""
        name = f"{secrets.token_urlsafe(_NAME_BYTES)}.{self._kind}"
        self._files[name] = self._encoded(clip)
        if len(self._files) > _KEPT_CLIPS:
            del self._files[next(iter(self._files))]
        return f"{self.origin}/{name}"

    async def respond(self, request: web.BaseRequest) -> web.Response:
        file = self._files.get(request.path.removeprefix("/"))
        if file is None or request.method not in ("GET", "HEAD"):
            return web.Response(status=404)
        self.was_fetched = True
        return web.Response(body=file, content_type=f"audio/{self._kind}")

    def _encoded(self, clip: Clip) -> bytes:
        """Home Assistant Voice names the form that it wants. linux-voice-assistant takes any."""
        if self._flac and self._flac.sample_rate in _RATES:
            clip = resample(clip, self._flac.sample_rate)
        channels = 2 if self._flac and self._flac.num_channels == 2 else 1
        samples = np.repeat(clip.samples[:, None], channels, axis=1)
        soundfile.write(file := io.BytesIO(), samples, clip.rate, "PCM_16", format=self._kind)
        return file.getvalue()


@asynccontextmanager
async def serving_clips(
    speaker: str, formats: Sequence[MediaPlayerSupportedFormat]
) -> AsyncIterator[Clips]:
    """On a free port of the one address by which this machine reaches the speaker's."""
    family = socket.AF_INET6 if ":" in speaker else socket.AF_INET
    with socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((speaker, 1))  # This sends nothing: it only chooses the route.
        host, _, *scope = probe.getsockname()
    with socket.create_server((host, 0, *scope), family=family) as listener:
        written = f"[{host}]" if ":" in host else host
        clips = Clips(f"http://{written}:{listener.getsockname()[1]}", formats)
        server = web.Server(clips.respond, logger=_log, access_log=None, lingering_time=0)
        runner = web.ServerRunner(server, shutdown_timeout=_CLOSING_SECONDS)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield clips
        finally:
            await runner.cleanup()
