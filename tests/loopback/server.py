"""The loopback Discord itself: its state, and the handles that a test holds it by."""
# ruff: noqa: ASYNC109  (a wait that has a default limit cannot hang a test)

import asyncio
import contextlib
import inspect
import itertools
from datetime import UTC, datetime
from time import monotonic

from aiohttp import web
from discord import ApplicationFlags
from discord.utils import time_snowflake

from tests.loopback import transport
from tests.loopback.answers import Answers
from tests.loopback.channels import DirectChannel
from tests.loopback.faults import RateLimits, Rule
from tests.loopback.gateway import Gateway
from tests.loopback.guilds import BOT_PERMISSIONS, Guild
from tests.loopback.users import User

LONG_AGO = time_snowflake(datetime(2020, 1, 1, tzinfo=UTC))
POLL_SECONDS = 0.02


class Discord:
    """See the package's docstring. `content_intent` is the switch in the developer portal."""

    def __init__(self, *, clock=None, shards=1, content_intent=True, rate_limits=False, response_window=3.0):
        self.clock = clock or (lambda: datetime.now(UTC))
        self.shards, self.content_intent = shards, content_intent
        self.rate_limits, self.response_window = rate_limits, response_window
        self.token = "loopback.token.for-tests"
        self.url = None
        self.users, self.guilds, self.channels = {}, {}, {}
        self.interactions, self.attachments, self.nonces = {}, {}, {}
        self.commands, self.requests, self.sent, self.violations, self.rules = [], [], [], [], []
        self.gateway, self.answers, self.buckets = Gateway(self), Answers(self), RateLimits()
        self._direct_channels = {}
        self._serial = itertools.count(1)
        self._waiters = set()
        self.bot, self.owner = self.user("Guesswork", bot=True), self.user("owner")

    async def __aenter__(self):
        self._runner = web.AppRunner(transport.application(self), access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        for connection in self.gateway.connections:
            connection.drop()
        await self._runner.cleanup()

    def snowflake(self, at=None):
        """A new id for this moment. Ids of the same millisecond rise in the order they were made."""
        return time_snowflake(at or self.clock()) + next(self._serial) % (1 << 22)

    def old_snowflake(self):
        """A new id from before Wordle, for things that any history can be written into."""
        return LONG_AGO + (next(self._serial) << 22)

    def user(self, username, *, id=None, **account):
        user = User(id or self.old_snowflake(), username, **account)
        self.users[user.id] = user
        return user

    def guild(self, name="Friends", *, id=None, shard=None, joined=True, joined_at=None, permissions=BOT_PERMISSIONS):
        """A server. Servers take the shards in turn, unless `shard` or `id` says otherwise."""
        shard = (len(self.guilds) if shard is None else shard) % self.shards
        id = id or next(new for new in iter(self.old_snowflake, None) if (new >> 22) % self.shards == shard)
        self.guilds[id] = guild = Guild(self, id, name, permissions)
        if joined:
            guild.add_bot(at=joined_at)
        return guild

    def direct_channel(self, user):
        if user.id not in self._direct_channels:
            self._direct_channels[user.id] = DirectChannel(self, user)
        return self._direct_channels[user.id]

    def application(self):
        return {
            "id": str(self.bot.id),
            "name": self.bot.username,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.owner.payload(),
            "verify_key": "",
            "flags": ApplicationFlags(gateway_message_content_limited=self.content_intent).value,
        }

    def requested(self, method="*", path=""):
        return [request for request in self.requests if request.matches(method, path)]

    def fail(self, method, path, status=500, *, times=1, after=0, code=0, retry_after=0.05, accept=False):
        """Answer with an error. discord.py tries a 500, 502 or 504 again after 1, 3, 5 and 7 s, but not a 503."""
        self.rules.append(Rule(method, path, times, after, accept, status, code, retry_after))
        return self.rules[-1]

    def delay(self, method, path, seconds=None, *, times=None, after=0, accept=False):
        """Hold requests for `seconds`, or until the rule is cancelled."""
        self.rules.append(Rule(method, path, times, after, accept, seconds=seconds))
        return self.rules[-1]

    def stir(self):
        """Wake whatever waits in until()."""
        for waiter in self._waiters:
            waiter.set()

    async def until(self, predicate, timeout=20):
        """Return the predicate's first true value. It is tried on all activity, and every 20 ms for outside state."""
        deadline, waiter = monotonic() + timeout, asyncio.Event()
        self._waiters.add(waiter)
        try:
            while True:
                waiter.clear()
                value = predicate()
                if value := (await value if inspect.isawaitable(value) else value):
                    return value
                if monotonic() > deadline:
                    raise TimeoutError(f"Still false after {timeout} s. Violations: {self.violations}")
                poll = asyncio.get_running_loop().call_later(POLL_SECONDS, waiter.set)
                await waiter.wait()
                poll.cancel()
        finally:
            self._waiters.discard(waiter)

    async def delivered(self, timeout=60):
        """Wait until each connection has read every event so far: it answers a ping only after what came before."""
        pings = {session.connection: session.connection.ping() for session in self.gateway.connected()}
        await self.until(lambda: all(c.pongs >= ping or not c.session for c, ping in pings.items()), timeout)

    async def ready(self, shards=None, timeout=60):
        """Wait until these shards (all by default) are connected and have read their servers."""
        await self.until(lambda: self.gateway.online(shards), timeout)
        await self.delivered()

    @contextlib.asynccontextmanager
    async def disconnected(self, *, resume=True):
        """Keep the bot off the gateway for the block, and wait until it is back."""
        await self.delivered()
        shards = [session.shard for session in self.gateway.connected()]
        self.gateway.open.clear()
        self.gateway.drop()
        if not resume:
            self.gateway.invalidate()
        try:
            yield
        finally:
            self.gateway.open.set()
        await self.ready(shards)
