"""The real bot as a child process."""
# ruff: noqa: ASYNC109  (a wait that has a default limit cannot hang a test)

import asyncio
import contextlib
import os
import re
import signal
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
_SETTING = re.compile("^GUESSWORK_|_PROXY$", re.IGNORECASE)


class BotProcess:
    """`guesswork ARGS` in the database's folder, or `cwd`. In `env`, None unsets a variable. It can be restarted."""

    def __init__(self, discord, database, *, env=None, args=("run",), cwd=None, launcher="tests.loopback.launch"):
        self.launcher = launcher
        self.discord, self.args, self.cwd = discord, args, cwd or Path(database).parent
        self.env = {
            **{name: value for name, value in os.environ.items() if not _SETTING.search(name)},
            "PYTHONPATH": ROOT,
            "PYTHONUNBUFFERED": 1,
            "DISCORD_TOKEN": discord.token,
            "GUESSWORK_DATABASE": database,
            "GUESSWORK_ANSWERS_URL": discord.answers.url,
            "GUESSWORK_WORLD_URL": discord.answers.world_url,
            "GUESSWORK_WORKERS": 1,
            **(env or {}),
        }
        self._process = self._reader = None
        self._output = bytearray()
        self._group_ended = False

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        try:
            await self.stop()
        finally:
            self._end_group()
            await self._reader

    @property
    def pid(self):
        return self._process.pid

    @property
    def returncode(self):
        return self._process.returncode

    @property
    def output(self):
        """Standard output and standard error of every run so far."""
        return self._output.decode(errors="replace")

    async def start(self):
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self.launcher, self.discord.url, *self.args),
            env={name: str(value) for name, value in self.env.items() if value is not None},
            cwd=self.cwd,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self._group_ended = False
        self._reader = asyncio.create_task(self._read(self._process.stdout))
        return self

    async def ready(self, shards=None, timeout=60):
        """Wait until these shards (all by default) are connected; fail with the bot's output if it exits first."""
        online = self.discord.gateway.online
        await self.discord.until(lambda: self.returncode is not None or online(shards), timeout)
        if self.returncode is not None:
            raise AssertionError(f"The bot exited with {await self.wait()}:\n{self.output}")
        await self.discord.delivered()

    async def wait(self, timeout=60):
        """Wait for the bot to exit, end any worker that outlived it, and return the exit code."""
        await self.discord.until(lambda: self.returncode is not None, timeout)
        self._end_group()
        await self._reader
        await self.discord.delivered()
        return self.returncode

    async def stop(self, how=signal.SIGTERM, timeout=60):
        if self.returncode is None:
            self._process.send_signal(how)
        return await self.wait(timeout)

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def _read(self, stream):
        while chunk := await stream.read(1 << 16):
            self._output += chunk
            self.discord.stir()

    def _end_group(self):
        if not self._group_ended:
            self._group_ended = True
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
