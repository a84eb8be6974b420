"""Where questions are answered and other work is done: in fair turns, off the event loop.

A job is named as `package.module:function`, so that this process need not import it. Its arguments and result are
pickled, and must hold nothing of numpy's. It is run again if its process dies.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from bot.core.clock import Clock
from bot.replies.questions import Question
from bot.workers.fair_queue import FairQueue
from bot.workers.jobs import Answer
from bot.workers.process import Worker

QUICK_SECONDS = 60
LONG_SECONDS = 300


@asynccontextmanager
async def open_workers(count: int, warm: bool = True) -> AsyncIterator[list[Worker]]:
    workers = [Worker(warm) for _ in range(count)]
    try:
        yield workers
    finally:
        await asyncio.gather(*(asyncio.to_thread(worker.stop) for worker in workers))


class Pool:
    def __init__(self, workers: Sequence[Worker], database: Path, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._idle = list(workers)
        """The last is taken first, so that the others are not even started until they are needed."""
        self.size = len(workers)
        self._turns = FairQueue(self.size, per_server=max(1, self.size - 1))
        # Background work enters the queue above only as fast as it is done, so a command never finds a line of it.
        self._background = FairQueue(self.size, per_server=1)
        self._long = FairQueue(1)

    async def ready(self) -> None:
        await asyncio.gather(*(worker.call(QUICK_SECONDS, "os:getpid") for worker in self._idle[-2:]))

    async def ask(self, server: int | None, member: int | None, question: Question) -> Answer:
        return await self.with_group(server, member, "bot.workers.jobs:answer", question)

    async def with_group(self, server: int | None, member: int | None, job: str, *arguments: Any) -> Any:
        """A quick job whose first argument is the server's `Group`."""
        where = self._database, server, self._clock()
        return await self.quick(server, member, "bot.workers.jobs:with_group", job, *where, *arguments)

    async def quick(self, server: int | None, member: int | None, job: str, *arguments: Any) -> Any:
        """Runs a job in a warm worker. With no `member` waiting for it, it gives way to commands."""
        if member is not None:
            return await self._run(server, member, job, arguments)
        async with self._background.turn(server):
            return await self._run(server, member, job, arguments)

    async def _run(self, server: int | None, member: int | None, job: str, arguments: Sequence[Any]) -> Any:
        async with self._turns.turn(server, member):
            worker = self._idle.pop()
            try:
                if self._idle:
                    self._idle[-1].start()
                return await worker.call(QUICK_SECONDS, job, *arguments)
            finally:
                self._idle.append(worker)

    @asynccontextmanager
    async def own_process(self, server: int, member: int) -> AsyncIterator[Callable[..., Awaitable[Any]]]:
        """Waits for a turn, and gives `run(job, *arguments)` for long jobs, whose process delays no question and gives
        its memory back. Fetch a large input inside the block, so that a queue of them holds none."""
        async with self._long.turn(server, member), open_workers(1, warm=False) as [worker]:
            yield lambda job, *arguments: worker.call(LONG_SECONDS, job, *arguments)
