"""Messages, their files, and the JSON that Discord makes of them."""

import mimetypes
import re
from dataclasses import dataclass, field
from urllib.parse import quote

from discord.utils import snowflake_time

EPHEMERAL, LOADING, HAS_SNAPSHOT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 14, 1 << 15
ROW, BUTTON, SELECT, TEXT_INPUT, CHANNEL_SELECT, TEXT_DISPLAY, CONTAINER, LABEL = 1, 2, 3, 4, 8, 10, 17, 18
USER_MENTION = re.compile(r"<@!?(\d+)>")
WITHHELD = {"content": "", "embeds": [], "attachments": [], "components": []}


@dataclass
class File:
    name: str
    data: bytes = field(repr=False)
    alt: str | None = None
    id: int | None = None
    signature: int = field(default=0, compare=False)

    def expire(self):
        """The links given out so far stop working."""
        self.signature += 1

    @property
    def spoiler(self):
        return self.name.startswith("SPOILER_")

    def payload(self, discord):
        """The attachment object. From now on the file can be downloaded."""
        self.id = self.id or discord.snowflake()
        discord.attachments[self.id] = self
        url = f"{discord.url}/attachments/{self.id}/{quote(self.name, safe='')}?hm={self.signature}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "description": self.alt,
            "size": len(self.data),
            "content_type": mimetypes.guess_type(self.name)[0],
            "url": url,
            "proxy_url": url,
        }


def walk(components):
    """Every component, however deeply it is nested."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


@dataclass(eq=False, slots=True)
class Message:
    id: int
    channel: object
    author: object
    content: str = ""
    files: list | tuple = ()
    embeds: list | tuple = ()
    components: list | tuple = ()
    flags: int = 0
    reply_to: object = field(default=None, repr=False)
    forwarded: dict | None = field(default=None, repr=False)
    extra: dict = field(default_factory=dict, repr=False)
    pings: frozenset = frozenset()
    reactions: list = field(default_factory=list)
    edited_at: object = None
    deleted: bool = False

    @property
    def created_at(self):
        return snowflake_time(self.id)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        """The content, or the text displays of a Components V2 message."""
        return self.content or "\n".join(c["content"] for c in walk(self.components) if c["type"] == TEXT_DISPLAY)

    @property
    def buttons(self):
        return [component for component in walk(self.components) if component["type"] == BUTTON]

    @property
    def menus(self):
        return [component for component in walk(self.components) if component["type"] == SELECT]

    def edit(self, content, *, at=None, silent=False):
        self.content = content
        self.edited_at = at or self.channel.discord.clock()
        if not silent:
            self.announce("MESSAGE_UPDATE")

    def delete(self, *, silent=False):
        self.channel.discard(self)
        if not silent and not self.ephemeral:
            self.channel.tell("MESSAGE_DELETE", {"id": str(self.id)})

    def announce(self, event):
        if not self.ephemeral:
            self.channel.tell(event, self.payload(live=True), self)

    def withheld(self):
        """The fields that differ for a bot without the message-content intent."""
        bot = self.channel.discord.bot
        if self.channel.guild is None or self.author is bot or bot in self._mentioned():
            return {}
        if self.forwarded:
            return {**WITHHELD, "message_snapshots": [{"message": self.forwarded | WITHHELD}]}
        return WITHHELD

    def fetched(self):
        """The message as REST gives it."""
        return self.payload() if self.channel.discord.content_intent else self.payload() | self.withheld()

    def body(self):
        """The part of the payload that a forward copies."""
        return {
            "type": 19 if self.reply_to else 0,
            "content": self.content,
            "timestamp": self.created_at.isoformat(),
            "edited_timestamp": self.edited_at and self.edited_at.isoformat(),
            "flags": self.flags,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.payload(self.channel.discord) for file in self.files],
            "mentions": [user.payload() for user in self._mentioned()],
            "mention_roles": [],
        }

    def payload(self, *, live=False):
        """Only `live` payloads, those of the gateway, carry members and so nicknames."""
        data = self.body()
        data.update(id=str(self.id), channel_id=str(self.channel.id), author=self.author.payload(), **self.extra)
        data.update(pinned=False, tts=False, mention_everyone=False)
        if self.reply_to:
            data["message_reference"] = self.reply_to.reference()
        if self.forwarded:
            data["message_snapshots"] = [{"message": self.forwarded}]
        if self.reactions:
            data["reactions"] = [{"emoji": {"id": None, "name": e}, "count": 1, "me": True} for e in self.reactions]
        if live and self.channel.guild:
            members = self.channel.guild.members
            for holder, user_id in [(data, self.author.id), *((user, int(user["id"])) for user in data["mentions"])]:
                if user_id in members:
                    holder["member"] = members[user_id].partial()
        return data

    def reference(self):
        return {"type": 0, "message_id": str(self.id), **self.channel.address()}

    def _mentioned(self):
        if "<@" not in self.content:
            return []
        users = self.channel.discord.users
        return [users[i] for i in dict.fromkeys(map(int, USER_MENTION.findall(self.content))) if i in users]
