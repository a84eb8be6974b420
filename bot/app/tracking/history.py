"""Reading a channel's past, for backfills and for catching up."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime

import discord

from bot.app.tracking.tracker import Tracker
from bot.store import messages
from bot.store.database import Database
from bot.store.messages import Event, Outcome

Readable = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

STRETCH = 500
_UNKNOWN_MESSAGE = 10008
LAST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some consecutive messages, committed."""

    last: int
    messages: int
    outcomes: list[tuple[discord.Message, Event, Outcome]]


def may_read(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Without the permission Discord answers with an empty history, not an error."""
    allowed = channel.permissions_for(channel.guild.me)
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return allowed.view_channel and allowed.read_message_history and (allowed.connect or not in_voice)


async def with_threads(
    channel: discord.abc.GuildChannel | discord.Thread, since: datetime | None = None
) -> list[Readable]:
    """The channel and its threads, in order of id. Threads archived before `since` are left out."""
    found: dict[int, Readable] = {channel.id: channel} if isinstance(channel, Readable) else {}
    if isinstance(channel, discord.TextChannel | discord.ForumChannel):
        found |= {thread.id: thread for thread in channel.threads}
        async for thread in channel.archived_threads(limit=None):
            if since and thread.archive_timestamp < since:
                break
            found[thread.id] = thread
    if isinstance(channel, discord.TextChannel) and not channel.is_news():
        async for thread in channel.archived_threads(limit=None, private=True, joined=True):
            if not since or thread.archive_timestamp >= since:
                found[thread.id] = thread
    return [found[key] for key in sorted(found)]


async def scan(tracker: Tracker, database: Database, channel: Readable, after: int) -> AsyncIterator[Stretch]:
    """Makes the store agree with the channel's messages after an id, oldest first."""
    batch: list[discord.Message] = []
    async for message in channel.history(limit=None, after=discord.Object(after), oldest_first=True):
        batch.append(message)
        if len(batch) == STRETCH:
            yield await _settle(tracker, database, channel, batch, after, message.id)
            batch, after = [], message.id
    yield await _settle(tracker, database, channel, batch, after, LAST_ID)


async def _settle(
    tracker: Tracker, database: Database, channel: Readable, batch: list[discord.Message], after: int, last: int
) -> Stretch:
    entry = await tracker.directory.get(channel.guild.id)
    read = [(message, event) for message in batch if (event := await tracker.read(message, entry))]
    outcomes = await tracker.record([event for _, event in read], entry)
    stored = await messages.holding(database, channel.guild.id, channel.id, after, last)
    gone = [one for one in stored - {message.id for message in batch} if await _is_deleted(channel, one)]
    await tracker.erase(channel.guild.id, channel.id, gone)
    settled = [(message, event, outcome) for (message, event), outcome in zip(read, outcomes, strict=True)]
    return Stretch(batch[-1].id if batch else after, len(batch), settled)


async def _is_deleted(channel: Readable, message: int) -> bool:
    """Absence from a page proves nothing. Only Discord's own word that the message is unknown does."""
    if not may_read(channel):
        return False
    try:
        await channel.fetch_message(message)
    except discord.NotFound as error:
        return error.code == _UNKNOWN_MESSAGE
    return False
