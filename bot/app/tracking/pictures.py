"""The official app's pictures: downloaded in the background, read in a worker, and never kept."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from heapq import nlargest
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot.core.claims import Reading
from bot.reading.app_pictures.claims import Picture, finished_game, likely_puzzles, with_picture
from bot.store import pictures, recaps
from bot.store.database import Unavailable
from bot.store.events import Event

if TYPE_CHECKING:
    from bot.app.client import Guesswork

log = logging.getLogger(__name__)

MOST_BYTES = 2**21
DOWNLOAD_SECONDS = 10
_AT_ONCE = 8
_DOWNLOADS = 32


@dataclass(frozen=True, slots=True)
class Pictured(Event):
    """A recap, or a live game of one player, whose picture may say more than its text."""

    original: discord.Message = field(kw_only=True)


class _Try(Enum):
    DONE = auto()
    UNREADABLE = auto()
    FAILED = auto()


class Pictures:
    def __init__(self, bot: "Guesswork") -> None:
        self._bot = bot
        self._waiting: dict[int, dict[int, discord.Message]] = {}
        """By server and id, for as long as the server's pictures are being read."""
        self._settled: dict[int, asyncio.Event] = {}
        self._downloads = asyncio.Semaphore(_DOWNLOADS)

    async def expect(self, server: int, events: list[Pictured]) -> None:
        """Notes the pictures that have something to add, and sets about them."""
        if not (events := [event for event in events if _attachment(event.original) and not event.only_if_known]):
            return
        recapped = {event.message for event in events if event.recap}
        games = {event.message for event in events} - recapped
        worth = await pictures.worth_reading(self._bot.database, server, recapped, games)
        if messages := [event.original for event in events if event.message in worth]:
            # The note only matters if this try fails, and reading the message again would write it anew.
            with suppress(Unavailable):
                await pictures.add(self._bot.database, server, {one.id: one.channel.id for one in messages})
            self.queue(server, messages)

    async def settled(self, server: int) -> None:
        """Returns once the server's pictures have been tried, or it is clear that they cannot be downloaded now."""
        if event := self._settled.get(server):
            await event.wait()

    def busy(self, server: int) -> bool:
        return server in self._waiting

    async def move_strikes(self, server: int) -> None:
        """Brings each strike on a recap's result to the day that the recap now stands on."""
        bot = self._bot
        if await recaps.strikes_may_move(bot.database, server):
            moves = await bot.pool.with_group(server, None, "bot.results.recaps:strike_moves")
            await recaps.move_strikes(bot.database, server, moves)

    def queue(self, server: int, messages: list[discord.Message]) -> None:
        if server not in self._waiting:
            self._waiting[server], self._settled[server] = {}, asyncio.Event()
            self._bot.spawn(self._read_all(server))
        self._waiting[server].update((message.id, message) for message in messages)

    async def _read_all(self, server: int) -> None:
        """Newest first, so that today's games never wait for a backfill."""
        bot, waiting = self._bot, self._waiting[server]
        try:
            # Before any recap moves, a strike from format 1 must learn which one it was meant for.
            await self.move_strikes(server)
            while batch := [waiting.pop(message) for message in nlargest(_AT_ONCE, waiting)]:
                tries = await asyncio.gather(*(self._read(server, message) for message in batch))
                failed = [message.id for message, one in zip(batch, tries, strict=True) if one is not _Try.DONE]
                done = [message.id for message in batch if message.id not in failed]
                await pictures.tried(bot.database, server, done, failed, bot.now())
                if set(tries) == {_Try.FAILED}:
                    self._settled[server].set()
                if not waiting:
                    await self.move_strikes(server)
        except Unavailable as error:
            log.warning("Server %d's pictures will be read later: %s", server, error)
        finally:
            del self._waiting[server]
            self._settled.pop(server).set()

    async def _read(self, server: int, message: discord.Message) -> _Try:
        bot, likely = self._bot, likely_puzzles(message.created_at, message.edited_at)
        if not (attachment := _attachment(message)):
            return _Try.DONE
        try:
            async with self._downloads:
                data = await self._download(attachment.url)
                job = "bot.reading.app_pictures.decoding:read_picture"
                picture: Picture = await bot.pool.quick(server, None, job, data, likely)
        except (aiohttp.ClientError, OSError) as error:
            log.info("The picture of message %d will be tried again (%s)", message.id, type(error).__name__)
            return _Try.FAILED
        except Exception:
            log.exception("The picture of message %d could not be read", message.id)
            return _Try.UNREADABLE
        # The text is read again, since a name may have been linked while the picture waited.
        event = await bot.tracker.read(message, await bot.directory.get(server))
        if not isinstance(event, Pictured):
            return _Try.DONE
        if event.recap and picture != Picture():
            recap = with_picture(event.recap, picture)
            await bot.tracker.inbox.put([replace(event, recap=recap, again=True, current_names=False)])
        elif claim := finished_game(picture, likely):
            await bot.tracker.inbox.put([replace(event, reading=Reading((claim,)))])
        return _Try.DONE if picture.number is not None and (event.recap or picture.grids) else _Try.UNREADABLE

    async def _download(self, url: str) -> bytes:
        """Nothing, if the file is larger than it said."""
        timeout, data = aiohttp.ClientTimeout(total=DOWNLOAD_SECONDS), bytearray()
        async with self._bot.session.get(
            url, timeout=timeout, allow_redirects=False, raise_for_status=True
        ) as response:
            async for chunk in response.content.iter_any():
                data += chunk
                if len(data) > MOST_BYTES:
                    return b""
        return bytes(data)


def _attachment(message: discord.Message) -> discord.Attachment | None:
    """Its picture. Discord may leave out the content type, and the app's file names are not known."""
    images = (one for one in message.attachments if (one.content_type or "image/").startswith("image/"))
    return next((one for one in images if one.size <= MOST_BYTES), None)
