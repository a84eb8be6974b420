"""Turn the body of a request into one of the bot's messages, or an edit of one."""

import re
from dataclasses import replace

from tests.loopback import limits
from tests.loopback.messages import EPHEMERAL, LOADING, USER_MENTION, Message

ROLE_MENTION = re.compile(r"<@&(\d+)>")
ALLOW_ALL = {"parse": ["users", "roles", "everyone"], "replied_user": True}


def compose(channel, body, uploads, **fields):
    """A checked new message, not yet in its channel."""
    discord = channel.discord
    blank = Message(discord.snowflake(), channel, discord.bot, flags=body.get("flags") or 0, **fields)
    return _written(blank, body, uploads)


def publish(message):
    message.channel.add(message)
    _record(message)
    return message


def revise(message, body, uploads):
    """Apply an edit, all of it or none. Whether a message is ephemeral never changes."""
    draft = _written(message, body, uploads)
    for name in ("content", "embeds", "components", "files", "flags", "pings"):
        setattr(message, name, getattr(draft, name))
    message.edit(message.content)
    _record(message)
    return message


def _record(message):
    message.channel.discord.sent.append(replace(message))


def _written(message, body, uploads):
    flags = (message.flags | (body.get("flags") or 0) & ~EPHEMERAL) & ~LOADING
    draft = replace(message, flags=flags, files=_files(message, body, uploads))
    for name, empty in (("content", ""), ("embeds", ()), ("components", ())):
        if name in body:
            setattr(draft, name, body[name] or empty)
    limits.check_message(draft)
    draft.pings = _pings(draft, body.get("allowed_mentions"))
    return draft


def _files(message, body, uploads):
    if body.get("attachments") is None:
        return [*message.files, *uploads]
    listed = {int(entry["id"]): entry for entry in body["attachments"]}
    for index, file in enumerate(uploads):
        file.alt = listed.get(index, {}).get("description")
    return [*(file for file in message.files if file.id in listed), *uploads]


def _pings(message, allowed):
    """User ids, role ids and "everyone": whom the text notifies if the bot may mention everybody."""
    allowed = ALLOW_ALL if allowed is None else allowed
    parse, pings = allowed.get("parse", ()), set()
    for kind, pattern in (("users", USER_MENTION), ("roles", ROLE_MENTION)):
        named = set(map(int, pattern.findall(message.text)))
        pings |= named if kind in parse else named & set(map(int, allowed.get(kind) or ()))
    if "everyone" in parse and re.search("@(everyone|here)", message.text):
        pings.add("everyone")
    if message.reply_to and allowed.get("replied_user"):
        pings.add(message.reply_to.author.id)
    return frozenset(pings)
