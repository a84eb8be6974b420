"""Options that several commands share: reading them, and suggesting values."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from analytics.errors import InputError
from bot.app.client import Interaction
from bot.core import clock
from bot.core.players import fold
from bot.games.description import Game
from bot.games.registry import GAMES, WORDLE, game_named
from bot.store import submissions

Command = TypeVar("Command")


class _ChannelOption(app_commands.Transformer):
    """Any channel with messages. For a forum, discord.py lists a type that the API description lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "forum", "voice", "news_thread", "public_thread", "private_thread")
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(
        self, _: discord.Interaction, value: app_commands.AppCommandChannel | app_commands.AppCommandThread, /
    ) -> discord.abc.GuildChannel | discord.Thread:
        """An archived thread is not cached."""
        return value.resolve() or await value.fetch()


Channel = app_commands.Transform[discord.abc.GuildChannel | discord.Thread, _ChannelOption]


def for_admins(command: Command) -> Command:
    """Hidden from others by default, and checked again on use, since an owner can override that default."""
    steps: list[Callable[[Command], Command]] = [
        app_commands.guild_only(),
        app_commands.default_permissions(manage_guild=True),
        app_commands.checks.has_permissions(manage_guild=True),
    ]
    for step in steps:
        command = step(command)
    return command


async def local_date(interaction: Interaction) -> date:
    entry = await interaction.client.directory.get(interaction.guild_id or 0)
    return interaction.client.clock().astimezone(entry.server.zone).date()


async def game_of(interaction: Interaction, text: str | None) -> Game:
    """The game of a `game` option. Left out, it is the server's usual one."""
    if text or not interaction.guild_id:
        return game_named(text or WORDLE.key)
    job = "bot.results.entries:usual_game"
    return GAMES[await interaction.client.pool.with_group(interaction.guild_id, interaction.user.id, job)]


async def day_of(interaction: Interaction, game: Game, text: str | None) -> date:
    """The day of a `puzzle` option: a number or a date, and by default the puzzle being played."""
    bot, calendar = interaction.client, game.calendar
    if not text:
        return calendar.day_at(bot.clock(), (await bot.directory.get(interaction.guild_id or 0)).server.zone)
    day = game.read_puzzle(text.partition("·")[0].rpartition(game.name)[2], await local_date(interaction))
    if day > (newest := calendar.newest_possible(bot.clock())):
        latest = game.title(calendar.number_on(newest), newest)
        raise InputError(f"That puzzle has not begun anywhere yet. The newest is {latest}.")
    return day


async def puzzle_of(interaction: Interaction, text: str | None) -> int:
    """The number of a Wordle."""
    return WORDLE.calendar.number_on(await day_of(interaction, WORDLE, text)) or 0


def choices(values: Iterable[str], typed: str = "") -> list[Choice[str]]:
    wanted = fold(typed)
    return [Choice(name=value, value=value) for value in values if 0 < len(value) <= 100 and wanted in fold(value)][:25]


async def _own_games(interaction: Interaction) -> list[str]:
    off = (await interaction.client.directory.get(interaction.guild_id or 0)).server.games_off
    return [
        key for key in await submissions.games(interaction.client.database, interaction.guild_id or 0) if key not in off
    ]


def game_choices(keys: Iterable[str], typed: str) -> list[Choice[str]]:
    found = (GAMES[key] for key in keys if fold(typed) in f"{key} {fold(GAMES[key].name)}")
    return [Choice(name=game.name, value=game.key) for game in found][:25]


async def games(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The server's own games first."""
    return game_choices(dict.fromkeys([*await _own_games(interaction), *GAMES]), typed)


async def puzzles(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Numbers and dates only, never words. They are those of the command's `game` option, if it has one."""
    game, days, command = WORDLE, [], interaction.command
    any_game = isinstance(command, app_commands.Command) and command.get_parameter("game") is not None
    with suppress(InputError):
        if any_game:
            game = game_named(interaction.namespace.game or next(iter(await _own_games(interaction)), WORDLE.key))
        days.append(await day_of(interaction, game, typed))

    def choice(day: date) -> Choice[str]:
        number, when = game.calendar.number_on(day), f"{day:%a %d %B %Y}"
        # A date means the same whichever game the command turns out to be about.
        value = str(day if any_game else number)
        return Choice(name=when if number is None else f"{game.name} {number} · {when}", value=value)

    latest = await day_of(interaction, game, None)
    recent = (latest - timedelta(days=back) for back in range(25))
    days += [
        day
        for day in recent
        if day >= game.calendar.first_day and fold(typed).replace(",", "") in fold(choice(day).name)
    ]
    return [choice(day) for day in dict.fromkeys(days)][:25]


async def zones(_: Interaction, typed: str) -> list[Choice[str]]:
    return choices(clock.matching_zones(typed))


async def times(_: Interaction, typed: str) -> list[Choice[str]]:
    return choices(map(clock.time_text, clock.matching_times(typed)))


async def series(interaction: Interaction, typed: str) -> list[Choice[str]]:
    entry = await interaction.client.directory.get(interaction.guild_id or 0)
    return choices(sorted(entry.series.values()), typed)
