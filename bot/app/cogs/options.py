"""Options that several commands share: reading them, and suggesting values."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from analytics.errors import InputError
from bot.app.client import Interaction
from bot.core import clock
from bot.core.dates import read_puzzle
from bot.core.players import fold
from bot.games.wordle.puzzles import date_of, newest_live, puzzle_at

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


async def today(interaction: Interaction) -> int:
    """The puzzle of the day in the server's time zone."""
    entry = await interaction.client.directory.get(interaction.guild_id or 0)
    return puzzle_at(interaction.client.clock(), entry.server.zone)


async def local_date(interaction: Interaction) -> date:
    return date_of(await today(interaction))


async def puzzle_of(interaction: Interaction, text: str | None) -> int:
    puzzle = read_puzzle(text.partition("·")[0], await local_date(interaction)) if text else await today(interaction)
    if puzzle > (newest := newest_live(interaction.client.clock())):
        raise InputError(f"That puzzle has not begun anywhere yet. The newest is Wordle {newest:,}.")
    return puzzle


def choices(values: Iterable[str], typed: str = "") -> list[Choice[str]]:
    wanted = fold(typed)
    return [Choice(name=value, value=value) for value in values if 0 < len(value) <= 100 and wanted in fold(value)][:25]


async def puzzles(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Numbers and dates only, never words."""
    latest = await today(interaction)
    names = {puzzle: f"Wordle {puzzle} · {date_of(puzzle):%a %d %B %Y}" for puzzle in range(latest, latest - 25, -1)}
    found = [puzzle for puzzle, name in names.items() if fold(typed).replace(",", "") in fold(name)]
    with suppress(InputError):
        exact = await puzzle_of(interaction, typed)
        names.setdefault(exact, f"Wordle {exact} · {date_of(exact):%a %d %B %Y}")
        found = list(dict.fromkeys([exact, *found]))
    return [Choice(name=names[puzzle], value=str(puzzle)) for puzzle in found[:25]]


async def zones(_: Interaction, typed: str) -> list[Choice[str]]:
    return choices(clock.matching_zones(typed))


async def times(_: Interaction, typed: str) -> list[Choice[str]]:
    return choices(map(clock.time_text, clock.matching_times(typed)))


async def series(interaction: Interaction, typed: str) -> list[Choice[str]]:
    entry = await interaction.client.directory.get(interaction.guild_id or 0)
    return choices(sorted(entry.series.values()), typed)
