"""The Discord client, and the parts that its cogs share."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.app.answers import Answers
from bot.app.tracking.directory import Directory
from bot.app.tracking.inbox import Inbox
from bot.app.tracking.members import Names
from bot.app.tracking.pacing import pace_gateway
from bot.app.tracking.receipts import NetworkError, Receipts
from bot.app.tracking.tracker import Tracker
from bot.core.clock import Clock, system_clock
from bot.core.settings import Settings
from bot.store.database import Database, open_database
from bot.workers import jobs
from bot.workers.pool import Worker
from bot.workers.query_runner import ANSWER_SECONDS, Desk

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    add_reactions=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
)
COGS = (
    *("errors", "tracking", "catch_up", "membership", "backfill", "boards", "words"),
    *("crosswords", "recap", "reminders", "privacy", "sheets", "admin"),
)
DUTY_SECONDS = 10.0
"""How often the clock is looked at for recaps, reminders and housekeeping."""


class Guesswork(commands.AutoShardedBot):
    def __init__(self, settings: Settings, database: Database, desk: Desk, answers: Answers, clock: Clock) -> None:
        sharding: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=settings.message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            chunk_guilds_at_startup=False,
            **sharding,
        )
        self.database, self.desk, self.answers, self.clock = database, desk, answers, clock
        self.owns = settings.owns
        self.directory = Directory(database)
        self.tracker = Tracker(Inbox(database, clock), self.directory, Names(database), settings.message_content)
        pace_gateway(self, self.tracker.inbox)
        self.receipts = Receipts(self.spawn, database)
        self.catching_up: set[int] = set()
        """The servers whose missed messages are being read."""
        self.duties: list[Callable[[], Awaitable[None]]] = []
        """What the cogs want done every few seconds."""
        self._tasks: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        for cog in COGS:
            await import_module(f"bot.app.cogs.{cog}").setup(self)
        await self.answers.load()
        self.spawn(self._repeat(self.answers.fill))
        for duty in self.duties:
            self.spawn(self._repeat(duty))
        if not self.shard_ids or 0 in self.shard_ids:
            await self._sync()
        await self.desk.ready()

    async def _sync(self) -> None:
        try:
            await self.tree.sync()
        except NetworkError as error:
            log.warning("Could not register the slash commands, so those from the last start stay: %s", error)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    def now(self) -> float:
        return self.clock().timestamp()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs `work` in the background until it ends or the bot closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)

    async def _repeat(self, duty: Callable[[], Awaitable[None]]) -> None:
        await self.wait_until_ready()
        while True:
            try:
                await duty()
            except Exception:
                log.exception("%s failed, and will be tried again", duty.__name__)
            await asyncio.sleep(DUTY_SECONDS)

    async def finish(self) -> None:
        """Stops the background work and writes what is waiting."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.tracker.inbox.close(seconds=5)


Interaction = discord.Interaction[Guesswork]


@asynccontextmanager
async def open_bot(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Guesswork]:
    """A bot that is ready to log in. Leaving closes everything it opened."""
    async with open_database(settings.database) as database, aiohttp.ClientSession(trust_env=True) as session:
        with Worker(ANSWER_SECONDS, jobs.warm_up) as worker:
            answers = Answers(database, session, settings.answers_url, clock)
            bot = Guesswork(settings, database, Desk(database, worker, clock), answers, clock)
            try:
                async with bot:
                    yield bot
            finally:
                await bot.finish()
