"""Discord's members as players, and who a plain `@name` in an official recap is."""

import logging
import time
from itertools import islice

import discord

from bot.core.players import Player, fold
from bot.store import players
from bot.store.database import Database

log = logging.getLogger(__name__)

_MOST_MATCHES = 100
_REMEMBER_SECONDS = 600


def player_of(user: discord.abc.User) -> Player:
    return Player.user(user.id, user.display_name, user.name)


class Names:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._searches: dict[tuple[int, str], tuple[float, list[discord.Member] | None]] = {}

    async def resolve(self, guild: discord.Guild, named: list[Player]) -> dict[str, Player]:
        """By key, the user behind each unlinked name that exactly one member or known player goes by."""
        known = await players.everyone(self._database, guild.id)
        linked = {player.key for player, is_linked in known.items() if is_linked}
        found = {}
        for player in named:
            members = None if player.key in linked else await self._search(guild, player.name)
            if members is None:
                continue
            name = fold(player.name)
            users = {one.key: one for one in known if one.user_id and fold(one.name) == name}
            users |= {str(m.id): player_of(m) for m in members if not m.bot and name in _names(m)}
            if len(users) == 1:
                [found[player.key]] = users.values()
        return found

    async def _search(self, guild: discord.Guild, name: str) -> list[discord.Member] | None:
        """The members whose names begin so, or None if Discord cannot list them all."""
        now = time.monotonic()
        self._searches = {key: entry for key, entry in self._searches.items() if now - entry[0] < _REMEMBER_SECONDS}
        if (guild.id, name) not in self._searches:
            try:
                members = await guild.query_members(name, limit=_MOST_MATCHES, cache=False)
            except (TimeoutError, OSError, discord.DiscordException):
                log.warning("A member search failed in server %d", guild.id)
                return None
            self._searches[guild.id, name] = (now, members if len(members) < _MOST_MATCHES else None)
        return self._searches[guild.id, name][1]

    async def refresh(self, guild: discord.Guild) -> None:
        """Fetches the nicknames that history does not carry. Those who have left keep the name last seen."""
        ids = (player.user_id for player in await players.everyone(self._database, guild.id) if player.user_id)
        while batch := list(islice(ids, _MOST_MATCHES)):
            members = await guild.query_members(user_ids=batch, limit=_MOST_MATCHES, cache=False)
            await players.rename(self._database, guild.id, map(player_of, members))


def _names(member: discord.Member) -> set[str]:
    """What the member is shown as, and would have been before taking a nickname if they have chosen a name."""
    return {fold(name) for name in (member.display_name, member.global_name) if name}
