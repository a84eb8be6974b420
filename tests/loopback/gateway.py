"""The gateway: connections, the sessions that outlive them, and which session hears which event."""

import asyncio
import json
import secrets
from collections import deque

from aiohttp import WSMsgType, web
from discord import Intents

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, REQUEST_MEMBERS, INVALID_SESSION, HELLO, ACK = (
    0,
    1,
    2,
    6,
    7,
    8,
    9,
    10,
    11,
)
PING = object()


class Connection:
    """One websocket, and the frames waiting to go out on it."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.session = None
        self.outbox = asyncio.Queue()
        self.pings = self.pongs = 0

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    def ping(self):
        self.pings += 1
        self.outbox.put_nowait(PING)
        return self.pings

    def detach(self):
        if self.session and self.session.connection is self:
            self.session.connection = None
        self.session = None

    def drop(self):
        self.detach()
        self.transport.abort()

    async def write(self):
        while True:
            frame = await self.outbox.get()
            await (self.socket.ping() if frame is PING else self.socket.send_str(frame))
            if self.outbox.qsize() % 32 == 31:
                await asyncio.sleep(0)  # REST is served during a burst too.


class Session:
    def __init__(self, shard, shard_count, intents):
        self.id = secrets.token_hex(16)
        self.shard, self.shard_count, self.intents = shard, shard_count, intents
        self.connection = None
        self.sequence = 0
        self.unconfirmed = deque()

    def owns(self, guild):
        return self.shard == ((guild.id >> 22) % self.shard_count if guild else 0)

    def wants(self, guild, event):
        if event.startswith("MESSAGE_"):
            return self.intents.guild_messages if guild else self.intents.dm_messages
        return event == "INTERACTION_CREATE" or self.intents.guilds

    def send(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.unconfirmed.append(frame)
        if self.connection:
            self.connection.outbox.put_nowait(frame)

    def confirm(self, sequence):
        while len(self.unconfirmed) > self.sequence - min(sequence or 0, self.sequence):
            self.unconfirmed.popleft()

    def attach(self, connection):
        if self.connection:
            self.connection.drop()
        self.connection, connection.session = connection, self
        for frame in self.unconfirmed:
            connection.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.sessions = {}
        self.connections = set()
        self.identifies = []
        self.resumes = 0
        self.refusals = []
        """What the next connections meet: an HTTP status, or "close" for a socket that closes before HELLO."""
        self.heartbeat_seconds = 41.25
        self.open = asyncio.Event()
        self.open.set()

    @property
    def url(self):
        return self.discord.url.replace("http", "ws", 1) + "/gateway"

    def connected(self, shard=None):
        return [s for s in self.sessions.values() if s.connection and shard in (None, s.shard)]

    def online(self, shards=None):
        """Whether these shards are connected; by default, all those of the count that the bot gave."""
        sessions = self.connected()
        if not sessions:
            return False
        return {session.shard for session in sessions} >= set(shards or range(sessions[-1].shard_count))

    def dispatch(self, guild, event, data, message=None):
        """Queue an event for the sessions that should hear it, and say whether there was one."""
        # A server that has only the commands still sends interactions.
        if guild and not ((guild.joined_at or event == "INTERACTION_CREATE") and guild.available):
            return False
        sessions = [s for s in self.sessions.values() if s.owns(guild) and s.wants(guild, event)]
        for session in sessions:
            session.send(event, data | message.withheld() if message and not session.intents.message_content else data)
        return bool(sessions)

    def drop(self, shard=None):
        """Cut the connection without a word. The bot can RESUME."""
        for session in self.connected(shard):
            session.connection.drop()

    def ask_to_reconnect(self, shard=None):
        for session in self.connected(shard):
            session.connection.send(RECONNECT)
            session.connection.detach()

    def invalidate(self, shard=None):
        """End the session, so that the bot must IDENTIFY afresh and nothing is replayed."""
        for session in [s for s in self.sessions.values() if shard in (None, s.shard)]:
            del self.sessions[session.id]
            if session.connection:
                session.connection.send(INVALID_SESSION, False)
                session.connection.detach()

    async def serve(self, request):
        refusal = self.refusals.pop(0) if self.refusals else None
        if isinstance(refusal, int):
            return web.Response(status=refusal)
        socket = web.WebSocketResponse(compress=False, autoping=False)
        await socket.prepare(request)
        if refusal:
            await socket.close(code=1001)
            return socket
        connection = Connection(socket, request.transport)
        self.connections.add(connection)
        writer = asyncio.create_task(connection.write())
        try:
            await self.open.wait()
            connection.send(HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000})
            await self._read(connection)
        finally:
            connection.detach()
            self.connections.discard(connection)
            self.discord.stir()
            writer.cancel()
            await asyncio.gather(writer, return_exceptions=True)
        return socket

    async def _read(self, connection):
        while True:
            frame = await connection.socket.receive()
            if frame.type is WSMsgType.PONG:
                connection.pongs += 1
            elif frame.type is WSMsgType.TEXT:
                if close_code := self._receive(connection, **frame.json()):
                    await connection.socket.close(code=close_code)
            else:
                if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001) and connection.session:
                    del self.sessions[connection.session.id]
                return
            self.discord.stir()

    def _receive(self, connection, op, d):
        """Act on one frame. A returned number is the code to close with."""
        session = connection.session
        if op == IDENTIFY:
            return self._identify(connection, d)
        if op == RESUME:
            self._resume(connection, d)
        elif op == HEARTBEAT:
            connection.send(ACK)
            if session:
                session.confirm(d)
        elif op == REQUEST_MEMBERS and session:
            self._send_members(session, d)
        return None

    def _identify(self, connection, data):
        discord, intents = self.discord, Intents._from_value(data["intents"])
        shard, count = data.get("shard", (0, 1))
        self.identifies.append({"shard": shard, "shard_count": count, "intents": intents})
        if data["token"] != discord.token:
            return 4004
        if not 0 <= shard < count:
            return 4010
        if intents.members or intents.presences or (intents.message_content and not discord.content_intent):
            return 4014
        self.sessions = {id: s for id, s in self.sessions.items() if s.connection or s.shard != shard}
        session = Session(shard, count, intents)
        self.sessions[session.id] = session
        session.attach(connection)
        guilds = [guild for guild in discord.guilds.values() if guild.joined_at and session.owns(guild)]
        ready = {
            "v": 10,
            "user": discord.bot.payload(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "application": discord.application(),
        }
        session.send("READY", ready)
        for guild in guilds:
            if guild.available:
                session.send("GUILD_CREATE", guild.snapshot() | {"unavailable": False})
        return None

    def _resume(self, connection, data):
        session = self.sessions.get(data["session_id"])
        if session is None or data["token"] != self.discord.token:
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.confirm(data["seq"])
        session.attach(connection)
        session.send("RESUMED", {})

    def _send_members(self, session, data):
        guild = self.discord.guilds[int(data["guild_id"])]
        if data.get("user_ids"):
            members = [guild.members[int(id)] for id in data["user_ids"] if int(id) in guild.members]
        else:
            members = guild.search(data["query"], min(data["limit"] or 100, 100))
        chunk = {"guild_id": str(guild.id), "chunk_index": 0, "chunk_count": 1, "nonce": data.get("nonce")}
        session.send("GUILD_MEMBERS_CHUNK", chunk | {"members": [member.payload() for member in members]})
