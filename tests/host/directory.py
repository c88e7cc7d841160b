"""A Valkey or Redis of the tests' own, on loopback."""

import asyncio
import socket
import subprocess
from contextlib import closing, suppress

import redis

from tests.waiting import until


class RedisServer:
    def __init__(self, program, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"redis://127.0.0.1:{port}"
        self._command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self._folder = folder

    async def start(self):
        self.process = await asyncio.to_thread(
            subprocess.Popen, self._command, cwd=self._folder, stdout=subprocess.DEVNULL
        )
        await until(lambda: self.keys() is not None)

    def keys(self):
        with suppress(redis.ConnectionError), closing(redis.Redis.from_url(self.url)) as client:
            return client.keys()
        return None

    def kill(self):
        self.process.kill()
        self.process.wait()
