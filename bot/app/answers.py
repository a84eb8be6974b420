"""Which word a puzzle had: looked up once, and then kept in the database."""

import asyncio
import json
import logging
import re
import time

import aiohttp

from bot.core.clock import Clock
from bot.games.wordle.puzzles import date_of, newest_live
from bot.store import answers
from bot.store.database import Database, Unavailable

log = logging.getLogger(__name__)

TIMEOUT = 2.0
RETRY_SECONDS = 60.0
"""How long a failed look-up is not repeated."""
PACE = 0.25
"""Seconds between the look-ups of past puzzles."""
_MOST_BYTES = 10_000


class Answers:
    def __init__(self, database: Database, session: aiohttp.ClientSession, url: str, clock: Clock) -> None:
        self._database, self._session, self._url, self._clock = database, session, url, clock
        self._known: set[int] = set()
        self._failures: dict[int, tuple[float, int]] = {}
        """For each puzzle that failed: when it may be tried again, and how often it has failed."""
        self._looking: dict[int, asyncio.Task[bool]] = {}

    async def load(self) -> None:
        self._known = await answers.known(self._database)

    async def ensure(self, puzzle: int) -> bool:
        """Has the puzzle's word cached if it can be had in time. A failure is logged, never raised."""
        if not self._wanted(puzzle, patience=1):
            return puzzle in self._known
        if puzzle not in self._looking:
            self._looking[puzzle] = asyncio.create_task(self._look_up(puzzle))
            self._looking[puzzle].add_done_callback(lambda _: self._looking.pop(puzzle))
        return await asyncio.shield(self._looking[puzzle])

    async def fill(self) -> None:
        """Fetches the live puzzles' words and then, newest first, those back to the first one played."""
        newest = newest_live(self._clock())
        earliest = await answers.earliest_played(self._database)
        for puzzle in range(newest, min(newest - 3, newest if earliest is None else earliest) - 1, -1):
            if self._wanted(puzzle, patience=60):
                if not await self.ensure(puzzle):
                    return
                await asyncio.sleep(PACE)

    def _wanted(self, puzzle: int, patience: int) -> bool:
        """Each failure in a row doubles the wait, up to `patience` times the first."""
        # The endpoint also serves future answers, which can still change.
        if not self._url or puzzle in self._known or not 0 <= puzzle <= newest_live(self._clock()):
            return False
        failed_at, times = self._failures.get(puzzle, (0, 0))
        return not times or time.monotonic() - failed_at >= RETRY_SECONDS * min(2 ** (times - 1), patience)

    async def _look_up(self, puzzle: int) -> bool:
        try:
            async with asyncio.timeout(TIMEOUT):
                await answers.save(self._database, {puzzle: await self._fetch(puzzle)})
        except (aiohttp.ClientError, TimeoutError, ValueError, RecursionError, Unavailable) as error:
            # The error's own text could quote the reply, and so the word.
            log.warning("Could not look up the word of Wordle %d (%s)", puzzle, type(error).__name__)
            self._failures[puzzle] = (time.monotonic(), self._failures.get(puzzle, (0, 0))[1] + 1)
            return False
        self._known.add(puzzle)
        return True

    async def _fetch(self, puzzle: int) -> str:
        day = date_of(puzzle).isoformat()
        body = b""
        async with self._session.get(self._url.replace("{date}", day), raise_for_status=True) as response:
            while len(body) < _MOST_BYTES and (part := await response.content.read(_MOST_BYTES)):
                body += part
        match json.loads(body):
            case {"solution": str(word), **rest} if (
                re.fullmatch("[A-Za-z]{5}", word)
                and rest.get("print_date", day) == day
                and rest.get("days_since_launch", puzzle) == puzzle
            ):
                return word.lower()
        raise ValueError("not this puzzle's answer")
