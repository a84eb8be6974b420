"""`/setup`, `/link` and `/remove`."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options, recap
from bot.app.cogs.options import Channel
from bot.app.cogs.sending import in_time, respond, send, server_of
from bot.app.tracking.members import player_of
from bot.app.tracking.receipts import result, title
from bot.core.claims import Claim, series_key
from bot.core.clock import read_time, read_zone, time_text
from bot.core.players import Player
from bot.core.wording import escape, listing
from bot.games.crossword.series import split_name
from bot.games.description import Game
from bot.games.registry import GAMES, game_named
from bot.store import players, servers, strikes
from bot.store.entries import Entry
from bot.store.servers import Server


async def _games_off(interaction: Interaction, typed: str) -> list[Choice[str]]:
    off = (await interaction.client.directory.get(interaction.guild_id or 0)).server.games_off
    return options.game_choices(sorted(off), typed)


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
    game_off="Stop tracking and showing a game",
    game_on="Track a game again",
)
@app_commands.autocomplete(timezone=options.zones, recap_time=options.times, game_off=options.games, game_on=_games_off)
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
    game_off: str | None = None,
    game_on: str | None = None,
) -> None:
    async def configure() -> str:
        bot = interaction.client
        if recap_channel and not recap.may_post(recap_channel):
            raise InputError("I need View Channel, Send Messages and Attach Files there, so nothing was changed.")
        before = await servers.get(bot.database, server_of(interaction))
        off, on = ({game_named(name).key} if name else set() for name in (game_off, game_on))
        server = replace(
            _with_channels(before, track, ignore, track_all),
            timezone=read_zone(timezone) if timezone else before.timezone,
            recap_channel=None if recap_off else recap_channel.id if recap_channel else before.recap_channel,
            recap_minute=read_time(recap_time) if recap_time else before.recap_minute,
            reactions=before.reactions if reactions is None else reactions,
            games_off=(before.games_off | off) - on,
        )
        await recap.configure(bot, server)
        return _settings(server)

    await send(interaction, await in_time(interaction, configure(), private=True), True, [])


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
    off = [game.name for game in GAMES.values() if game.key in server.games_off]
    posted = f"in <#{server.recap_channel}> at {time_text(server.recap_minute)}"
    return "\n".join(
        [
            f"**Time zone:** {escape(server.timezone or 'not set, so UTC')}",
            f"**Tracked channels:** {channels}" + (f", ignoring {listing(ignored, 600)}" if ignored else ""),
            f"**Daily recap:** {posted if server.recap_channel else 'off until you give a `recap_channel`'}",
            f"**Reactions:** {'on' if server.reactions else 'off'}",
            f"**Games:** all{f' but {listing(off, 500)}' if off else ''}",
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


async def _puzzle(interaction: Interaction, game: Game, text: str) -> Claim:
    """The puzzle that `/remove` names, as a claim without a score."""
    if not game.has_series:
        day = await options.day_of(interaction, game, text)
        return Claim(game.key, day, game.calendar.number_on(day), None)
    today, entry = await options.local_date(interaction), await interaction.client.directory.get(server_of(interaction))
    name = split_name(text, today, entry.series)
    return Claim(game.key, name.day or today, name.number, None, series=name.series)


@app_commands.command(description="Strike a result, so that no backfill or import brings it back")
@app_commands.describe(
    player="Whose result",
    puzzle="The puzzle's number or date, or a crossword's name: Guardian 29,412",
    game="The game (default: this server's usual one)",
    undo="Let it count again instead",
)
@app_commands.autocomplete(puzzle=options.puzzles, game=options.games)
@options.for_admins
async def remove(
    interaction: Interaction, player: discord.User, puzzle: str, game: str | None = None, undo: bool = False
) -> None:
    async def strike() -> str:
        bot, server, who = interaction.client, server_of(interaction), player_of(player)
        named = await _puzzle(interaction, await options.game_of(interaction, game), puzzle)
        await bot.tracker.pictures.move_strikes(server)
        look_up = partial(bot.pool.with_group, server, interaction.user.id)
        recaps = await look_up("bot.results.entries:recaps_on", named.game, named.day)
        if undo and not await strikes.unstrike(bot.database, server, who, named, recaps):
            raise InputError("That result has not been removed.")
        found: list[Entry] = await look_up("bot.results.entries:matching", who, named.game, named.day, named.number)
        claims = [entry.claim for entry in found if series_key(entry.claim.series) == series_key(named.series)]
        if not claims:
            raise InputError(f"{who.name} has no result for {title(named)}.")
        what = f"{escape(who.name)}'s {listing([result(claim) for claim in claims])} in {escape(title(claims[0]))}"
        if undo:
            return f"{what} counts again."
        await strikes.strike(bot.database, server, who, named, recaps)
        return f"Removed {what}. The same command with `undo:True` brings it back."

    await respond(interaction, strike(), private=True)


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(setup_command)
    bot.tree.add_command(link)
    bot.tree.add_command(remove)
