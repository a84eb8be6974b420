"""Telling a member what became of their message. Reactions are slow, so they queue by channel and hold up nothing."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial

import aiohttp
import discord

from bot.app.tracking.history import Readable, may_read
from bot.core.claims import Claim
from bot.core.wording import escape, listing
from bot.games.feats import feat_of
from bot.games.registry import GAMES
from bot.store import entries
from bot.store.database import Database
from bot.store.events import Event, Outcome

log = logging.getLogger(__name__)

TICK = "✅"
STRUCK = "An admin has removed your result for that puzzle, so this one does not count."
CORRECTS = "corrects"
"""The action of the button that makes a count take the place of the one before it."""
_MOST_WAITING = 20_000
_SILENT = (Outcome.UNCHANGED, Outcome.OPTED_OUT, Outcome.TAKEN_BACK)

NetworkError = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Everything a request to Discord can raise once discord.py has given up retrying."""


def title(claim: Claim) -> str:
    """Plain text: `Guardian 29,412`."""
    return GAMES[claim.game].title(claim.number, claim.day, claim.series)


def result(claim: Claim) -> str:
    game = GAMES[claim.game]
    return "a clean solve" if game.has_series and not claim.score else game.write(claim.score)


def describe(claim: Claim) -> str:
    """For a message: `Wordle 1,835 4/6`, `Guardian 29,412: 3 clues unsolved`."""
    joint = " " if GAMES[claim.game].out_of else ": "
    return f"{escape(title(claim))}{joint}{result(claim)}" + " (archive)" * claim.archive


async def read_back(database: Database, event: Event, claims: Sequence[Claim]) -> tuple[str, discord.ui.View, bool]:
    """What was recorded, buttons to make a further count a correction instead, and whether any had an earlier count."""
    lines, view, any_earlier = [], discord.ui.View(timeout=None), False
    for author in event.players:
        for claim in claims:
            line = describe(claim)
            if GAMES[claim.game].has_series and (
                before := await entries.earlier(database, event.server, event.message, author, claim)
            ):
                any_earlier, further = True, claim.repeat is None and not claim.number
                line += f", {'as well as' if further else 'in place of'} your earlier {before.unsolved:,}"
                button = ":".join(map(str, (CORRECTS, author.key, *before.place)))
                if further and not view.children:
                    view.add_item(
                        discord.ui.Button(label=f"This corrects my earlier {before.unsolved:,}", custom_id=button)
                    )
            lines.append(line)
    view.stop()
    return f"Recorded {listing(lines, 1000)}." if lines else "", view, any_earlier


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
        if outcome in _SILENT or not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return
        target, allowed = channel.get_partial_message(message.id), channel.permissions_for(channel.guild.me)
        ticks = reactions and outcome is Outcome.RECORDED and allowed.add_reactions and allowed.read_message_history
        feats = [feat for claim in event.reading.claims if not claim.archive and (feat := feat_of(claim))]
        marks = [TICK, *feats[:1]] if outcome is Outcome.RECORDED else []
        for mark in marks if ticks else ():
            self._queue(channel.id, "reactions", partial(target.add_reaction, mark))
        if reactions and event.version:
            given = [TICK] * (outcome is Outcome.WITHDRAWN) + [str(one.emoji) for one in message.reactions if one.me]
            self.take_back(channel, message.id, [mark for mark in dict.fromkeys(given) if mark not in marks])
        recorded = outcome in (Outcome.RECORDED, Outcome.STRUCK)
        typed = [
            c for c in event.reading.claims if recorded and (GAMES[c.game].has_series or c in event.reading.doubtful)
        ]
        if replies and (typed or outcome is Outcome.STRUCK or refusal(event)) and may_write(channel):
            send = target.reply if allowed.read_message_history else channel.send
            self._queue(channel.id, "replies", partial(self._remark, send, event, outcome, typed, ticks))

    def take_back(self, channel: object, message: int, marks: Sequence[str] = (TICK,)) -> None:
        """Removes the bot's reactions from a message that no longer earns them."""
        if isinstance(channel, Readable) and may_read(channel):
            for mark in marks:
                remove = partial(channel.get_partial_message(message).remove_reaction, mark, channel.guild.me)
                self._queue(channel.id, "reactions", remove)

    async def _remark(
        self, send: Callable[..., Awaitable[object]], event: Event, outcome: Outcome, typed: list[Claim], ticked: bool
    ) -> None:
        """The tick is receipt enough for a typed count, unless it could be misread or it meets an earlier one."""
        recorded, view, any_earlier = await read_back(self._database, event, typed)
        if ticked and not (any_earlier or event.reading.doubtful):
            recorded = ""
        if text := " ".join(filter(None, [recorded, STRUCK if outcome is Outcome.STRUCK else "", refusal(event)])):
            await send(text, view=view, silent=True)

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
