"""Telling a member what became of their message. Reactions are slow, so they queue by channel and hold up nothing."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial

import aiohttp
import discord

from bot.app.tracking.history import Readable, may_read
from bot.core.claims import CrosswordClaim, WordleClaim
from bot.core.wording import count, escape, listing
from bot.games.crossword.counts import title
from bot.games.wordle.puzzles import score_text
from bot.store import submissions
from bot.store.database import Database
from bot.store.messages import Event, Outcome

log = logging.getLogger(__name__)

TICK = "✅"
STRUCK = "An admin has removed your result for that puzzle, so this one does not count."
_MOST_WAITING = 20_000

NetworkError = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Everything a request to Discord can raise once discord.py has given up retrying."""


def describe(claim: WordleClaim | CrosswordClaim, replaced: int | None = None) -> str:
    if isinstance(claim, WordleClaim):
        return f"Wordle {claim.puzzle:,} {score_text(claim.score)}/6" + (" (archive)" if claim.archive else "")
    result = count(claim.unsolved, "clue") + " unsolved" if claim.unsolved else "a clean solve"
    result += "" if replaced is None else f", in place of your earlier {replaced:,}"
    return f"{escape(title(claim.series, claim.number, claim.day))}: {result}"


def refusal(event: Event) -> str:
    return " ".join(list(dict.fromkeys(event.reading.problems))[:3])


def may_write(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and (
        allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
    )


class Receipts:
    def __init__(self, spawn: Callable[[Coroutine[None, None, None]], object], database: Database) -> None:
        self._spawn, self._database = spawn, database
        self._queues: dict[tuple[int, str], deque[Callable[[], Awaitable[object]]]] = {}

    def give(self, message: discord.Message, event: Event, outcome: Outcome, reactions: bool, replies: bool) -> None:
        """Call only once the event is committed. Nothing is asked of Discord that the bot's permissions forbid."""
        channel = message.channel
        if outcome in (Outcome.UNCHANGED, Outcome.OPTED_OUT) or not isinstance(
            channel, discord.abc.GuildChannel | discord.Thread
        ):
            return
        target, allowed = channel.get_partial_message(message.id), channel.permissions_for(channel.guild.me)
        if reactions and outcome is Outcome.RECORDED and allowed.add_reactions and allowed.read_message_history:
            self._queue(channel.id, "reactions", partial(target.add_reaction, TICK))
        elif reactions and outcome is Outcome.WITHDRAWN:
            self.take_back(channel, message.id)
        if replies and (_typed(event) or outcome is Outcome.STRUCK or refusal(event)) and may_write(channel):
            send = target.reply if allowed.read_message_history else channel.send
            self._queue(channel.id, "replies", partial(self._remark, send, event, outcome))

    def take_back(self, channel: object, message: int) -> None:
        """Removes the tick from a message that no longer holds a result."""
        if isinstance(channel, Readable) and may_read(channel):
            remove = partial(channel.get_partial_message(message).remove_reaction, TICK, channel.guild.me)
            self._queue(channel.id, "reactions", remove)

    async def _remark(self, send: Callable[..., Awaitable[object]], event: Event, outcome: Outcome) -> None:
        typed = [
            describe(claim, await submissions.replaced(self._database, event.server, event.message, author, claim))
            for author in event.players
            for claim in _typed(event)
        ]
        recorded = f"Recorded {listing(typed, 1000)}." if typed else ""
        parts = [recorded, STRUCK if outcome is Outcome.STRUCK else "", refusal(event)]
        await send(" ".join(filter(None, parts)), silent=True)

    def _queue(self, channel: int, kind: str, request: Callable[[], Awaitable[object]]) -> None:
        if (channel, kind) not in self._queues:
            self._queues[channel, kind] = deque(maxlen=_MOST_WAITING)
            self._spawn(self._drain(channel, kind))
        self._queues[channel, kind].append(request)

    async def _drain(self, channel: int, kind: str) -> None:
        queue = self._queues[channel, kind]
        try:
            while queue:
                try:
                    await queue.popleft()()
                except NetworkError as error:
                    log.info("Could not acknowledge a message in channel %d: %s", channel, error)
                    # Thousands of refusals would get this address blocked.
                    if isinstance(error, discord.HTTPException) and error.code in (10003, 50001, 50013):
                        queue.clear()
        finally:
            del self._queues[channel, kind]


def _typed(event: Event) -> list[CrosswordClaim]:
    """A typed crossword count is read back, since it could be misread. A share says for itself what it is."""
    return [claim for claim in event.reading.crosswords if not claim.completion]
