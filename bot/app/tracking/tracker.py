"""A Discord message, read and recorded. Live events, history and the context menu all come through here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import discord

from bot.app.tracking.directory import Directory, Entry
from bot.app.tracking.inbox import Inbox
from bot.app.tracking.members import Names, player_of
from bot.core.claims import AppRecap, Source, series_key
from bot.core.players import Player
from bot.reading import official
from bot.reading.messages import read_message
from bot.store.messages import DELETED, Event, Outcome

_WRITTEN_BY_MEMBERS = (discord.MessageType.default, discord.MessageType.reply)


class Tracker:
    def __init__(self, inbox: Inbox, directory: Directory, names: Names, sees_content: bool) -> None:
        self.inbox, self.directory, self.names = inbox, directory, names
        self.sees_content = sees_content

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
            reading = read_message(text, message.created_at, entry.server.zone, entry.series)
            if not (reading or version):
                return None
            current = isinstance(message.author, discord.Member)
            return Event(*ids, player_of(message.author), reading, current_names=current)
        if recap := official.read_recap(text):
            current = all(isinstance(user, discord.Member) for user in message.mentions)
            resolved = await self._resolved(recap, message.guild)
            better = {str(user.id): player_of(user) for user in message.mentions} | resolved
            entries = tuple(replace(one, player=better.get(one.player.key, one.player)) for one in recap.entries)
            plain = {user.key: key for key, user in resolved.items()}
            return Event(*ids, recap=replace(recap, entries=entries), current_names=current, plain=plain)
        reading = official.read_app_share(text, message.created_at)
        if message.interaction_metadata and reading.claims:
            return Event(*ids, player_of(message.interaction_metadata.user), reading, source=Source.APP_SHARE)
        return Event(*ids) if version else None

    async def _resolved(self, recap: AppRecap, guild: discord.Guild) -> dict[str, Player]:
        """By key, the users behind those plain names that can only be one member."""
        plain = [one.player for one in recap.entries if one.player.user_id is None]
        resolved = await self.names.resolve(guild, plain) if plain else {}
        listed = [resolved.get(one.player.key, one.player).key for one in recap.entries]
        return {key: user for key, user in resolved.items() if listed.count(user.key) == 1}

    async def record(self, events: Sequence[Event], entry: Entry) -> list[Outcome]:
        outcomes = await self.inbox.put(events)
        series = {series_key(claim.series) for event in events for claim in event.reading.claims}
        if any(key and key not in entry.series for key in series):
            self.directory.forget(entry.server.id)
        return outcomes

    async def erase(self, server: int, channel: int, messages: Iterable[int]) -> None:
        await self.inbox.put([Event(server, channel, message, DELETED) for message in messages])


def _texts(components: Iterable[discord.Component]) -> Iterable[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))
