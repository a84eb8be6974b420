"""A child process for work that would stall the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Self, TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def _begin() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


class Worker:
    """Runs one call at a time. A process that dies or overruns `timeout` seconds is replaced."""

    def __init__(self, timeout: float, warm_up: Callable[[], None] | None = None) -> None:
        self._timeout, self._warm_up = timeout, warm_up
        self._start()

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)
        others = set(multiprocessing.active_children())
        self._ready = self._pool.submit(self._warm_up or os.getpid)
        self._processes = set(multiprocessing.active_children()) - others

    def _stop(self) -> None:
        for process in self._processes:
            process.kill()
        self._pool.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    async def ready(self) -> None:
        with suppress(BrokenExecutor):
            await asyncio.wrap_future(self._ready)

    async def call(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """A call that the process dies under is made once more, so it must be safe to repeat."""
        try:
            return await self._attempt(function, *arguments)
        except BrokenExecutor:
            log.warning("The worker process died, and was replaced")
            return await self._attempt(function, *arguments)

    async def _attempt(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        pool = self._pool
        try:
            return await asyncio.wait_for(asyncio.wrap_future(pool.submit(function, *arguments)), self._timeout)
        except (BrokenExecutor, TimeoutError):
            if pool is self._pool:
                self._stop()
                self._start()
            raise
