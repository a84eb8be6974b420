"""Commands about the contest: a day's results, the boards and the records."""

from datetime import timedelta
from typing import Any

from discord import app_commands
from discord.app_commands import Choice

from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.sending import answer, ask, respond, server_of
from bot.core.players import fold
from bot.core.seasons import OVERALL, USUAL, month_of
from bot.games.registry import WORDLE, game_named
from bot.replies.questions.contests import Leaderboard, Ranking, Records, Today
from bot.replies.reply import Reply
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


async def games_or_overall(interaction: Interaction, typed: str) -> list[Choice[str]]:
    overall = [Choice(name="Overall: all games together", value=OVERALL)]
    return [*overall * (fold(typed) in fold(overall[0].name)), *await options.games(interaction, typed)][:25]


def game_key(text: str | None) -> str | None:
    """Of a `game` option that also takes `overall`."""
    if text and fold(text).partition(":")[0] in (OVERALL, "all", "all games"):
        return OVERALL
    return game_named(text).key if text else None


@app_commands.command(description="A day's results in every game, who is ahead, and what you have left to play")
@app_commands.describe(game="One game (default: all)", puzzle="A past puzzle's number or date (default: today)")
@app_commands.autocomplete(game=options.games, puzzle=options.puzzles)
@app_commands.guild_only()
async def today(interaction: Interaction, game: str | None = None, puzzle: str | None = None) -> None:
    async def results() -> Reply:
        key = None if game_key(game) == OVERALL else game_key(game)
        day = await options.day_of(interaction, await options.game_of(interaction, key), puzzle) if puzzle else None
        wordle = WORDLE.calendar.number_on(day or await options.local_date(interaction))
        if key in (None, WORDLE.key) and wordle is not None and wordle >= 0:
            await interaction.client.answers.ensure(wordle)
        return await ask(interaction, Today(key, day))

    server_of(interaction)
    await respond(interaction, results())


@app_commands.command(description="Who is winning the week or the month, and who is really best")
@app_commands.describe(
    game="One game, or overall (default: Wordle, or else the most played)",
    period="A week, a month, a year or a season (default: all time)",
    by="What to rank by (default: points for a week, month or season, and else skill)",
)
@app_commands.autocomplete(game=games_or_overall, period=periods)
@app_commands.guild_only()
async def leaderboard(
    interaction: Interaction, game: str | None = None, period: str = "all", by: Ranking | None = None
) -> None:
    await answer(interaction, Leaderboard(game_key(game), period, by))


@app_commands.command(description="Past champions, the server's records and personal bests")
@app_commands.describe(game="One game, or overall (default: Wordle, or else the most played)")
@app_commands.autocomplete(game=games_or_overall)
@app_commands.guild_only()
async def records(interaction: Interaction, game: str | None = None) -> None:
    await answer(interaction, Records(game_key(game)))


async def setup(bot: Guesswork) -> None:
    commands: list[Any] = [today, leaderboard, records]
    for command in commands:
        bot.tree.add_command(command)
