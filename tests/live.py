"""The real bot in this process, against the loopback Discord, on a clock that the test moves."""

import asyncio
import atexit
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from datetime import timedelta
from functools import cache
from math import isnan
from unittest.mock import patch

import stamina

from bot.app.client import open_bot
from bot.core.settings import Settings
from bot.games.registry import GAMES
from bot.results.group import Group
from bot.store.snapshot import open_snapshot
from bot.workers.process import Worker
from tests.groups import NOW
from tests.loopback import loopback_only, point_discord_py_at

PNG = b"\x89PNG"


class Clock:
    def __init__(self, now=NOW):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **by):
        self.now += timedelta(**by)

    def ago(self, **by):
        return self.now - timedelta(**by)


def share(puzzle, score, grid=None, hard=False):
    """A share as NYT writes it, made without the product's own code."""
    rows = grid.split("/") if grid else [*["Y...."] * (score - 1), "GGGGG"][:6]
    squares = "\n".join(rows).translate({ord("."): "⬛", ord("Y"): "🟨", ord("G"): "🟩"})
    return f"Wordle {puzzle:,} {'X' if score == 7 else score}/6{'*' * hard}\n\n{squares}"


def query(database, sql, *values):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql, values).fetchall()


_backing_off = {}
"""Each task that is waiting to try again, and which wait that is."""


@contextmanager
def _note_wait(retry):
    _backing_off[task := asyncio.current_task()] = retry
    try:
        yield
    finally:
        _backing_off.pop(task, None)


class Live:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot

    async def settle(self):
        """Waits until the bot has dealt with everything that has happened, except what waits to be tried again."""

        def idle():
            busy = any(task.get_name().startswith("discord.py: on_") for task in asyncio.all_tasks())
            busy |= any(not task.done() for task in self.bot._connection._ready_tasks.values())
            return (
                self.bot.is_ready() and not busy and not self.bot.catching_up and self.bot._tasks <= _backing_off.keys()
            )

        await self.discord.delivered()
        await self.discord.until(idle)

    async def tick(self):
        """Does once what the running bot does every few seconds, and lets each failure be tried again."""
        await self.settle()
        waits = dict(_backing_off)
        await self.discord.until(lambda: all(t.done() or _backing_off.get(t) is not waits[t] for t in waits))
        await self.settle()
        for duty in self.bot.duties:
            await duty()
        await self.settle()

    async def results(self, guild, game="wordle"):
        """The results that count, as (username or bare name, puzzle, series, score or None). See `Results.puzzle`."""
        await self.settle()
        with open_snapshot(self.bot.database.path, guild.id) as snapshot:
            group, game = Group(snapshot, self.bot.clock()), GAMES[game]
            rows, names = group.results(game), [player.username or player.name for player in group.players]
            puzzles, series = (rows.number, group.series) if game.has_series else (rows.puzzle, [""])
        return [
            (names[player], int(puzzle), series[paper], None if isnan(score) else float(score))
            for player, puzzle, paper, score in zip(rows.player, puzzles, rows.series, rows.score, strict=True)
        ]

    async def scores(self, guild):
        """Wordle scores by name and puzzle, with 7 for a failure."""
        return {(name, puzzle): score or 7 for name, puzzle, _, score in await self.results(guild)}

    async def unsolved(self, guild):
        return sorted((name, series, score) for name, _, series, score in await self.results(guild, "crossword"))


@cache
def _kept_worker(number):
    worker = Worker(warm=True)
    atexit.register(worker.stop)
    return worker


@asynccontextmanager
async def _kept_workers(count):
    """Workers hold nothing between questions, and take longer to start than most tests do to run."""
    yield [_kept_worker(number) for number in range(count)]


@asynccontextmanager
async def running(discord, database, **settings):
    async def wait_for_tick(duty):
        pass

    loopback_only()
    point_discord_py_at(discord.url)
    usual = {"answers_url": discord.answers.url, "world_url": discord.answers.world_url, "workers": 1}
    settings = Settings(_env_file=None, database=database, **(usual | settings))
    async with AsyncExitStack() as stack:
        stamina.instrumentation.set_on_retry_hooks([_note_wait])
        stack.callback(stamina.instrumentation.set_on_retry_hooks, None)
        stack.enter_context(patch.multiple("bot.app.retries", FIRST_WAIT=0.03, LONGEST_WAIT=1))
        stack.enter_context(patch("bot.app.cogs.sweep.PAUSE", 0))
        with patch("bot.app.client.open_workers", _kept_workers):
            bot = await stack.enter_async_context(open_bot(settings, discord.clock))
        bot._repeat = wait_for_tick
        await bot.login(discord.token)
        connection = asyncio.create_task(bot.connect())
        try:
            await discord.ready(settings.shard_ids)
            live = Live(discord, bot)
            await live.settle()
            yield live
        finally:
            connection.cancel()
            await asyncio.wait([connection])
