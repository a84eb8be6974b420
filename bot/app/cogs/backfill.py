"""`/backfill`: a channel's whole history, resumed after any interruption."""

import time
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs.options import Channel, for_admins
from bot.app.cogs.sending import in_time, send, server_of
from bot.app.retries import attempts
from bot.app.tracking import history
from bot.app.tracking.receipts import NetworkError, may_write
from bot.core.wording import count
from bot.store import backfills
from bot.store.backfills import Backfill
from bot.store.events import Outcome

PROGRESS_SECONDS = 3.0
_LEFT_OUT = (Outcome.OPTED_OUT, Outcome.GAME_OFF, Outcome.TAKEN_BACK)
_TOKEN_SECONDS = 14 * 60


def _no_access(channel: str) -> str:
    return f"I need the View Channel and Read Message History permissions in {channel} to read it."


class Progress:
    """Shown in the command's own reply while its token lasts, and after that in a message of the bot's."""

    def __init__(self, bot: Guesswork, job: Backfill, interaction: Interaction | None) -> None:
        self._bot, self._job, self._interaction = bot, job, interaction
        self._began, self._shown = bot.now(), time.monotonic()

    @property
    def counts(self) -> str:
        return f"{count(self._job.messages, 'message')} read, {count(self._job.found, 'result')} found"

    async def update(self, reached: int) -> None:
        if time.monotonic() - self._shown >= PROGRESS_SECONDS:
            day = discord.utils.snowflake_time(reached)
            await self.show(f"Reading <#{self._job.channel}>: {self.counts}, up to {day.day} {day:%B %Y}…")

    async def show(self, text: str) -> None:
        self._shown = time.monotonic()
        if self._interaction and self._bot.now() - self._began < _TOKEN_SECONDS:
            try:
                await self._interaction.edit_original_response(content=text)
                return
            except NetworkError:
                self._interaction = None
        channel = self._bot.get_channel(self._job.report_channel)
        if not isinstance(channel, history.Readable) or not may_write(channel):
            return
        with suppress(*NetworkError):
            if self._job.report_message:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(self._job.report_message).edit(content=text)
                    return
            self._job.report_message = (await channel.send(text, silent=True)).id


class Backfilling(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._running: set[int] = set()

    @app_commands.command(description="Read the results in a channel's whole history, threads included")
    @app_commands.describe(channel="The channel to read (default: this one)")
    @for_admins
    async def backfill(self, interaction: Interaction, channel: Channel | None = None) -> None:
        target = channel or interaction.channel
        server = server_of(interaction)
        if not self.bot.tracker.sees_content:
            raise InputError("I am running without the message-content intent, so Discord hides past messages from me.")
        if not isinstance(target, discord.abc.GuildChannel | discord.Thread) or not history.may_read(target):
            raise InputError(_no_access("that channel"))
        if not (await self.bot.directory.get(server)).tracks(target):
            raise InputError("That channel is not tracked. Track it with /setup first.")
        if target.id in self._running:
            raise InputError("I am reading that channel already.")
        job = Backfill(server, target.id, interaction.channel_id or target.id)
        self._running.add(job.channel)
        try:
            await in_time(interaction, backfills.save(self.bot.database, job), private=False)
            with suppress(*NetworkError):
                await send(interaction, f"Reading {target.mention} from its first message…", False, [])
        except BaseException:
            self._running.discard(job.channel)
            raise
        self.bot.spawn(self._run(job, interaction))

    @commands.Cog.listener()
    async def on_server_arrived(self, guild: discord.Guild) -> None:
        async with self.bot.reading.turn(guild.id):
            jobs = await backfills.unfinished(self.bot.database, guild.id)
        for job in jobs:
            if job.channel not in self._running and self.bot.tracker.sees_content:
                self._running.add(job.channel)
                self.bot.spawn(self._run(job, None))

    async def _run(self, job: Backfill, interaction: Interaction | None) -> None:
        progress = Progress(self.bot, job, interaction)
        try:
            async for attempt in attempts(f"The backfill of channel {job.channel}"):
                with attempt:
                    if self.bot.get_guild(job.server):
                        await self._complete(job, progress)
        finally:
            self._running.discard(job.channel)

    async def _complete(self, job: Backfill, progress: Progress) -> None:
        try:
            permitted = await self._read(job, progress)
        except (discord.Forbidden, discord.NotFound):
            permitted = False
        await self.bot.tracker.pictures.settled(job.server)
        await backfills.finish(self.bot.database, job)
        if permitted:
            await progress.show(f"Finished <#{job.channel}>: {progress.counts}. Try `/leaderboard`.")
        else:
            await progress.show(f"Stopped with {progress.counts}. {_no_access(f'<#{job.channel}>')}")

    async def _read(self, job: Backfill, progress: Progress) -> bool:
        """Goes on from the job's cursor. Returns whether the bot was allowed to read to the end."""
        bot = self.bot
        parent = bot.get_channel(job.channel) or await bot.fetch_channel(job.channel)
        if not isinstance(parent, discord.abc.GuildChannel | discord.Thread):
            return False
        for channel in await history.with_threads(parent):
            if channel.id < job.reading or not (await bot.directory.get(job.server)).tracks(channel):
                continue
            if channel.id > job.reading:
                job.reading, job.cursor = channel.id, 0
            # A thread that is deleted meanwhile has nothing left to read.
            with suppress(discord.NotFound):
                async for stretch in history.scan(bot.tracker, bot.database, bot.reading, channel, job.cursor):
                    job.cursor = stretch.last
                    job.messages += stretch.messages
                    job.found += sum(e.results for _, e, outcome in stretch.outcomes if outcome not in _LEFT_OUT)
                    await progress.update(stretch.last or channel.id)
                    await backfills.save(bot.database, job)
            if not history.may_read(parent.guild.get_channel(job.channel) or parent):
                return False
        with suppress(TimeoutError):
            await bot.tracker.names.refresh(parent.guild)
        return True


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Backfilling(bot))
