"""Posting each server's daily recap exactly once."""

import asyncio
import logging
import re
from datetime import UTC, datetime, timedelta

import discord

from bot.app.client import Guesswork
from bot.app.cogs.sending import files
from bot.app.tracking.history import may_read
from bot.app.tracking.receipts import may_write
from bot.core.clock import last_struck
from bot.replies.questions import Recap
from bot.store import servers
from bot.store.servers import Server

log = logging.getLogger(__name__)

_FILE_NAME = re.compile(r"recap-(\d+)\.png")
_NONCE_SECONDS = 120
"""How long Discord can be relied on to drop a second message with the same nonce."""
_AT_ONCE = 8
_PATIENCE = timedelta(hours=4)
"""How long a recap waits for the official app's, without which it would name the wrong winners."""


def due(server: Server, now: datetime) -> int:
    """The latest puzzle whose recap time has come."""
    return last_struck(now, server.zone, server.recap_minute) - 1


def may_post(channel: discord.TextChannel) -> bool:
    return may_write(channel) and channel.permissions_for(channel.guild.me).attach_files


class Recaps:
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._unplayed: dict[int, tuple[int, int, bool]] = {}
        """By server: the puzzle last found to have no recap, the inbox's revision then, and whether it waited."""
        self._warned: dict[int, int] = {}

    async def post_recaps(self) -> None:
        now = self.bot.clock()
        waiting = [s for s in await servers.with_recaps(self.bot.database) if s.recap_done < due(s, now)]
        await asyncio.gather(*(self._attempt(server, due(server, now)) for server in waiting))

    async def _attempt(self, server: Server, puzzle: int) -> None:
        guild = self.bot.get_guild(server.id)
        if not guild or guild.unavailable or server.id in self.bot.catching_up:
            return
        channel = guild.get_channel(server.recap_channel or 0)
        if not isinstance(channel, discord.TextChannel) or not may_post(channel):
            if self._warned.get(server.id) != puzzle:
                self._warned[server.id] = puzzle
                log.warning("Server %d's recap channel is gone, or the bot may not post pictures there", server.id)
            return
        try:
            async with self._slots:
                await self._post(server, channel, puzzle)
        except Exception:
            log.exception("Server %d's recap failed, and will be tried again", server.id)

    async def _post(self, server: Server, channel: discord.TextChannel, puzzle: int) -> None:
        bot, done = self.bot, server.recap_done
        if server.recap_begun is not None:
            done = max(done, await self._already_posted(server, channel, server.recap_begun))
            await servers.finish_recap(bot.database, server.id, done)
        # The official app reports a day only once someone opens the next, so an empty day is looked at again.
        patient = due(server, bot.clock() - _PATIENCE) < puzzle
        state = (puzzle, bot.tracker.inbox.revision[server.id], patient)
        if done >= puzzle or self._unplayed.get(server.id) == state:
            return
        await asyncio.gather(bot.answers.ensure(puzzle), bot.answers.ensure(puzzle + 1))
        reply = await bot.desk.ask(server.id, None, Recap(puzzle, done, patient))
        if not reply.text:
            self._unplayed[server.id] = state
            return
        await servers.begin_recap(bot.database, server.id, bot.now())
        await channel.send(reply.text, files=files(reply, f"recap-{puzzle}.png"), nonce=f"{server.id:x}-{puzzle}")
        await servers.finish_recap(bot.database, server.id, puzzle)

    async def _already_posted(self, server: Server, channel: discord.TextChannel, begun: float) -> int:
        """The puzzle of a recap that was sent but not recorded, or 0."""
        moment = datetime.fromtimestamp(begun, UTC)
        if not may_read(channel):
            # With no way to look, a missing recap is better than a second one.
            return 0 if self.bot.now() - begun < _NONCE_SECONDS else due(server, moment)
        margin, posted = timedelta(minutes=10), 0
        async for message in channel.history(limit=None, after=moment - margin, before=moment + margin):
            for attachment in message.attachments if message.author == self.bot.user else ():
                if match := _FILE_NAME.fullmatch(attachment.filename):
                    posted = int(match[1])
        return posted


async def setup(bot: Guesswork) -> None:
    bot.duties.append(Recaps(bot).post_recaps)
