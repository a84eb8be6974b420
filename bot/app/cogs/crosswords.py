"""`/crossword`."""

from dataclasses import replace
from datetime import timedelta

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.components import action
from bot.app.cogs.sending import Panel, answer, ask, respond, server_of
from bot.app.tracking.members import player_of
from bot.app.tracking.receipts import CORRECTS, describe, read_back
from bot.core.claims import Reading
from bot.core.dates import read_date
from bot.core.wording import listing
from bot.games.crossword.counts import MAX_CLUES, logged
from bot.games.registry import CROSSWORD
from bot.replies.questions import players as questions
from bot.store import entries
from bot.store.events import Event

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
    async def record() -> Panel:
        bot, server, user = interaction.client, server_of(interaction), player_of(interaction.user)
        entry, today = await bot.directory.get(server), await options.local_date(interaction)
        day = read_date(date, today) if date else today
        if day > CROSSWORD.calendar.newest_live(bot.clock()):
            raise InputError("That day has not begun anywhere yet.")
        if CROSSWORD.key in entry.server.games_off:
            raise InputError("Crosswords are turned off here. An admin can turn them on with /setup.")
        claim = logged(unsolved, name, clues, day, entry.series)
        if date and claim.series:
            claim = replace(claim, repeat=0)
        await entries.log(bot.database, server, interaction.id, user, claim)
        bot.directory.forget(server)
        text, view, _ = await read_back(
            bot.database, Event(server, 0, interaction.id, 0, user, Reading((claim,))), [claim]
        )
        return Panel(f"{text} `/crossword undo` takes it back.", items=view.children)

    await respond(interaction, record())


async def _take_back(interaction: Interaction, place: entries.Place | None = None) -> str:
    bot, server = interaction.client, server_of(interaction)
    claims, emptied = await entries.undo(bot.database, server, player_of(interaction.user), place)
    if not claims:
        raise InputError("You have no posted or logged crossword result to take back.")
    bot.directory.forget(server)
    for channel, message in emptied:
        bot.receipts.take_back(bot.get_channel(channel), message)
    return f"Took back {listing([describe(claim) for claim in claims], 1000)}."


@crossword.command(description="Take back the last crossword result you posted or logged")
async def undo(interaction: Interaction) -> None:
    await respond(interaction, _take_back(interaction))


@action(CORRECTS)
async def _corrects(interaction: Interaction, user: int, origin: int, series: int, day: int, repeat: int) -> None:
    if user != interaction.user.id:
        raise InputError("Only its solver can correct a count.")
    await interaction.response.defer()
    text = await _take_back(interaction, (origin, series, day, repeat))
    await interaction.edit_original_response(content=f"{text} The later count stands.", view=None)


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
