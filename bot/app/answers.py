"""Which word a puzzle had, and how the world did on it: each looked up once, and then kept in the database."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import date, timedelta

import aiohttp

from bot.core.clock import Clock
from bot.games.registry import WORDLE
from bot.reading.published import ALL_PLAYERS_SINCE, read_answer, read_summary
from bot.store import answers
from bot.store.database import Database, Unavailable

log = logging.getLogger(__name__)

TIMEOUT = 2.0
RETRY_SECONDS = 60.0
"""How long a failed look-up is not repeated."""
PACE = 0.25
"""Seconds between the look-ups of past puzzles."""
_MOST_BYTES = 50_000
_CALENDAR = WORDLE.calendar


class _LookUps:
    """One kind of look-up. Callers who want the same puzzle share a request, and a failure is logged, never raised."""

    def __init__(self, what: str, needed: Callable[[int], bool], fetch: Callable[[int], Awaitable[None]]) -> None:
        self._what, self._needed, self._fetch = what, needed, fetch
        self._failures: dict[int, tuple[float, int]] = {}
        """For each puzzle that failed: when it last did, and how often."""
        self._looking: dict[int, asyncio.Task[None]] = {}

    async def ensure(self, puzzle: int) -> None:
        if self._due(puzzle, patience=1):
            if puzzle not in self._looking:
                self._looking[puzzle] = asyncio.create_task(self._look_up(puzzle))
                self._looking[puzzle].add_done_callback(lambda _: self._looking.pop(puzzle))
            await asyncio.shield(self._looking[puzzle])

    async def fill(self, first: date, last: date) -> None:
        """Newest first, until one fails."""
        for puzzle in range(_CALENDAR.number_on(last) or 0, (_CALENDAR.number_on(first) or 0) - 1, -1):
            if self._due(puzzle, patience=60):
                await self.ensure(puzzle)
                if self._needed(puzzle):
                    return
                await asyncio.sleep(PACE)

    def _due(self, puzzle: int, patience: int) -> bool:
        """Each failure in a row doubles the wait, up to `patience` times the first."""
        failed_at, times = self._failures.get(puzzle, (0, 0))
        waited = not times or time.monotonic() - failed_at >= RETRY_SECONDS * min(2 ** (times - 1), patience)
        return waited and self._needed(puzzle)

    async def _look_up(self, puzzle: int) -> None:
        try:
            async with asyncio.timeout(TIMEOUT):
                await self._fetch(puzzle)
        except (aiohttp.ClientError, TimeoutError, ValueError, RecursionError, Unavailable) as error:
            # The error's own text could quote the address or the reply, and so the word.
            log.warning("Could not look up %s of Wordle %d (%s)", self._what, puzzle, type(error).__name__)
            self._failures[puzzle] = (time.monotonic(), self._failures.get(puzzle, (0, 0))[1] + 1)


class Answers:
    def __init__(
        self, database: Database, session: aiohttp.ClientSession, url: str, clock: Clock, world_url: str = ""
    ) -> None:
        self._database, self._session, self._clock = database, session, clock
        self._url, self._world_url = url, world_url if url else ""
        self._known: dict[int, str] = {}
        self._world_asked: set[int] = set()
        self._words = _LookUps("the word", self._needs_word, self._fetch_word)
        self._world = _LookUps("the world's results", self._needs_world, self._fetch_world)

    async def load(self) -> None:
        self._known = await answers.known(self._database)
        self._world_asked = await answers.world_asked(self._database)

    async def ensure(self, puzzle: int) -> bool:
        """Tries for the puzzle's word and, once it has ended, the world's results. Says whether the word is known."""
        await self._words.ensure(puzzle)
        await self._world.ensure(puzzle)
        return puzzle in self._known

    async def fill(self) -> None:
        """Fetches what is missing, from the live puzzles back to the first one played."""
        newest = _CALENDAR.newest_live(self._clock())
        recent = newest - timedelta(days=3)
        first = min(recent, await answers.earliest_played(self._database) or recent)
        await self._words.fill(first, newest)
        await self._world.fill(max(first, min(ALL_PLAYERS_SINCE, newest - timedelta(days=30))), newest)

    def _needs_word(self, puzzle: int) -> bool:
        # The endpoint also serves future answers, which can still change.
        newest = _CALENDAR.number_on(_CALENDAR.newest_live(self._clock())) or 0
        return bool(self._url) and puzzle not in self._known and 0 <= puzzle <= newest

    def _needs_world(self, puzzle: int) -> bool:
        # A summary is rewritten as games arrive, and its address holds the word.
        missing = bool(self._world_url) and puzzle in self._known and puzzle not in self._world_asked
        return missing and _CALENDAR.day_of(puzzle) < _CALENDAR.oldest_live(self._clock())

    async def _fetch_word(self, puzzle: int) -> None:
        word = read_answer(await self._get(self._url, puzzle), puzzle, _CALENDAR.day_of(puzzle))
        await answers.save(self._database, {puzzle: word})
        self._known[puzzle] = word

    async def _fetch_world(self, puzzle: int) -> None:
        body = await self._get(self._world_url.replace("{word}", self._known[puzzle]), puzzle)
        await answers.save_world(self._database, puzzle, read_summary(body))
        self._world_asked.add(puzzle)

    async def _get(self, url: str, puzzle: int) -> bytes:
        url, body = url.replace("{date}", _CALENDAR.day_of(puzzle).isoformat()), b""
        async with self._session.get(url, raise_for_status=True) as response:
            while len(body) < _MOST_BYTES and (part := await response.content.read(_MOST_BYTES)):
                body += part
        return body
