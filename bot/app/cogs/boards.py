"""Commands about the contest: a day's results, the boards and the records."""

from datetime import timedelta
from typing import Any

from discord import app_commands
from discord.app_commands import Choice

from bot.app.client import Guesswork, Interaction
from bot.app.cogs.sending import answer
from bot.core.players import fold
from bot.core.seasons import USUAL, month_of
from bot.replies.questions.contests import Leaderboard, Ranking
from bot.store import seasons


async def periods(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Suggestions for a `period` option: the usual ones, the server's seasons, then past months and years."""
    bot, server = interaction.client, interaction.guild_id or 0
    today = bot.clock().astimezone((await bot.directory.get(server)).server.zone).date()
    names = {key: key for key in USUAL} | {one.name: one.name for one in await seasons.every(bot.database, server)}
    month = month_of(today, today)
    for _ in range(60):
        month = month_of(month.dates.first - timedelta(days=1), today)
        names[f"{month.dates.first:%Y-%m}"] = month.name
    names |= {str(year): str(year) for year in range(today.year - 1, today.year - 6, -1)}
    wanted = fold(typed)
    return [Choice(name=name, value=key) for key, name in names.items() if wanted in fold(f"{name} {key}")][:25]


@app_commands.command(description="Who is ahead")
@app_commands.autocomplete(period=periods)
@app_commands.guild_only()
async def leaderboard(
    interaction: Interaction, game: str | None = None, period: str = "all", by: Ranking | None = None
) -> None:
    await answer(interaction, Leaderboard(game, period, by))


async def setup(bot: Guesswork) -> None:
    commands: list[Any] = [leaderboard]
    for command in commands:
        bot.tree.add_command(command)
