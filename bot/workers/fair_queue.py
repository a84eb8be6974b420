"""A fair queue: servers take turns, and within a server its members do."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turns:
    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._waiting: dict[int | None, dict[int | None, deque[asyncio.Future[None]]]] = {}

    @asynccontextmanager
    async def take(self, server: int | None, member: int | None) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server, {}).setdefault(member, deque()).append(turn)
        self._deal()
        try:
            await turn
            yield
        finally:
            if turn.done() and not turn.cancelled():
                self._free += 1
                self._deal()

    def _deal(self) -> None:
        """Serves the first member of the first server, and sends both to the back."""
        while self._free and self._waiting:
            members = self._waiting.pop(server := next(iter(self._waiting)))
            queue = members.pop(member := next(iter(members)))
            turn = queue.popleft()
            if queue:
                members[member] = queue
            if members:
                self._waiting[server] = members
            if not turn.cancelled():
                self._free -= 1
                turn.set_result(None)
