"""`/remind`, and the one message a day that it sends."""

import asyncio
import logging
import math
from datetime import date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.components import action, view_of
from bot.app.cogs.sending import respond, server_of
from bot.app.posting import digest, was_posted
from bot.app.retries import attempts
from bot.app.timetable import Timetable, next_strike
from bot.app.tracking.history import Readable
from bot.app.tracking.members import player_of
from bot.app.tracking.receipts import may_write
from bot.core.clock import last_struck, read_time, read_zone, time_text
from bot.core.players import Player
from bot.core.wording import escape, listing
from bot.games.description import Game
from bot.games.registry import GAMES, WORDLE
from bot.store import privacy, reminders, servers, submissions
from bot.store.database import Database
from bot.store.reminders import Reminder
from bot.store.servers import Server
from bot.workers.fair_queue import FairQueue

log = logging.getLogger(__name__)

_OFF = ("off", "stop", "none", "never")
_AT_ONCE = 8
_HABIT = timedelta(days=7)
"""A member plays a game if they have a result in it this recently."""


@action("stop-reminders")
async def _stop_button(interaction: Interaction, server: int) -> None:
    await respond(interaction, _stop(interaction, server), private=True)


async def _stop(interaction: Interaction, server: int | None) -> str:
    if await reminders.cancel(interaction.client.database, server, interaction.user.id):
        return "Reminders are off. `/remind` starts them again."
    return "I found no reminder of yours. If one still arrives, use `/remind time:off` in the server it names."


def _zone(reminder: Reminder, server: Server) -> tzinfo:
    return ZoneInfo(reminder.timezone) if reminder.timezone else server.zone


async def _times(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [*await options.times(interaction, typed), *options.choices(["off"], typed)][:25]


async def _left(database: Database, reminder: Reminder, server: Server, now: datetime) -> list[str]:
    """The member's puzzles that have no result today. With no recent games, theirs is the one they last played or,
    failing that, the server's first."""
    on = [GAMES[key] for key in await submissions.games(database, server.id) if key not in server.games_off]
    today = {game: game.calendar.day_at(now, _zone(reminder, server)) for game in on}

    async def played(within: timedelta) -> dict[Game, date]:
        days = {game.key: (day - within, day) for game, day in today.items()}
        found = await submissions.played(database, server.id, Player.user(reminder.user), days)
        return {GAMES[key]: day for key, day in found.items()}

    latest = await played(_HABIT)
    if WORDLE in on and await reminders.in_app_recaps(database, reminder, (now - _HABIT).timestamp()):
        latest.setdefault(WORDLE, date.min)
    theirs = [game for game in on if game in latest]
    if not theirs:
        earlier = await played(timedelta(days=365))
        theirs = [max(earlier, key=earlier.__getitem__)] if earlier else on[:1]
    left = [game for game in theirs if latest.get(game) != today[game]]
    return [_title(game, today[game]) for game in left] if on else ["Today's puzzle"]


def _title(game: Game, day: date) -> str:
    return game.title(game.calendar.number_on(day), None)


class Reminders(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot
        self._turns = FairQueue(_AT_ONCE, per_server=_AT_ONCE // 2)
        self._timetable = Timetable(bot, "reminders", self._attend)
        self._in_hand: set[tuple[int, int]] = set()
        """The server and user of each reminder that is being sent."""
        bot.duties.append(self._timetable.tick)

    @commands.Cog.listener()
    async def on_server_changed(self, server: int) -> None:
        self._timetable.wake(server)

    @app_commands.command(description="Get one reminder a day, only if you have a game left to play")
    @app_commands.describe(
        time="When, such as 20:00 or 8pm; or off (default: show your reminder)",
        timezone="Your time zone (default: the server's)",
    )
    @app_commands.autocomplete(time=_times, timezone=options.zones)
    async def remind(self, interaction: Interaction, time: str | None = None, timezone: str | None = None) -> None:
        stopping = time is not None and time.strip().lower() in _OFF
        work = _stop(interaction, interaction.guild_id) if stopping else self._set(interaction, time, timezone)
        await respond(interaction, work, private=True)

    async def _set(self, interaction: Interaction, time: str | None, timezone: str | None) -> str:
        database, user = self.bot.database, player_of(interaction.user)
        server = await servers.get(database, server_of(interaction))
        reminder = await reminders.find(database, server.id, interaction.user.id)
        minute = read_time(time) if time else reminder.minute if reminder else None
        if minute is None:
            return "You have no reminder. `/remind time:20:00` sends you one on days you have not played by then."
        if not (await privacy.opt_outs(database, server.id)).allow(user, self.bot.now()):
            raise InputError(
                "You have asked not to be tracked, so I cannot tell whether you have played. See /privacy."
            )
        zone = read_zone(timezone) if timezone else reminder.timezone if reminder else None
        if time or timezone:
            done = last_struck(self.bot.clock(), ZoneInfo(zone) if zone else server.zone, minute).toordinal()
            channel = interaction.channel_id or 0
            await reminders.save(database, Reminder(server.id, interaction.user.id, channel, minute, zone, done))
            self._timetable.wake(server.id)
        return (
            f"At {time_text(minute)} ({escape(zone or server.timezone or 'UTC')}) I remind you of any game that you "
            "play and have left that day: by direct message or, if those are closed, in the channel where you asked. "
            "`/remind time:off` stops it."
        )

    async def _attend(self, server_id: int) -> float:
        async with self._turns.turn(server_id):
            if not (every := await reminders.of_server(self.bot.database, server_id)):
                return math.inf
            server, now = await servers.get(self.bot.database, server_id), self.bot.clock()
        for reminder in every:
            if _is_due(reminder, server, now) and (server_id, reminder.user) not in self._in_hand:
                self._in_hand.add((server_id, reminder.user))
                self.bot.spawn(self._remind(server, reminder.user))
                await asyncio.sleep(0)
        return min(next_strike(now, _zone(reminder, server), reminder.minute) for reminder in every)

    async def _remind(self, server: Server, user: int) -> None:
        """The day is claimed before the message is sent: a crash in between costs one reminder, and never sends two."""
        delivery = None
        try:
            async for attempt in attempts(f"A reminder in server {server.id}"):
                with attempt:
                    async with self._turns.turn(server.id):
                        if delivery := delivery or await self._prepare(server, user):
                            await delivery.send()
        except discord.HTTPException as error:
            log.info("Could not send a reminder in server %d: %s", server.id, error)
        finally:
            self._in_hand.discard((server.id, user))

    async def _prepare(self, server: Server, user: int) -> "_Delivery | None":
        database, now = self.bot.database, self.bot.clock()
        guild, reminder = self.bot.current_guild(server.id), await reminders.find(database, server.id, user)
        if not (guild and reminder and _is_due(reminder, server, now)):
            return None
        delivery, day = None, now.astimezone(_zone(reminder, server)).toordinal()
        if left := await _left(database, reminder, server, now):
            try:
                delivery = _Delivery(self.bot, await guild.fetch_member(user), reminder.channel, day, left)
            except discord.NotFound:
                await reminders.cancel(database, server.id, user)
        return delivery if await reminders.claim(database, reminder, day) else None


def _is_due(reminder: Reminder, server: Server, now: datetime) -> bool:
    """A `done` that is days ahead was written under a wrong clock."""
    zone = _zone(reminder, server)
    today = now.astimezone(zone).date()
    return today == last_struck(now, zone, reminder.minute) and not 0 <= reminder.done - today.toordinal() <= 2


class _Delivery:
    """One reminder. `send` can be repeated after a failure, and the member still gets it once."""

    def __init__(self, bot: Guesswork, member: discord.Member, channel: int, day: int, left: list[str]) -> None:
        self._bot, self._member, self._channel = bot, member, channel
        self._nonce = digest(f"{member.guild.id} {member.id} {day}").hex()
        self._text = (
            f"{listing(left, 1500)} {'are' if left[1:] else 'is'} waiting for you in {escape(member.guild.name)}."
        )
        self._stale_at = bot.now() + 6 * 3600
        self._tried: dict[int, float] = {}
        """By channel, when it was last sent there."""

    async def send(self) -> None:
        member = self._member
        try:
            stop = view_of([_stop_button.button("Stop reminders", member.guild.id)])
            await self._post(await member.create_dm(), self._text, stop)
        except discord.Forbidden:
            channel = member.guild.get_channel_or_thread(self._channel)
            if isinstance(channel, Readable) and may_write(channel):
                await self._post(channel, f"{member.mention} {self._text} `/remind time:off` stops these.", view_of([]))

    async def _post(self, channel: Readable | discord.DMChannel, text: str, view: discord.ui.View) -> None:
        now, tried = self._bot.now(), self._tried.get(channel.id)
        if now < self._stale_at and not (tried and await was_posted(channel, digest(text), tried, now)):
            self._tried[channel.id] = now
            only_them = discord.AllowedMentions(users=[self._member])
            await channel.send(text, view=view, nonce=self._nonce, allowed_mentions=only_them)


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Reminders(bot))
