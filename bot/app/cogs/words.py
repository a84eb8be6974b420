"""Commands about a word. They work in direct messages too."""

import discord
from discord import app_commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.sending import ask, respond
from bot.app.tracking.members import player_of
from bot.replies.questions.players import Difficulty, Predict
from bot.replies.reply import Reply

_WORD = "Any five-letter word. It is kept behind a spoiler"
_PUZZLE = "A Wordle number or date (default: today's)"


async def _subject(interaction: Interaction, word: str | None, puzzle: str | None) -> str | int:
    if word is not None and puzzle is not None:
        raise InputError("Give a word or a puzzle, not both.")
    if word is not None:
        return word
    number = await options.puzzle_of(interaction, puzzle)
    await interaction.client.answers.ensure(number)
    return number


@app_commands.command(description="How many guesses a word should take: the world, this server, one player")
@app_commands.describe(word=_WORD, puzzle=_PUZZLE, player="Also forecast this player's score")
@app_commands.autocomplete(puzzle=options.puzzles)
async def predict(
    interaction: Interaction, word: str | None = None, puzzle: str | None = None, player: discord.User | None = None
) -> None:
    async def forecast() -> Reply:
        subject = await _subject(interaction, word, puzzle)
        return await ask(interaction, Predict(subject, player_of(player) if player else None))

    await respond(interaction, forecast())


@app_commands.command(description="Whether a word is easy, medium or hard, and why")
@app_commands.describe(word=_WORD, puzzle=_PUZZLE)
@app_commands.autocomplete(puzzle=options.puzzles)
async def difficulty(interaction: Interaction, word: str | None = None, puzzle: str | None = None) -> None:
    async def verdict() -> Reply:
        return await ask(interaction, Difficulty(await _subject(interaction, word, puzzle)))

    await respond(interaction, verdict())


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(predict)
    bot.tree.add_command(difficulty)
