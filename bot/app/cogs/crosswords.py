"""`/crossword`."""

from datetime import timedelta

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.sending import answer, ask, respond, server_of
from bot.app.tracking.members import player_of
from bot.app.tracking.receipts import describe
from bot.core.claims import MAX_CLUES
from bot.core.dates import read_date
from bot.core.wording import listing
from bot.games.crossword.counts import logged
from bot.games.wordle.puzzles import date_of, newest_live
from bot.replies import questions
from bot.store import submissions

_MOST_PUZZLES = 1_000_000

crossword = app_commands.Group(name="crossword", description="Crossword failure counts and what they say")


async def _days(interaction: Interaction, typed: str) -> list[Choice[str]]:
    today = await options.local_date(interaction)
    return options.choices((f"{today - timedelta(days=back):%d %B %Y}" for back in range(25)), typed)


@crossword.command(description="Record how many clues you left unsolved")
@app_commands.describe(
    unsolved="Clues left unsolved or wrong: 0 for a clean solve",
    name="The series, and its number if it has one: Guardian 29,412",
    clues="How many clues the crossword had",
    date="The day you did it (default: today)",
)
@app_commands.autocomplete(name=options.series, date=_days)
async def log(
    interaction: Interaction,
    unsolved: Range[int, 0, MAX_CLUES],
    name: Range[str, 1, 100] | None = None,
    clues: Range[int, 1, MAX_CLUES] | None = None,
    date: str | None = None,
) -> None:
    async def record() -> str:
        bot, server = interaction.client, server_of(interaction)
        today = await options.local_date(interaction)
        day = read_date(date, today) if date else today
        if day > date_of(newest_live(bot.clock())):
            raise InputError("That day has not begun anywhere yet.")
        claim = logged(unsolved, name, clues, day, (await bot.directory.get(server)).series)
        entry = bot.database, server, interaction.id, player_of(interaction.user), claim
        await submissions.log_crossword(*entry)
        bot.directory.forget(server)
        earlier = await submissions.replaced(*entry) if claim.series or claim.number else None
        return f"Recorded {describe(claim, earlier)}. `/crossword undo` takes it back."

    await respond(interaction, record())


@crossword.command(description="Take back the last crossword result you posted or logged")
async def undo(interaction: Interaction) -> None:
    async def take_back() -> str:
        bot, server = interaction.client, server_of(interaction)
        undone = await submissions.undo_crossword(bot.database, server, player_of(interaction.user))
        if not undone.claims:
            raise InputError("You have no posted or logged crossword result to take back.")
        bot.directory.forget(server)
        if undone.emptied:
            bot.receipts.take_back(bot.get_channel(undone.emptied[0]), undone.emptied[1])
        return f"Took back {listing([describe(claim) for claim in undone.claims], 1000)}."

    await respond(interaction, take_back())


@crossword.command(description="A solver's failures against the fitted negative binomial")
@app_commands.describe(player="Whose crosswords (default: yours)", series="Only this series")
@app_commands.autocomplete(series=options.series)
async def fit(
    interaction: Interaction, player: discord.User | None = None, series: Range[str, 1, 100] | None = None
) -> None:
    await answer(interaction, questions.CrosswordFit(player_of(player or interaction.user), series))


@crossword.command(description="Your whole distribution of failures from three numbers")
@app_commands.describe(
    puzzles="How many crosswords you have tried",
    perfect="How many of them you solved completely",
    one_short="How many you missed by one clue",
)
async def estimate(
    interaction: Interaction,
    puzzles: Range[int, 1, _MOST_PUZZLES],
    perfect: Range[int, 0, _MOST_PUZZLES],
    one_short: Range[int, 0, _MOST_PUZZLES],
) -> None:
    await respond(interaction, ask(interaction, questions.CrosswordEstimate(puzzles, perfect, one_short)))


@crossword.command(name="puzzles", description="Which crosswords and series this server found hardest")
@app_commands.describe(series="Only this series")
@app_commands.autocomplete(series=options.series)
async def hardest(interaction: Interaction, series: Range[str, 1, 100] | None = None) -> None:
    await answer(interaction, questions.CrosswordPuzzles(series))


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(crossword)
