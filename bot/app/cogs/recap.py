"""Posting each server's daily recap exactly once."""

import asyncio
import logging
import math
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial

import discord
from discord.ext import commands

from bot.app.client import Guesswork
from bot.app.cogs.components import view_of
from bot.app.cogs.sending import files, items_of, or_text_alone
from bot.app.posting import digest, was_posted
from bot.app.retries import can_pass
from bot.app.timetable import Timetable, next_strike
from bot.app.tracking.receipts import may_write
from bot.core.clock import last_struck
from bot.games.wordle.puzzles import puzzle_on
from bot.replies.questions.contests import Recap
from bot.replies.reply import Reply
from bot.store import servers
from bot.store.servers import Server
from bot.workers.fair_queue import FairQueue

log = logging.getLogger(__name__)

_AT_ONCE = 32
_PATIENCE = timedelta(hours=4)
"""How long a recap waits for the official app's, without which it would name the wrong winners."""


def due(server: Server, now: datetime) -> date:
    """The latest day whose recap time has come."""
    return last_struck(now, server.zone, server.recap_minute) - timedelta(days=1)


def may_post(channel: discord.TextChannel) -> bool:
    return may_write(channel) and channel.permissions_for(channel.guild.me).attach_files


async def configure(bot: Guesswork, server: Server) -> None:
    """Saves a server's settings. A recap that is switched on begins with the next one due."""
    if server.recap_channel and not (await servers.get(bot.database, server.id)).recap_channel:
        server = replace(server, recap_done=due(server, bot.clock()).toordinal())
    await servers.configure(bot.database, server)
    bot.directory.forget(server.id)
    bot.dispatch("server_changed", server.id)


class Recaps(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._turns = FairQueue(_AT_ONCE)
        self._timetable = Timetable(bot, "recap", self._attend)
        self._awaiting_results: set[int] = set()
        self._warned: dict[int, date] = {}
        bot.duties.append(self.post_recaps)

    @commands.Cog.listener()
    async def on_server_changed(self, server: int) -> None:
        self._timetable.wake(server)

    async def post_recaps(self) -> None:
        recorded = self.bot.tracker.inbox.recorded
        for server in recorded & self._awaiting_results:
            self._timetable.wake(server)
        recorded.clear()
        await self._timetable.tick()

    async def _attend(self, server_id: int) -> float:
        async with self._turns.turn(server_id):
            self._awaiting_results.discard(server_id)
            server, now = await servers.get(self.bot.database, server_id), self.bot.clock()
            if not server.recap_channel or not (guild := self.bot.current_guild(server_id)):
                return math.inf
            day, again = due(server, now), next_strike(now, server.zone, server.recap_minute)
            channel = guild.get_channel(server.recap_channel)
            if server.recap_done > day.toordinal() + 2:
                # The clock was wrong when that was written.
                await servers.finish_recap(self.bot.database, server.id, day.toordinal())
            if server.recap_done >= day.toordinal():
                return again
            if not isinstance(channel, discord.TextChannel) or not may_write(channel):
                self._warn(server, day, "its channel is gone, or the bot may not write there")
                return again
            try:
                return min(again, await self._post(server, channel, day, now))
            except discord.HTTPException as error:
                if can_pass(error):
                    raise
                self._warn(server, day, error)
                return again

    def _warn(self, server: Server, day: date, reason: object) -> None:
        if self._warned.get(server.id) != day:
            self._warned[server.id] = day
            log.warning("Server %d's recap cannot be posted: %s", server.id, reason)

    async def _post(self, server: Server, channel: discord.TextChannel, day: date, now: datetime) -> float:
        """Returns when to look again if there is nothing to post yet."""
        bot = self.bot
        after, sent = await self._progress(server, channel, day)
        patient = not sent and due(server, now - _PATIENCE) < day
        # The official app reports a day only once someone opens the next, so an empty day is looked at again.
        self._awaiting_results.add(server.id)
        await asyncio.gather(bot.answers.ensure(puzzle_on(day)), bot.answers.ensure(puzzle_on(day) + 1))
        await bot.tracker.pictures.settled(server.id)
        reply = await bot.pool.ask(server.id, None, Recap(day, after, patient))
        if not reply.text:
            waited = next_strike(now - _PATIENCE, server.zone, server.recap_minute) + _PATIENCE.total_seconds()
            return waited if patient else math.inf
        self._awaiting_results.discard(server.id)
        for part, post in list(enumerate((reply, *reply.followers)))[sent:]:
            await servers.begin_recap(bot.database, server.id, now.timestamp(), part, digest(post.text))
            shown = post if may_post(channel) else replace(post, picture=None)
            await or_text_alone(shown, partial(_send, channel, day, part))
        await servers.finish_recap(bot.database, server.id, day.toordinal())
        return math.inf

    async def _progress(self, server: Server, channel: discord.TextChannel, day: date) -> tuple[date, int]:
        """The day of the recap before, and how many of this one's posts an interrupted attempt has sent."""
        after = date.fromordinal(server.recap_done) if server.recap_done else day - timedelta(days=1)
        if (begun := server.recap_begun) is None or begun > self.bot.now() + 3600:
            return after, 0
        sent = server.recap_part + await was_posted(channel, server.recap_digest, begun, self.bot.now())
        interrupted = due(server, datetime.fromtimestamp(begun, UTC))
        return (after, sent) if interrupted >= day else (interrupted if sent else after, 0)


async def _send(channel: discord.TextChannel, day: date, part: int, post: Reply) -> None:
    name = f"{'champion' if part else 'recap'}-{puzzle_on(day)}.png"
    nonce = f"{channel.guild.id:x}-{puzzle_on(day)}-{part}"
    await channel.send(post.text, files=files(post, name), view=view_of(items_of(post)), nonce=nonce)


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Recaps(bot))
