"""A Discord message, read and recorded. Live events, history and the context menu all come through here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from bot.app.tracking.directory import Entry
from bot.app.tracking.inbox import Inbox
from bot.app.tracking.members import Names, player_of
from bot.app.tracking.pictures import Pictured, Pictures
from bot.core.claims import AppRecap, Source, series_key
from bot.core.players import Player
from bot.games.registry import WORDLE
from bot.reading import official
from bot.reading.messages import read_message
from bot.store import recaps
from bot.store.events import DELETED, Event, Outcome

if TYPE_CHECKING:
    from bot.app.client import Guesswork

_WRITTEN_BY_MEMBERS = (discord.MessageType.default, discord.MessageType.reply)


class Tracker:
    def __init__(self, bot: "Guesswork") -> None:
        self._database, self.directory = bot.database, bot.directory
        self.inbox, self.names, self.pictures = Inbox(bot.database, bot.clock), Names(bot.database), Pictures(bot)
        self.sees_content = bot.settings.message_content

    async def read(self, message: discord.Message, entry: Entry) -> Event | None:
        """The message as an event, or None if it has nothing for the store."""
        text = message.content
        from_app = official.APP_ID in (message.application_id, message.author.id)
        if from_app:
            text = "\n".join(filter(None, [text, *_texts(getattr(message, "components", ()))]))
        elif message.author.bot or message.webhook_id or message.type not in _WRITTEN_BY_MEMBERS:
            return None
        # Without the intent Discord blanks the text, which must not be taken for an edit that removed a result.
        if message.guild is None or not (text or self.sees_content):
            return None
        version = round(message.edited_at.timestamp() * 1e6) if message.edited_at else 0
        ids = (message.guild.id, message.channel.id, message.id, version)
        if not from_app:
            reading = read_message(text, message.created_at, entry.server.zone, entry.series, entry.server.games_off)
            if not (reading or version):
                return None
            current = isinstance(message.author, discord.Member)
            return Event(*ids, player_of(message.author), reading, current_names=current, has_spoiler="||" in text)
        user = player_of(message.interaction_metadata.user) if message.interaction_metadata else None
        if recap := official.read_recap(text):
            current = all(isinstance(one, discord.Member) for one in message.mentions)
            resolved = await self._resolved(recap, message.guild, message.id)
            better = {str(one.id): player_of(one) for one in message.mentions} | resolved
            entries = tuple(replace(one, player=better.get(one.player.key, one.player)) for one in recap.entries)
            recap, plain = replace(recap, entries=entries), {one.key: key for key, one in resolved.items()}
            return Pictured(*ids, recap=recap, current_names=current, plain=plain, original=message)
        if playing := official.read_playing(text):
            # An edit withdraws nothing: a finished game stays finished when someone else joins its message.
            alone = user and playing == "one"
            return Pictured(*ids, user, source=Source.APP_PICTURE, original=message) if alone else None
        reading = official.read_app_share(text, message.created_at)
        return Event(*ids, user, reading, source=Source.APP_SHARE) if user and reading.claims else None

    async def _resolved(self, recap: AppRecap, guild: discord.Guild, message: int) -> dict[str, Player]:
        """By key, the users behind those plain names that can only be one member, or could when first read."""
        if not (plain := [one.player for one in recap.entries if one.player.user_id is None]):
            return {}
        resolved = await recaps.taken_for(self._database, guild.id, message)
        resolved |= await self.names.resolve(guild, [player for player in plain if player.key not in resolved])
        listed = Counter(resolved.get(one.player.key, one.player).key for one in recap.entries)
        return {key: user for key, user in resolved.items() if listed[user.key] == 1}

    async def record(self, events: Sequence[Event], entry: Entry) -> list[Outcome]:
        """What the text says is on disk when this returns. Pictures follow in the background."""
        outcomes = iter(await self.inbox.put([event for event in events if event.source != Source.APP_PICTURE]))
        series = {series_key(claim.series) for event in events for claim in event.reading.claims}
        if any(key and key not in entry.series for key in series):
            self.directory.forget(entry.server.id)
        if WORDLE.key not in entry.server.games_off:
            await self.pictures.expect(entry.server.id, [event for event in events if isinstance(event, Pictured)])
        return [Outcome.UNCHANGED if event.source == Source.APP_PICTURE else next(outcomes) for event in events]

    async def erase(self, server: int, channel: int, messages: Iterable[int]) -> None:
        await self.inbox.put([Event(server, channel, message, DELETED) for message in messages])


def _texts(components: Iterable[discord.Component]) -> Iterable[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))
