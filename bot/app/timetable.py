"""Work that is due at a time on the wall clock, which may leap ahead and come back."""

import asyncio
import heapq
import logging
import math
from collections.abc import Awaitable, Callable
from datetime import datetime, time, timedelta, tzinfo

from bot.app.client import Guesswork
from bot.app.retries import attempts
from bot.core.clock import DAY, last_struck

log = logging.getLogger(__name__)

_LEAP = 90 * DAY
_AFTER_A_FAULT = 3600


def next_strike(now: datetime, zone: tzinfo, minute: int) -> float:
    """When `last_struck` may next change. Around a change of the clocks this can be early, but never late."""
    local = datetime.combine(last_struck(now, zone, minute) + timedelta(days=1), time(*divmod(minute, 60)), zone)
    return max(now.timestamp() + 1, min(local.timestamp(), local.replace(fold=1).timestamp()))


class Interval:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.last: float | None = None

    def due(self, now: float) -> bool:
        """True also when the clock has gone back. A leap of months is believed only once it has lasted."""
        gap = self._seconds if self.last is None else now - self.last
        if 0 <= gap < self._seconds:
            return False
        self.last = now
        return gap < _LEAP


class Timetable:
    """Calls `attend(server)`, which does what is due and returns when to call it again, or infinity.

    A server costs nothing until then. Each has one call at a time, and its failures hold up no other.
    """

    def __init__(self, bot: Guesswork, what: str, attend: Callable[[int], Awaitable[float]]) -> None:
        self._bot, self._what, self._attend = bot, what, attend
        self._times: dict[int, float] = {}
        self._heap: list[tuple[float, int]] = []
        self._busy: set[int] = set()
        self._ticks = Interval(0)

    def wake(self, server: int, at: float = 0) -> None:
        if at < self._times.get(server, math.inf):
            self._times[server] = at
            heapq.heappush(self._heap, (at, server))

    async def tick(self) -> None:
        now = self._bot.now()
        if now < (self._ticks.last or 0) - 60:
            for server in self._times:
                self.wake(server)
        believed = self._ticks.due(now)
        while believed and self._heap and self._heap[0][0] <= now:
            at, server = heapq.heappop(self._heap)
            if self._times.get(server) == at and server not in self._busy:
                del self._times[server]
                self._busy.add(server)
                self._bot.spawn(self._run(server))
                await asyncio.sleep(0)

    async def _run(self, server: int) -> None:
        try:
            async for attempt in attempts(f"Server {server}'s {self._what}"):
                with attempt:
                    at = await self._attend(server)
        except Exception:
            log.exception("Server %d's %s failed, and will be tried again in an hour", server, self._what)
            at = self._bot.now() + _AFTER_A_FAULT
        self._busy.discard(server)
        self.wake(server, min(at, self._times.pop(server, math.inf)))
