"""Messages as they are sent, edited and deleted, and the Record result menu."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs.sending import respond, server_of
from bot.app.tracking.receipts import STRUCK, describe, refusal
from bot.core.claims import Source
from bot.core.wording import count, listing
from bot.store import admission
from bot.store.events import Outcome


class Tracking(commands.Cog):
    def __init__(self, bot: Guesswork) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._follow(message, is_new=True)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        await self._follow(payload.message, is_new=False)

    async def _follow(self, message: discord.Message, is_new: bool) -> None:
        if message.guild is None:
            return
        entry = await self.bot.directory.get(message.guild.id)
        tracked = entry.tracks(message.channel)
        if (is_new and not tracked) or not (event := await self.bot.tracker.read(message, entry)):
            return
        if isinstance(message.channel, discord.PartialMessageable) and entry.server.rules and event.players:
            # An archived thread is not cached, so its parent is not known.
            tracked = entry.tracks(await self.bot.fetch_channel(message.channel.id))
        [outcome] = await self.bot.tracker.record([event if tracked else replace(event, only_if_known=True)], entry)
        # A link's preview arriving is an update too, but no edit: the member has been answered already.
        self.bot.receipts.give(message, event, outcome, entry.server.reactions, replies=is_new or event.version > 0)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, payload: discord.RawMessageDeleteEvent) -> None:
        if payload.guild_id:
            await self.bot.tracker.erase(payload.guild_id, payload.channel_id, [payload.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, payload: discord.RawBulkMessageDeleteEvent) -> None:
        if payload.guild_id:
            await self.bot.tracker.erase(payload.guild_id, payload.channel_id, payload.message_ids)


@app_commands.context_menu(name="Record result")
@app_commands.guild_only()
async def record_result(interaction: Interaction, message: discord.Message) -> None:
    await respond(interaction, _record(interaction, message), private=True)


async def _record(interaction: Interaction, message: discord.Message) -> str:
    """The result is its author's, whoever asks."""
    bot = interaction.client
    entry = await bot.directory.get(server_of(interaction))
    if not entry.tracks(message.channel):
        raise InputError("This channel is not tracked. An admin can change that with /setup.")
    event = await bot.tracker.read(message, entry)
    if event and event.source is Source.APP_PICTURE and not event.players:
        await bot.tracker.record([event], entry)
        await bot.tracker.pictures.settled(event.server)
        return "I looked at its picture. One player's finished game counts at once, and the rest with the app's recap."
    if not event or not event.players:
        raise InputError((event and refusal(event)) or "I found no share or crossword count in that message.")
    # Only its author can bring back what they took back.
    own = event.author is not None and event.author.user_id == interaction.user.id
    again = own and await admission.lift(bot.database, event)
    [outcome] = await bot.tracker.record([replace(event, again=again or event.again)], entry)
    bot.receipts.give(message, event, outcome, entry.server.reactions, replies=False)
    if outcome in (Outcome.OPTED_OUT, Outcome.EMPTY, Outcome.WITHDRAWN):
        return "That was not recorded: its player has asked not to be tracked."
    if outcome is Outcome.TAKEN_BACK:
        return "Its player has taken that result back, and only they can record it again."
    if outcome is Outcome.GAME_OFF:
        return "That game is turned off here. An admin can turn it on with /setup."
    if outcome is Outcome.STRUCK:
        return STRUCK
    claims = [describe(claim) for claim in event.reading.claims if claim.game not in entry.server.games_off]
    what = f"the recap's {count(len(event.players), 'result')}" if event.recap else listing(claims, 1000)
    return f"{'Recorded' if outcome is Outcome.RECORDED else 'Already recorded:'} {what}. {refusal(event)}".strip()


async def setup(bot: Guesswork) -> None:
    await bot.add_cog(Tracking(bot))
    bot.tree.add_command(record_result)
