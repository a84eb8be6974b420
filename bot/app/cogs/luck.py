"""`/luck`, and the same for any share from its context menu."""

from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.sending import ask, files, or_text_alone, respond, server_of
from bot.app.tracking.members import player_of
from bot.core.claims import Claim
from bot.games.registry import WORDLE
from bot.replies.questions.luck import Luck
from bot.replies.reply import Reply
from bot.store import guesses as stored_guesses
from bot.store import privacy


@app_commands.command(description="Good or lucky? One Wordle, row by row")
@app_commands.describe(
    player="Whose game (default: yours)",
    puzzle="A Wordle number or date (default: the latest)",
    guesses="The words you played, for exact figures. They are saved with your result, and the reply is private",
)
@app_commands.autocomplete(puzzle=options.puzzles)
@app_commands.guild_only()
async def luck(
    interaction: Interaction,
    player: discord.User | None = None,
    puzzle: str | None = None,
    guesses: app_commands.Range[str, 1, 200] | None = None,
) -> None:
    async def question() -> Luck:
        bot, whose = interaction.client, player_of(player or interaction.user)
        where = server_of(interaction), interaction.user.id
        if guesses and whose.user_id != interaction.user.id:
            raise InputError("You can give the words of your own games only.")
        number = await options.puzzle_of(interaction, puzzle) if puzzle else None
        claim = await bot.pool.with_group(*where, "bot.figures.luck:result_of", whose, number, bool(guesses))
        if claim is None:
            return Luck(whose, number)
        await bot.answers.ensure(claim.number)
        if guesses:
            claim = await bot.pool.with_group(*where, "bot.figures.luck:with_words", claim, guesses)
            await stored_guesses.add(bot.database, where[0], interaction.id, whose, claim)
        return Luck(whose, claim.number)

    # Anyone can read the options of a command that is answered in public.
    await _answer(interaction, question(), private=bool(guesses))


@app_commands.context_menu(name="Skill and luck")
@app_commands.guild_only()
async def skill_and_luck(interaction: Interaction, message: discord.Message) -> None:
    async def question() -> Luck:
        bot, server = interaction.client, server_of(interaction)
        event = await bot.tracker.read(message, await bot.directory.get(server))
        claims: tuple[Claim, ...] = event.reading.claims if event else ()
        claim = next((one for one in claims if one.game == WORDLE.key), None)
        if not (event and event.author and claim):
            raise InputError("I found no Wordle share in that message. `/luck` works on any game that was recorded.")
        if not (await privacy.opt_outs(bot.database, server)).allow(event.author, message.created_at.timestamp()):
            raise InputError("Its player has asked not to be tracked.")
        await bot.answers.ensure(claim.number or 0)
        return Luck(event.author, claim.number, claim.grid, claim.guesses if claim.grid else None)

    await _answer(interaction, question(), private=False)


async def _answer(interaction: Interaction, asking: Coroutine[Any, Any, Luck], private: bool) -> None:
    """What is for the game's player alone follows a public reply, and stands in for a private one."""
    aside: list[Reply] = []

    async def work() -> Reply:
        question = await asking
        reply = await ask(interaction, question)
        if private:
            return next((one for one in reply.followers if one.picture), reply)
        aside.extend(reply.followers)
        return replace(reply, question=replace(question, guesses=None))

    async def tell(reply: Reply) -> None:
        await interaction.followup.send(reply.text, files=files(reply), ephemeral=True)

    await respond(interaction, work(), private)
    for reply in aside:
        await or_text_alone(reply, tell)


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(luck)
    bot.tree.add_command(skill_and_luck)
