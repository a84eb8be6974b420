"""The one way a message's claims reach the store: in batches, so that a burst shares its commits."""

import asyncio
from collections import deque
from collections.abc import Sequence

import stamina

from bot.core.clock import Clock
from bot.store import messages
from bot.store.database import Database, Unavailable
from bot.store.events import Event, Outcome

BATCH = 500

_Parcel = tuple[Sequence[Event], asyncio.Future[list[Outcome]]]


class Inbox:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._waiting: deque[_Parcel] = deque()
        self._writer: asyncio.Task[None] | None = None
        self.recorded: set[int] = set()
        """The servers with new results, until the recap's scheduler empties it."""

    @property
    def behind(self) -> bool:
        return len(self._waiting) > BATCH // 2

    async def put(self, events: Sequence[Event]) -> list[Outcome]:
        """Returns once the events are on disk. While the database is locked or full they wait here."""
        if not events:
            return []
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((events, done))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        return await done

    async def close(self, seconds: float) -> None:
        """What cannot be written in time was never acknowledged, and the next start's catch-up reads it again."""
        if self._writer:
            await asyncio.wait([self._writer], timeout=seconds)
            self._writer.cancel()
            await asyncio.wait([self._writer])

    async def _write_all(self) -> None:
        while self._waiting:
            parcels, size = [], 0
            while self._waiting and size < BATCH:
                parcels.append(self._waiting.popleft())
                size += len(parcels[-1][0])
            await self._write(parcels)

    async def _write(self, parcels: list[_Parcel]) -> None:
        try:
            outcomes = iter(await self._commit([event for events, _ in parcels for event in events]))
        except Exception as error:
            # One event that cannot be stored must not take the others with it.
            for parcel in parcels:
                if len(parcels) > 1:
                    await self._write([parcel])
                elif not parcel[1].done():
                    parcel[1].set_exception(error)
            return
        for events, done in parcels:
            own = [next(outcomes) for _ in events]
            if Outcome.RECORDED in own:
                self.recorded.add(events[0].server)
            if not done.done():
                done.set_result(own)

    async def _commit(self, events: list[Event]) -> list[Outcome]:
        waits = {"wait_initial": 0.25, "wait_max": 15.0, "wait_jitter": 0.25}
        async for attempt in stamina.retry_context(
            Unavailable, attempts=None, timeout=None, name="Writing results", **waits
        ):
            with attempt:
                outcomes = await messages.apply(self._database, events, self._clock().timestamp())
        return outcomes
