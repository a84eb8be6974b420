"""Finding out whether a message was sent, when its request failed or the bot stopped before the answer came."""

from datetime import UTC, datetime, timedelta
from hashlib import blake2s

import discord

from bot.app.tracking.history import Readable, may_read

NONCE_SECONDS = 120
"""How long Discord can be relied on to drop a second message with the same nonce."""
_MARGIN = timedelta(minutes=10)


def digest(text: str) -> bytes:
    return blake2s(text.strip().encode(), digest_size=8).digest()


async def was_posted(
    channel: Readable | discord.DMChannel, text_digest: bytes | None, begun: float, now: float
) -> bool:
    """With no way to look, a missing message is better than a second one."""
    if text_digest is None or not (isinstance(channel, discord.DMChannel) or may_read(channel)):
        return now - begun >= NONCE_SECONDS
    moment = datetime.fromtimestamp(begun, UTC)
    async for message in channel.history(limit=None, after=moment - _MARGIN, before=moment + _MARGIN):
        if message.author.bot and not message.interaction_metadata and digest(message.content) == text_digest:
            return True
    return False
