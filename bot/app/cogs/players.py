"""Commands about players: cards, head to heads, form and trends, and `/help`."""

from typing import Any

import discord
from discord import app_commands

from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.boards import periods
from bot.app.cogs.sending import answer, ask, respond
from bot.app.tracking.members import player_of
from bot.replies.questions.players import Compare, Form, Help, Stats, Trends, View

_GAME = "Which game (default: the usual one)"


@app_commands.command(description="A player's card: scores, streaks, progress and all their games")
@app_commands.describe(player="Whose card (default: yours)", game=_GAME)
@app_commands.autocomplete(game=options.games)
@app_commands.guild_only()
async def stats(interaction: Interaction, player: discord.User | None = None, game: str | None = None) -> None:
    await answer(interaction, Stats(player_of(player or interaction.user), game))


@app_commands.command(description="Head to head: who has won more, and who is really better")
@app_commands.describe(
    player="One player", other="The other (default: you)", game=_GAME, period="The days that count (default: all)"
)
@app_commands.autocomplete(game=options.games, period=periods)
@app_commands.guild_only()
async def compare(
    interaction: Interaction,
    player: discord.User,
    other: discord.User | None = None,
    game: str | None = None,
    period: str = "all",
) -> None:
    await answer(interaction, Compare(player_of(player), player_of(other or interaction.user), game, period))


@app_commands.command(description="A player's recent run, their next score, and their most surprising games")
@app_commands.describe(player="Whose form (default: yours)", game=_GAME)
@app_commands.autocomplete(game=options.games)
@app_commands.guild_only()
async def form(interaction: Interaction, player: discord.User | None = None, game: str | None = None) -> None:
    await answer(interaction, Form(player_of(player or interaction.user), game))


@app_commands.command(description="How this server's playing changes over time")
@app_commands.describe(
    view="Daily players (default), the hard-mode share, or the hardest and easiest words",
    game="Whose daily players (default: the usual game's)",
)
@app_commands.autocomplete(game=options.games)
@app_commands.guild_only()
async def trends(interaction: Interaction, view: View = "turnout", game: str | None = None) -> None:
    await answer(interaction, Trends(view, game))


@app_commands.command(name="help", description="What Guesswork does, with examples")
async def help_command(interaction: Interaction) -> None:
    await respond(interaction, ask(interaction, Help(interaction.client.tracker.sees_content)), private=True)


async def setup(bot: Guesswork) -> None:
    commands: list[Any] = [stats, compare, form, trends, help_command]
    for command in commands:
        bot.tree.add_command(command)
