"""Reading a channel's past, for backfills and for catching up."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime

import discord

from bot.app.tracking.tracker import Tracker
from bot.store import messages
from bot.store.database import Database
from bot.store.events import Event, Outcome
from bot.workers.fair_queue import FairQueue

Readable = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

STRETCH = 500
_PAGE = 100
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
    if isinstance(channel, discord.Thread) and not channel.parent:
        return False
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


async def scan(
    tracker: Tracker, database: Database, turns: FairQueue, channel: Readable, after: int
) -> AsyncIterator[Stretch]:
    """Makes the store agree with the channel's messages after an id, oldest first. Each page takes a turn."""
    more = True
    while more:
        batch: list[discord.Message] = []
        while more and len(batch) < STRETCH:
            async with turns.turn(channel.guild.id, channel.id):
                page = await _page(channel, batch[-1].id if batch else after)
            batch, more = batch + page, len(page) == _PAGE
        outcomes = await _record(tracker, batch)
        stored = await messages.holding(
            database, channel.guild.id, channel.id, after, batch[-1].id if more else LAST_ID
        )
        await _erase_missing(tracker, channel, stored, batch)
        after = batch[-1].id if batch else after
        yield Stretch(after, len(batch), outcomes)


async def recheck(tracker: Tracker, database: Database, channel: Readable, first: int) -> int:
    """Follows the edits and deletes of stored messages, in one page from `first` on. Returns the last id covered."""
    if not may_read(channel):
        return LAST_ID
    page = await _page(channel, first - 1)
    last = page[-1].id if len(page) == _PAGE else LAST_ID
    stored = await messages.holding(database, channel.guild.id, channel.id, first - 1, last)
    await _record(tracker, [message for message in page if message.edited_at and message.id in stored])
    await _erase_missing(tracker, channel, stored, page)
    return last


async def _page(channel: Readable, after: int) -> list[discord.Message]:
    return [message async for message in channel.history(limit=_PAGE, after=discord.Object(after), oldest_first=True)]


async def _record(tracker: Tracker, batch: list[discord.Message]) -> list[tuple[discord.Message, Event, Outcome]]:
    if not batch or not batch[0].guild:
        return []
    entry = await tracker.directory.get(batch[0].guild.id)
    read = [(message, event) for message in batch if (event := await tracker.read(message, entry))]
    outcomes = await tracker.record([event for _, event in read], entry)
    return [(message, event, outcome) for (message, event), outcome in zip(read, outcomes, strict=True)]


async def _erase_missing(tracker: Tracker, channel: Readable, stored: set[int], found: list[discord.Message]) -> None:
    gone = [one for one in stored - {message.id for message in found} if await _is_deleted(channel, one)]
    await tracker.erase(channel.guild.id, channel.id, gone)


async def _is_deleted(channel: Readable, message: int) -> bool:
    """Absence from a page proves nothing. Only Discord's own word that the message is unknown does."""
    if not may_read(channel):
        return False
    try:
        await channel.fetch_message(message)
    except discord.NotFound as error:
        return error.code == _UNKNOWN_MESSAGE
    return False
