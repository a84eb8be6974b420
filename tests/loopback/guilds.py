"""Servers, and the bot's place in them."""

from itertools import islice

from discord import Permissions

from tests.loopback.channels import FORUM, TEXT, GuildChannel
from tests.loopback.members import CHATTING, MANAGER, MEMBER, Member

BOT_PERMISSIONS = (CHATTING | Permissions(add_reactions=True, embed_links=True)).value


class Guild:
    def __init__(self, discord, id, name, permissions):
        self.discord, self.id, self.name = discord, id, name
        self.permissions = Permissions(permissions)
        self.joined_at = None
        self.available = True
        self.members, self.channels, self.active_threads = {}, {}, {}
        self.role_ids = {role: discord.old_snowflake() for role in ("members", "managers", "bot")}
        self.general = self._system_channel = self.channel("general")

    def __repr__(self):
        return f"<Guild {self.name}>"

    @property
    def system_channel(self):
        return self._system_channel

    @system_channel.setter
    def system_channel(self, channel):
        self._system_channel = channel
        self.tell("GUILD_UPDATE", self.payload())

    def member(self, username, *, nick=None, manager=False, **account):
        return self.admit(self.discord.user(username, **account), nick=nick, manager=manager)

    def admit(self, user, *, nick=None, manager=False):
        """Let in an existing user, or a member of another server."""
        self.members[user.id] = Member(self, self.discord.users[user.id], nick, manager)
        return self.members[user.id]

    def channel(self, name, type=TEXT):
        channel = GuildChannel(self, name, type)
        self.channels[channel.id] = channel
        self.tell("CHANNEL_CREATE", channel.payload())
        return channel

    def forum(self, name):
        return self.channel(name, FORUM)

    def permit(self, **permissions):
        """Change the bot's role."""
        for name, value in permissions.items():
            setattr(self.permissions, name, value)
        self.tell("GUILD_ROLE_UPDATE", {"role": self._roles()[-1]})

    def add_bot(self, *, at=None, silent=False):
        self.joined_at = self.admit(self.discord.bot).joined_at = at or self.discord.clock()
        if not silent:
            self.tell("GUILD_CREATE", self.snapshot())

    def remove_bot(self, *, silent=False):
        if not silent:
            self.tell("GUILD_DELETE", {"id": str(self.id)})
        self.joined_at = None
        del self.members[self.discord.bot.id]

    def go_down(self):
        """An outage: no events, and 503 from REST, until come_back()."""
        self.tell("GUILD_DELETE", {"id": str(self.id), "unavailable": True})
        self.available = False

    def come_back(self):
        self.available = True
        self.tell("GUILD_CREATE", self.snapshot() | {"unavailable": False})

    def tell(self, event, data):
        self.discord.gateway.dispatch(self, event, {"guild_id": str(self.id), **data})

    def search(self, prefix, limit):
        def matches(member):
            names = (member.user.username, member.nick)
            return any(name and name.casefold().startswith(prefix.casefold()) for name in names)

        return list(islice(filter(matches, self.members.values()), limit))

    def visible_threads(self):
        return [thread for thread in self.active_threads.values() if thread.permissions().view_channel]

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.discord.owner.id),
            "preferred_locale": "en-US",
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "roles": self._roles(),
            "features": [],
            "emojis": [],
            "stickers": [],
        }

    def snapshot(self):
        """GUILD_CREATE. Without the members intent, the bot is the only member in it."""
        return self.payload() | {
            "joined_at": self.joined_at.isoformat(),
            "member_count": len(self.members),
            "members": [self.members[self.discord.bot.id].payload()],
            "channels": [channel.payload() for channel in self.channels.values()],
            "threads": [thread.payload() for thread in self.visible_threads()],
        }

    def _roles(self):
        ids = {"@everyone": self.id, **self.role_ids}
        grants = {"@everyone": Permissions.none(), "members": MEMBER, "managers": MANAGER, "bot": self.permissions}
        return [
            {"id": str(ids[name]), "name": name, "permissions": str(granted.value), "position": position}
            for position, (name, granted) in enumerate(grants.items())
        ]
