"""A relay on this machine that stands for a home network: it can jitter, stall and drop."""

import asyncio
import contextlib
import random
import socket
import time
from urllib.parse import urlsplit

from voicecaller.background import LoopThread


class Wifi:
    """Reach `url`'s server by `self.url`. Each packet is up to `jitter` seconds late, in order."""

    def __init__(self, url, jitter=0.0):
        far = urlsplit(url)
        self._far, self._jitter, self._chance = (far.hostname, far.port), jitter, random.Random(0)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = far._replace(netloc="{}:{}".format(*self._listener.getsockname())).geturl()
        self._writers, self._is_up = set(), asyncio.Event()
        self._loop = LoopThread("wifi", self._run)

    def __enter__(self):
        self._is_up.set()
        self._loop.start()
        return self

    def __exit__(self, *_):
        self._loop.close()

    @contextlib.contextmanager
    def lost(self):
        """Nothing passes, and nothing is closed."""
        self._loop.soon(self._is_up.clear)
        yield
        self._loop.soon(self._is_up.set)

    def drop(self):
        self._loop.soon(lambda: [writer.transport.abort() for writer in self._writers])

    async def _run(self):
        server = await asyncio.start_server(self._relay, sock=self._listener)
        with contextlib.closing(server):
            await asyncio.Future()

    async def _relay(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError, asyncio.CancelledError):
            await self._is_up.wait()
            far_reader, far_writer = await asyncio.open_connection(*self._far)
            self._writers |= {writer, far_writer}
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        packets = asyncio.Queue()
        delivering = asyncio.create_task(self._deliver(packets, writer))
        with contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                packets.put_nowait((time.monotonic() + self._chance.uniform(0, self._jitter), data))
        packets.put_nowait(None)
        await delivering

    async def _deliver(self, packets, writer):
        with contextlib.closing(writer):
            while packet := await packets.get():
                await asyncio.sleep(packet[0] - time.monotonic())
                await self._is_up.wait()
                if not writer.is_closing():
                    writer.write(packet[1])
            await self._is_up.wait()
        self._writers.discard(writer)
