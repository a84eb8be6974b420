"""A fair queue: servers take turns, and within a server its members do."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class FairQueue:
    def __init__(self, at_once: int, per_server: int | None = None) -> None:
        self._free, self._per_server = at_once, per_server or at_once
        self._held: Counter[Hashable] = Counter()
        self._waiting: dict[Hashable, dict[Hashable, deque[asyncio.Future[None]]]] = {}

    @asynccontextmanager
    async def turn(self, server: Hashable, member: Hashable = None) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server, {}).setdefault(member, deque()).append(turn)
        self._deal()
        try:
            await turn
            yield
        finally:
            if turn.done() and not turn.cancelled():
                self._release(server, member)

    def _release(self, server: Hashable, member: Hashable) -> None:
        """Whoever has just had a turn goes behind those who came during it."""
        self._free += 1
        self._held -= Counter([server])
        if members := self._waiting.pop(server, None):
            self._waiting[server] = members
            if member in members:
                members[member] = members.pop(member)
        self._deal()

    def _deal(self) -> None:
        """Serves the first member of the first server that is below its share, and sends both to the back."""
        while self._free:
            for server in self._waiting:
                if self._held[server] < self._per_server:
                    break
            else:
                return
            members = self._waiting.pop(server)
            queue = members.pop(member := next(iter(members)))
            turn = queue.popleft()
            if queue:
                members[member] = queue
            if members:
                self._waiting[server] = members
            if not turn.cancelled():
                self._free -= 1
                self._held[server] += 1
                turn.set_result(None)
