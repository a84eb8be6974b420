"""The real bot in this process, against the loopback Discord, on a clock that the test moves."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta

from bot import transfers
from bot.app.client import open_bot
from bot.core.settings import Settings
from bot.games.wordle.puzzles import score_text
from tests.groups import NOW
from tests.loopback import point_discord_py_at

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
    return f"Wordle {puzzle:,} {score_text(score)}/6{'*' * hard}\n\n{squares}"


def query(database, sql, *values):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql, values).fetchall()


class Live:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot

    async def settle(self):
        """Waits until the bot has dealt with everything that has happened."""

        def idle():
            busy = any(task.get_name().startswith("discord.py: on_") for task in asyncio.all_tasks())
            busy |= any(not task.done() for task in self.bot._connection._ready_tasks.values())
            return self.bot.is_ready() and not busy and not self.bot.catching_up and not self.bot._tasks

        await self.discord.delivered()
        await self.discord.until(idle)

    async def tick(self):
        """Does once what the running bot does every few seconds."""
        await self.settle()
        for duty in self.bot.duties:
            await duty()
        await self.settle()

    async def sheet(self, guild):
        await self.settle()
        return await transfers.export(self.bot.database.path, guild.id, None, self.bot.clock())

    async def scores(self, guild):
        """The results that count, by username (or bare name) and puzzle."""
        wordles = (await self.sheet(guild)).wordles
        return {(player.username or player.name, claim.puzzle): claim.score for player, claim in wordles}

    async def unsolved(self, guild):
        crosswords = (await self.sheet(guild)).crosswords
        return sorted((player.username, claim.series, claim.unsolved) for player, claim in crosswords)


@asynccontextmanager
async def running(discord, database, **settings):
    async def wait_for_tick(duty):
        pass

    point_discord_py_at(discord.url)
    settings = Settings(_env_file=None, database=database, answers_url=discord.answers.url, **settings)
    async with open_bot(settings, discord.clock) as bot:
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
