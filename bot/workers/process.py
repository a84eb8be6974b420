"""One child process, for work that would stall the event loop."""

import asyncio
import multiprocessing
from concurrent.futures import BrokenExecutor
from typing import Any

import stamina
from pebble import ProcessExpired, ProcessPool

from bot.workers import jobs


class Worker:
    """Pebble replaces a process that dies or overruns. Each has a Pebble pool to itself, so that it can be chosen."""

    def __init__(self, warm: bool) -> None:
        self._warm = warm
        self._pool: ProcessPool | None = None

    def start(self) -> ProcessPool:
        # Pebble gives up a pool whose process is killed while idle.
        if not (self._pool and self._pool.active):
            self.stop()
            context: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=jobs.begin, initargs=[self._warm], context=context)
            self._pool.schedule(int)
        return self._pool

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()
            pool.join()

    @stamina.retry(on=(ProcessExpired, BrokenExecutor), attempts=2, timeout=None, wait_jitter=0.1)
    async def call(self, seconds: float, job: str, *arguments: Any) -> Any:
        """A call that the process dies under is made once more, so it must be safe to repeat."""
        future = self.start().schedule(jobs.call, [job, *arguments], timeout=seconds)
        # Pebble would end the process of a call that is cancelled.
        return await asyncio.shield(asyncio.wrap_future(future))
