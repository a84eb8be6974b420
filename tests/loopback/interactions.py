"""One use of a command or button, from the member's key press to the bot's last edit."""
# ruff: noqa: ASYNC109  (a wait that has a default limit cannot hang a test)

import asyncio
import secrets
from dataclasses import replace
from datetime import timedelta
from time import perf_counter

from tests.loopback import limits, outgoing
from tests.loopback.commands import IN_DM, IN_GUILD
from tests.loopback.errors import ApiError, NoAnswer, Refused, Violation
from tests.loopback.messages import EPHEMERAL, LOADING, Message

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
REPLY, DEFER, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
CALLBACKS = {
    COMMAND: {REPLY, DEFER, MODAL},
    COMPONENT: {REPLY, DEFER, DEFER_UPDATE, UPDATE, MODAL},
    AUTOCOMPLETE: {CHOICES},
    MODAL_SUBMIT: {REPLY, DEFER, DEFER_UPDATE, UPDATE},
}
TOKEN_LIFE = timedelta(minutes=15)
SHOWN = {"text", "files", "embeds", "components", "buttons", "menus", "ephemeral", "pings"}


class Interaction:
    """Sent when made. Await it for the answer; its text, files and so on then follow the bot's later edits."""

    def __init__(self, member, channel, type, data, name, clicked=None):
        self.discord = discord = member.discord
        self.member, self.channel, self.type, self.name = member, channel, type, name
        self.id, self.token = discord.snowflake(), secrets.token_hex(16)
        self.message = self.choices = self.modal = self.acknowledged_in = self.answered_in = None
        self.deferred = False
        self.edits, self.followups = [], []
        self.clicked, self._original = clicked, None
        self._expires_at = discord.clock() + TOKEN_LIFE
        self._acknowledged, self._answered = asyncio.Event(), asyncio.Event()
        if channel.guild and channel.guild.members.get(member.id) is not member:
            raise Refused(f"{member} is not a member of {channel.guild}.")
        discord.interactions[self.token] = self
        self._started = perf_counter()
        if not discord.gateway.dispatch(channel.guild, "INTERACTION_CREATE", self._payload(data)):
            raise NoAnswer(f"No bot is connected to take {name!r}.")

    def __repr__(self):
        return f"<Interaction {self.name!r}: {self.message or self.choices}>"

    def __getattr__(self, name):
        if name not in SHOWN:
            raise AttributeError(name)
        return getattr(self.message, name)

    def __await__(self):
        return self.answered().__await__()

    async def acknowledged(self):
        window = self.discord.response_window
        await self._wait(self._acknowledged, self._started + window - perf_counter(), f"response within {window} s")
        return self

    async def answered(self, timeout=60):
        await self.acknowledged()
        await self._wait(self._answered, timeout, f"answer within {timeout} s of deferring")
        return self

    def expire(self):
        """End the token's fifteen minutes now."""
        self._expires_at = self.discord.clock()

    def respond(self, body, uploads):
        """The callback: the one first response."""
        kind, data = body["type"], body.get("data") or {}
        if self._acknowledged.is_set():
            raise Violation("Interaction has already been acknowledged.", code=40060)
        if (elapsed := perf_counter() - self._started) > self.discord.response_window:
            raise Violation(f"Unknown interaction: {self.name!r} waited {elapsed:.1f} s.", status=404, code=10062)
        if kind not in CALLBACKS[self.type]:
            raise Violation(f"Callback type {kind} does not answer an interaction of type {self.type}.")
        if kind == CHOICES:
            limits.check_choices(data["choices"])
            self.choices = data["choices"]
        elif kind == MODAL:
            limits.check_modal(data)
            self.modal = data
        elif kind == REPLY:
            self._original = outgoing.publish(outgoing.compose(self.channel, data, uploads, extra=self._marks()))
        elif kind == DEFER:
            flags = LOADING | (data.get("flags") or 0) & EPHEMERAL
            self._original = self.channel.add(
                Message(self.discord.snowflake(), self.channel, self.discord.bot, flags=flags, extra=self._marks())
            )
        else:
            self._original = outgoing.revise(self.clicked, data, uploads) if kind == UPDATE else self.clicked
        self.acknowledged_in, self.deferred = elapsed, kind in (DEFER, DEFER_UPDATE)
        self.message = self._original
        self._acknowledged.set()
        if not self.deferred:
            self._answer(self._original)
        return self._receipt(kind)

    def find(self, message_id):
        """The original response or a follow-up, for as long as the token lasts."""
        self._check_token()
        if message_id == "@original":
            message = self._original
        else:
            message = next((m for m in (self._original, *self.followups) if m and str(m.id) == message_id), None)
        if message is None or message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def edit(self, message, body, uploads):
        self.edits.append(replace(outgoing.revise(message, body, uploads)))
        self._answer(message)
        return message

    def follow_up(self, body, uploads):
        self._check_token()
        if self._original and self._original.flags & LOADING and not self._original.deleted:
            return self.edit(self._original, body, uploads)
        message = outgoing.publish(outgoing.compose(self.channel, body, uploads, extra=self._marks()))
        self.followups.append(message)
        self._answer(message)
        return message

    def _answer(self, message):
        if not self._answered.is_set():
            self.message, self.answered_in = message, perf_counter() - self._started
            self._answered.set()

    async def _wait(self, event, seconds, what):
        try:
            async with asyncio.timeout(seconds):
                await event.wait()
        except TimeoutError:
            raise NoAnswer(f"{self.name!r} got no {what}. Violations: {self.discord.violations}") from None

    def _check_token(self):
        if not self._acknowledged.is_set():
            raise ApiError(404, 10015, "Unknown Webhook")
        if self.discord.clock() >= self._expires_at:
            raise ApiError(401, 50027, "Invalid Webhook Token")

    def _marks(self):
        app = str(self.discord.bot.id)
        metadata = {"id": str(self.id), "type": self.type, "user": self.member.user.payload()}
        return {"type": 20, "application_id": app, "webhook_id": app, "interaction_metadata": metadata}

    def _receipt(self, kind):
        interaction, resource = {"id": str(self.id), "type": self.type}, {"type": kind}
        if message := self._original:
            interaction["response_message_id"] = str(message.id)
            interaction["response_message_loading"] = bool(message.flags & LOADING)
            interaction["response_message_ephemeral"] = message.ephemeral
            if not self.deferred:
                resource["message"] = message.payload()
        return {"interaction": interaction, "resource": resource}

    def _payload(self, data):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(self.discord.bot.id),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel": self.channel.payload(),
            "context": IN_GUILD if guild else IN_DM,
            "locale": "en-US",
            "app_permissions": str(self.channel.permissions().value),
            "attachment_size_limit": limits.FILE_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            **self.channel.address(),
        }
        if guild:
            payload["member"] = self.member.payload() | {"permissions": str(self.member.permissions.value)}
        else:
            payload["user"] = self.member.user.payload()
        if self.clicked:
            payload["message"] = self.clicked.payload()
        return payload
