"""`/setup`, `/link` and `/remove`."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options, recap
from bot.app.cogs.options import Channel
from bot.app.cogs.sending import ask, respond, server_of
from bot.app.tracking.members import player_of
from bot.core.clock import read_time, read_zone, time_text
from bot.core.players import Player
from bot.core.wording import escape, listing
from bot.replies.questions import Score
from bot.store import players, servers, submissions
from bot.store.servers import Server


@app_commands.command(name="setup", description="Show or change this server's settings")
@app_commands.describe(
    timezone="The time zone that days, weeks and the recap follow",
    track="Track only this channel, and any others named the same way",
    ignore="Stop tracking this channel",
    track_all="Go back to tracking every channel I can read",
    recap_channel="Where the daily recap is posted",
    recap_time="When it is posted, such as 09:00",
    recap_off="Stop posting the recap",
    reactions="Whether recorded results get a reaction",
)
@app_commands.autocomplete(timezone=options.zones, recap_time=options.times)
@options.for_admins
async def setup_command(
    interaction: Interaction,
    timezone: str | None = None,
    track: Channel | None = None,
    ignore: Channel | None = None,
    track_all: bool = False,
    recap_channel: discord.TextChannel | None = None,
    recap_time: str | None = None,
    recap_off: bool = False,
    reactions: bool | None = None,
) -> None:
    async def configure() -> str:
        bot = interaction.client
        if recap_channel and not recap.may_post(recap_channel):
            raise InputError("I need View Channel, Send Messages and Attach Files there, so nothing was changed.")
        before = await servers.get(bot.database, server_of(interaction))
        server = replace(
            _with_channels(before, track, ignore, track_all),
            timezone=read_zone(timezone) if timezone else before.timezone,
            recap_channel=None if recap_off else recap_channel.id if recap_channel else before.recap_channel,
            recap_minute=read_time(recap_time) if recap_time else before.recap_minute,
            reactions=before.reactions if reactions is None else reactions,
        )
        if server.recap_channel and not before.recap_channel:
            server = replace(server, recap_done=recap.due(server, bot.clock()))
        await servers.configure(bot.database, server)
        bot.directory.forget(server.id)
        return _settings(server)

    await respond(interaction, configure(), private=True)


def _with_channels(server: Server, track: Channel | None, ignore: Channel | None, track_all: bool) -> Server:
    rules, only_listed = ({}, False) if track_all else (dict(server.rules), server.only_listed)
    if track:
        # Naming a channel that was ignored only brings it back.
        only_listed = only_listed or replace(server, rules=rules).tracks(track.id, getattr(track, "parent_id", None))
        rules[track.id] = True
    if ignore:
        rules[ignore.id] = False
    return replace(server, rules=rules, only_listed=only_listed)


def _settings(server: Server) -> str:
    tracked, ignored = ([f"<#{c}>" for c, rule in server.rules.items() if rule == wanted] for wanted in (True, False))
    channels = (f"only {listing(tracked, 600)}" if tracked else "none") if server.only_listed else "all that I can read"
    posted = f"in <#{server.recap_channel}> at {time_text(server.recap_minute)}"
    return "\n".join(
        [
            f"**Time zone:** {escape(server.timezone or 'not set, so UTC')}",
            f"**Tracked channels:** {channels}" + (f", ignoring {listing(ignored, 600)}" if ignored else ""),
            f"**Daily recap:** {posted if server.recap_channel else 'off until you give a `recap_channel`'}",
            f"**Reactions:** {'on' if server.reactions else 'off'}",
        ]
    )


async def _names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    known = await players.everyone(interaction.client.database, interaction.guild_id or 0)
    bare = sorted((player for player in known if player.user_id is None), key=known.__getitem__)
    return options.choices((player.name for player in bare), typed)


@app_commands.command(description="Say whose the results kept under a plain name are")
@app_commands.describe(
    name="The name in the official app's recaps or in a sheet",
    player="The member it belongs to",
    undo="Take the link away instead",
)
@app_commands.autocomplete(name=_names)
@options.for_admins
async def link(interaction: Interaction, name: Range[str, 1, 100], player: discord.User, undo: bool = False) -> None:
    async def merge() -> str:
        # A name may itself begin with @, so it is tried as typed first.
        database, server = interaction.client.database, server_of(interaction)
        keys = {known.key for known in await players.everyone(database, server)}
        bare = Player.named(name if Player.named(name).key in keys else name.removeprefix("@"))
        await players.link(database, server, bare, None if undo else player_of(player))
        if undo:
            return f"The results of {escape(bare.name)} stand under that name again."
        return f"The results of {escape(bare.name)}, past and future, now count for {player.mention}."

    await respond(interaction, merge(), private=True)


@app_commands.command(description="Strike a Wordle result, so that no backfill or import brings it back")
@app_commands.describe(player="Whose result", puzzle="The Wordle's number or date", undo="Let it count again instead")
@app_commands.autocomplete(puzzle=options.puzzles)
@options.for_admins
async def remove(interaction: Interaction, player: discord.User, puzzle: str, undo: bool = False) -> None:
    async def strike() -> str:
        database, server, who = interaction.client.database, server_of(interaction), player_of(player)
        number = await options.puzzle_of(interaction, puzzle)
        if undo and not await submissions.unstrike(database, server, who, number):
            raise InputError("That result has not been removed.")
        result = (await ask(interaction, Score(who, number))).text
        if undo:
            return f"{result} counts again."
        await submissions.strike(database, server, who, number)
        return f"Removed {result}. The same command with `undo:True` brings it back."

    await respond(interaction, strike(), private=True)


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(setup_command)
    bot.tree.add_command(link)
    bot.tree.add_command(remove)
