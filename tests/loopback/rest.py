"""The REST routes. A handler takes the server, the request and the path's parts, and returns JSON, or None for 204."""

from bisect import bisect_left
from datetime import datetime, timedelta
from operator import attrgetter

from tests.loopback import limits, outgoing
from tests.loopback.channels import ARCHIVED_AT, DM, FORUM, PRIVATE_THREAD, PUBLIC_THREAD
from tests.loopback.errors import ApiError, Violation
from tests.loopback.messages import EPHEMERAL

NONCE_LIFE = timedelta(minutes=3)
MESSAGE = "/channels/{channel}/messages/{message}"
WEBHOOK = "/webhooks/{application}/{token}"
ROUTES: list[tuple] = []


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


def _known(things, id, code, kind):
    if id not in things:
        raise ApiError(404, code, f"Unknown {kind}")
    return things[id]


def _reachable(guild):
    if not guild.joined_at:
        raise ApiError(403, 50001, "Missing Access")
    if not guild.available:
        raise ApiError(503, 0, "Service Unavailable")
    return guild


def _guild(discord, id):
    return _reachable(_known(discord.guilds, int(id), 10004, "Guild"))


def _channel(discord, id):
    channel = _known(discord.channels, int(id), 10003, "Channel")
    if channel.guild:
        _reachable(channel.guild)
    if not channel.permissions().view_channel:
        raise ApiError(403, 50001, "Missing Access")
    return channel


def _message(discord, channel, id):
    return _known(_channel(discord, channel).by_id, int(id), 10008, "Message")


def _changeable(message):
    if getattr(message.channel, "archived", False):
        raise ApiError(400, 50083, "Thread is archived")
    return message


def _limit(request, default, most):
    limit = int(request.query.get("limit", default))
    if not 1 <= limit <= most:
        raise Violation(f"The limit is {limit}; it must be 1 to {most}.")
    return limit


def _interaction(discord, token):
    return _known(discord.interactions, token, 10015, "Webhook")


@route("GET", "/users/{user}")
def get_user(discord, request, user):
    return (discord.bot if user == "@me" else _known(discord.users, int(user), 10013, "User")).payload()


@route("GET", "/oauth2/applications/@me")
def get_application(discord, request):
    return discord.application()


@route("GET", "/gateway/bot")
def get_gateway(discord, request):
    remaining = 1000 - len(discord.gateway.identifies)
    starts = {"total": 1000, "remaining": remaining, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": discord.gateway.url, "shards": discord.shards, "session_start_limit": starts}


@route("GET", "/applications/{application}/commands")
def get_commands(discord, request, application):
    return discord.commands


@route("PUT", "/applications/{application}/commands")
def sync_commands(discord, request, application):
    limits.check_commands(request.body)
    defaults = {"type": limits.SLASH_COMMAND, "description": "", "application_id": application, "version": "1"}
    discord.commands = [defaults | command | {"id": str(discord.old_snowflake())} for command in request.body]
    return discord.commands


@route("POST", "/users/@me/channels")
def open_direct_channel(discord, request):
    user = _known(discord.users, int(request.body["recipient_id"]), 10013, "User")
    return discord.direct_channel(user).payload()


@route("GET", "/guilds/{guild}/members/search")
def search_members(discord, request, guild):
    members = _guild(discord, guild).search(request.query["query"], _limit(request, 1, 1000))
    return [member.payload() for member in members]


@route("GET", r"/guilds/{guild}/members/{user:\d+}")
def get_member(discord, request, guild, user):
    return _known(_guild(discord, guild).members, int(user), 10007, "Member").payload()


@route("GET", "/channels/{channel}")
def get_channel(discord, request, channel):
    return _channel(discord, channel).payload()


def _thread_list(threads, **fields):
    return {"threads": [thread.payload() for thread in threads], "members": [], **fields}


@route("GET", "/guilds/{guild}/threads/active")
def active_threads(discord, request, guild):
    return _thread_list(_guild(discord, guild).visible_threads())


def _archive(discord, channel, type, *permissions):
    channel = _channel(discord, channel)
    if (channel.type == FORUM and type == PRIVATE_THREAD) or not hasattr(channel, "archives"):
        raise Violation("Cannot execute action on this channel type", code=50024)
    channel.require("read_message_history", *permissions)
    return channel.archives[type]


def _archive_page(request, threads, key, parse):
    before = request.query.get("before")
    stop = bisect_left(threads, parse(before), key=key) if before else len(threads)
    start = max(stop - _limit(request, 50, 100), 0)
    return _thread_list(reversed(threads[start:stop]), has_more=start > 0)


@route("GET", "/channels/{channel}/threads/archived/public")
def public_archive(discord, request, channel):
    return _archive_page(request, _archive(discord, channel, PUBLIC_THREAD), ARCHIVED_AT, datetime.fromisoformat)


@route("GET", "/channels/{channel}/threads/archived/private")
def private_archive(discord, request, channel):
    threads = _archive(discord, channel, PRIVATE_THREAD, "manage_threads")
    return _archive_page(request, threads, ARCHIVED_AT, datetime.fromisoformat)


@route("GET", "/channels/{channel}/users/@me/threads/archived/private")
def joined_private_archive(discord, request, channel):
    by_id = attrgetter("id")
    threads = sorted((thread for thread in _archive(discord, channel, PRIVATE_THREAD) if thread.invited), key=by_id)
    return _archive_page(request, threads, by_id, int)


@route("GET", "/channels/{channel}/messages")
def history(discord, request, channel):
    channel, limit = _channel(discord, channel), _limit(request, 50, 100)
    if not channel.permissions().read_message_history:
        return []
    bounds = {name: int(request.query[name]) for name in ("before", "after", "around") if name in request.query}
    return [message.fetched() for message in channel.page(limit, **bounds)]


@route("POST", "/channels/{channel}/messages")
def create_message(discord, request, channel):
    channel, body = _channel(discord, channel), request.body
    if channel.type == FORUM:
        raise Violation("Cannot send messages in a non-text channel", code=50008)
    if channel.type == DM and (channel.user.blocks_bot or not channel.user.dms_open):
        raise ApiError(403, 50007, "Cannot send messages to this user")
    channel.require(
        "send_messages", *["attach_files"] * bool(request.files), *["embed_links"] * bool(body.get("embeds"))
    )
    nonce = str(body.get("nonce") or "")
    limits.within("nonce", nonce, 25)
    earlier = discord.nonces.get(nonce)
    if body.get("enforce_nonce") and earlier and discord.clock() - earlier.created_at < NONCE_LIFE:
        return earlier.payload()
    body = body | {"flags": (body.get("flags") or 0) & ~EPHEMERAL}
    message = outgoing.publish(outgoing.compose(channel, body, request.files, reply_to=_replied(channel, body)))
    if nonce:
        discord.nonces[nonce] = message
    return message.payload()


def _replied(channel, body):
    if not (reference := body.get("message_reference")):
        return None
    if not channel.permissions().read_message_history:
        raise ApiError(403, 160002, "Cannot reply without permission to read message history")
    message = channel.by_id.get(int(reference["message_id"]))
    if message is None and reference.get("fail_if_not_exists", True):
        raise ApiError(400, 50035, "Invalid Form Body (message_reference: Unknown message)")
    return message


@route("GET", MESSAGE)
def get_message(discord, request, channel, message):
    if not _channel(discord, channel).permissions().read_message_history:
        raise ApiError(403, 50001, "Missing Access")
    return _message(discord, channel, message).fetched()


@route("PATCH", MESSAGE)
def edit_message(discord, request, channel, message):
    message = _changeable(_message(discord, channel, message))
    if message.author is not discord.bot:
        raise Violation("Cannot edit a message authored by another user", status=403, code=50005)
    return outgoing.revise(message, request.body, request.files).payload()


@route("DELETE", MESSAGE)
def delete_message(discord, request, channel, message):
    message = _message(discord, channel, message)
    if message.author is not discord.bot:
        message.channel.require("manage_messages")
    message.delete()


@route("PUT", MESSAGE + "/reactions/{emoji}/@me")
def add_reaction(discord, request, channel, message, emoji):
    message = _changeable(_message(discord, channel, message))
    message.channel.require("read_message_history", "add_reactions")
    if message.author.blocks_bot:
        raise ApiError(403, 90001, "Reaction blocked")
    if emoji.isascii() and ":" not in emoji:
        raise Violation("Unknown Emoji", code=10014)
    if emoji not in message.reactions:
        message.reactions.append(emoji)


@route("DELETE", MESSAGE + "/reactions/{emoji}/{user}")
def remove_reaction(discord, request, channel, message, emoji, user):
    message = _changeable(_message(discord, channel, message))
    if user not in ("@me", str(discord.bot.id)):
        message.channel.require("manage_messages")
    elif emoji in message.reactions:
        message.reactions.remove(emoji)


@route("POST", "/interactions/{id}/{token}/callback")
def respond(discord, request, id, token):
    receipt = _known(discord.interactions, token, 10062, "interaction").respond(request.body, request.files)
    return receipt if request.query.get("with_response") in ("1", "true") else None


@route("POST", WEBHOOK)
def follow_up(discord, request, application, token):
    return _interaction(discord, token).follow_up(request.body, request.files).payload()


@route("GET", WEBHOOK + "/messages/{message}")
def get_response(discord, request, application, token, message):
    return _interaction(discord, token).find(message).payload()


@route("PATCH", WEBHOOK + "/messages/{message}")
def edit_response(discord, request, application, token, message):
    interaction = _interaction(discord, token)
    return interaction.edit(interaction.find(message), request.body, request.files).payload()


@route("DELETE", WEBHOOK + "/messages/{message}")
def delete_response(discord, request, application, token, message):
    _interaction(discord, token).find(message).delete()
