"""What reading a message needs to know of its server, kept at hand so that chat never touches the database."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

import discord

from bot.store import series, servers
from bot.store.database import Database
from bot.store.servers import Server


@dataclass(frozen=True, slots=True)
class Entry:
    server: Server
    series: Mapping[str, str]

    def tracks(self, channel: discord.abc.Snowflake) -> bool:
        return self.server.tracks(channel.id, channel.parent_id if isinstance(channel, discord.Thread) else None)


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._entries: dict[int, Entry] = {}
        self._loading = asyncio.Lock()
        self._changes = 0

    async def get(self, server: int) -> Entry:
        if server not in self._entries:
            async with self._loading:
                while server not in self._entries:
                    changes = self._changes
                    settings = await servers.get(self._database, server)
                    known = await series.known(self._database, server)
                    if changes == self._changes:
                        self._entries[server] = Entry(settings, known)
        return self._entries[server]

    def forget(self, server: int | None = None) -> None:
        """To be called when a server's settings or series have changed. None forgets every server."""
        self._changes += 1
        if server is None:
            self._entries.clear()
        else:
            self._entries.pop(server, None)
