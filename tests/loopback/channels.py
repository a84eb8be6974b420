"""Text channels, forums, threads and direct messages."""

from bisect import bisect_left, bisect_right, insort
from datetime import timedelta
from operator import attrgetter

from discord import PermissionOverwrite, Permissions
from discord.utils import snowflake_time

from tests.loopback.errors import ApiError, Refused
from tests.loopback.messages import Message
from tests.loopback.users import User

TEXT, DM, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 11, 12, 15
ARCHIVED_AT = attrgetter("archived_at")


class Channel:
    """What every kind of channel has: messages in order of id."""

    def __init__(self, discord, guild, id, name, type):
        self.discord, self.guild, self.id, self.name, self.type = discord, guild, id, name, type
        self.by_id = {}
        self._ids = []
        self._last_id = None
        discord.channels[id] = self

    def __repr__(self):
        return f"#{self.name}"

    @property
    def messages(self):
        return [self.by_id[id] for id in self._ids]

    @property
    def sent(self):
        return [message for message in self.messages if message.author is self.discord.bot]

    def post(self, author, content, *, at=None, silent=False, **fields):
        return self.add(Message(self.discord.snowflake(at), self, author, content, **fields), silent=silent, at=at)

    def post_as_webhook(self, content, *, name="Webhook", **details):
        author = User(self.discord.old_snowflake(), name, bot=True)
        return self.post(author, content, extra={"webhook_id": str(author.id)}, **details)

    def add(self, message, *, silent=False, at=None):
        if self.type == FORUM:
            raise Refused("A forum holds only posts.")
        if not message.ephemeral:
            self.by_id[message.id] = message
            insort(self._ids, message.id)
            self._last_id = max(self._last_id or 0, message.id)
            if not silent:
                message.announce("MESSAGE_CREATE")
        return message

    def discard(self, message):
        message.deleted = True
        if self.by_id.pop(message.id, None):
            del self._ids[bisect_left(self._ids, message.id)]

    def bulk_delete(self, messages, *, silent=False):
        messages = list(messages)
        for message in messages:
            self.discard(message)
        if not silent:
            self.tell("MESSAGE_DELETE_BULK", {"ids": [str(message.id) for message in messages]})

    def page(self, limit, before=None, after=None, around=None):
        """One page of history, newest first."""
        if after is not None:
            start = bisect_right(self._ids, after)
            stop = start + limit
        elif around is not None:
            start = bisect_left(self._ids, around) - limit // 2
            stop = start + limit
        else:
            stop = len(self._ids) if before is None else bisect_left(self._ids, before)
            start = stop - limit
        return [self.by_id[id] for id in reversed(self._ids[max(start, 0) : stop])]

    def address(self):
        return {"channel_id": str(self.id), **({"guild_id": str(self.guild.id)} if self.guild else {})}

    def tell(self, event, data, message=None):
        """Send a message event, if the bot can see this channel."""
        if self.permissions().view_channel:
            self.discord.gateway.dispatch(self.guild, event, data | self.address(), message)

    def require(self, *names):
        permissions = self.permissions()
        if missing := [name for name in names if not getattr(permissions, name)]:
            raise ApiError(403, 50013, f"Missing Permissions ({', '.join(missing)})")

    def payload(self):
        return {"id": str(self.id), "type": self.type, "last_message_id": self._last_id and str(self._last_id)}


class DirectChannel(Channel):
    def __init__(self, discord, user):
        super().__init__(discord, None, discord.old_snowflake(), user.username, DM)
        self.user = user

    def permissions(self):
        return Permissions.text() | Permissions(view_channel=True)

    def payload(self):
        return super().payload() | {"recipients": [self.user.payload()]}


class GuildChannel(Channel):
    """A text channel or a forum."""

    def __init__(self, guild, name, type):
        super().__init__(guild.discord, guild, guild.discord.old_snowflake(), name, type)
        self.position = len(guild.channels)
        self.threads = {}
        self.archives = {PUBLIC_THREAD: [], PRIVATE_THREAD: []}
        self._allow = self._deny = 0
        self._overwrite = PermissionOverwrite()

    def thread(self, name, *, archived=False, private=False, invited=False, at=None, silent=False):
        """A thread, or a forum post. The bot sees a private one if `invited`, or with Manage Threads."""
        thread = Thread(self, self.discord.snowflake(at), name, private, invited)
        if archived:
            thread.archive(at=at, silent=True)
        elif not silent:
            thread.announce("THREAD_CREATE", newly_created=True)
        return thread

    def permit(self, **permissions):
        """Overwrite the bot's permissions here: True allows, False denies, None follows the server."""
        was_visible = self.permissions().view_channel
        for name, value in permissions.items():
            setattr(self._overwrite, name, value)
        self._allow, self._deny = (half.value for half in self._overwrite.pair())
        self.guild.tell("CHANNEL_UPDATE", self.payload())
        if self.permissions().view_channel and not was_visible:
            threads = [thread.payload() for thread in self.guild.visible_threads() if thread.parent is self]
            self.guild.tell("THREAD_LIST_SYNC", {"channel_ids": [str(self.id)], "threads": threads, "members": []})

    def permissions(self):
        """The bot's permissions here."""
        granted = Permissions(self.guild.permissions.value & ~self._deny | self._allow)
        if self.guild.permissions.administrator:
            granted = Permissions.all()
        return granted if granted.view_channel and self.guild.joined_at else Permissions.none()

    def delete(self, *, silent=False):
        """As on Discord, no event tells of the messages and threads that go with it."""
        for thread in list(self.threads.values()):
            thread.delete(silent=True)
        del self.discord.channels[self.id], self.guild.channels[self.id]
        if self.guild.system_channel is self:
            self.guild.system_channel = None
        if not silent:
            self.guild.tell("CHANNEL_DELETE", self.payload())

    def payload(self):
        overwrite = {"id": str(self.discord.bot.id), "type": 1, "allow": str(self._allow), "deny": str(self._deny)}
        return super().payload() | {
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": self.position,
            "permission_overwrites": [overwrite],
        }


class Thread(Channel):
    def __init__(self, parent, id, name, private, invited):
        super().__init__(parent.discord, parent.guild, id, name, PRIVATE_THREAD if private else PUBLIC_THREAD)
        self.parent, self.invited = parent, invited
        self.archived = False
        self.archived_at = snowflake_time(id)
        parent.threads[id] = self.guild.active_threads[id] = self
        if parent.type == FORUM:
            parent._last_id = max(parent._last_id or 0, id)

    def add(self, message, *, silent=False, at=None):
        """A message sent now reopens an archived thread; one written into its past does not."""
        if self.archived and at is None and not message.ephemeral:
            self.unarchive(silent=silent)
        return super().add(message, silent=silent)

    def archive(self, *, at=None, silent=False):
        self._unlist()
        archive = self.parent.archives[self.type]
        self.archived, self.archived_at = True, at or self.discord.clock()
        # Pages are cut by this time, so it has to be unique even when the clock stands still.
        place = bisect_left(archive, self.archived_at, key=ARCHIVED_AT)
        while place < len(archive) and archive[place].archived_at == self.archived_at:
            self.archived_at += timedelta(microseconds=1)
            place += 1
        archive.insert(place, self)
        if not silent:
            self.announce("THREAD_UPDATE")

    def unarchive(self, *, silent=False):
        self._unlist()
        self.archived, self.archived_at = False, self.discord.clock()
        self.guild.active_threads[self.id] = self
        if not silent:
            self.announce("THREAD_UPDATE")

    def delete(self, *, silent=False):
        self._unlist()
        del self.discord.channels[self.id], self.parent.threads[self.id]
        if not silent:
            self.announce("THREAD_DELETE")

    def announce(self, event, **fields):
        if self.permissions().view_channel:
            self.guild.tell(event, self.payload() | fields)

    def permissions(self):
        permissions = self.parent.permissions()
        if self.type == PRIVATE_THREAD and not (self.invited or permissions.manage_threads):
            return Permissions.none()
        permissions.send_messages = permissions.send_messages_in_threads
        return permissions

    def payload(self):
        return super().payload() | {
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": str(self.discord.owner.id),
            "name": self.name,
            "message_count": len(self.by_id),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "archive_timestamp": self.archived_at.isoformat(),
                "auto_archive_duration": 1440,
                "locked": False,
            },
        }

    def _unlist(self):
        if self.archived:
            self.parent.archives[self.type].remove(self)
        else:
            del self.guild.active_threads[self.id]
