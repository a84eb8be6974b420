"""Commands about the players: boards, cards, head to heads and trends."""

import re
from dataclasses import replace
from typing import Any, Self, cast, get_args

import discord
from discord import app_commands

from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.sending import answer, ask, buttons, respond, server_of
from bot.app.tracking.members import player_of
from bot.core.periods import Period
from bot.replies import questions
from bot.replies.questions import Game, Leaderboard, Ranking, View
from bot.replies.reply import Reply

_BUTTON = ":".join(["board", *(f"({'|'.join(get_args(kind))})" for kind in (Game, Period, Ranking)), r"(-?\d{1,6})"])


class PageButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=_BUTTON):
    """Its id names no server: a page always comes from the server it is clicked in."""

    def __init__(self, question: Leaderboard, label: str = "", disabled: bool = False) -> None:
        custom_id = f"board:{question.game}:{question.period}:{question.by}:{question.page}"
        super().__init__(discord.ui.Button(label=label, custom_id=custom_id, disabled=disabled))
        self.question = question

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction[Any], item: Any, match: re.Match[str], /) -> Self:
        game, period, by = cast("tuple[Game, Period, Ranking]", match.groups()[:3])
        return cls(Leaderboard(game, period, by, player_of(interaction.user), int(match[4])))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await _show_board(interaction, self.question)


async def _show_board(interaction: Interaction, question: Leaderboard) -> None:
    def paging(reply: Reply) -> discord.ui.View | None:
        if reply.pages == 1:
            return None
        return buttons(
            PageButton(replace(question, page=reply.page - 1), "Previous", disabled=reply.page == 0),
            PageButton(replace(question, page=reply.page + 1), "Next", disabled=reply.page == reply.pages - 1),
        )

    await respond(interaction, ask(interaction, question), controls=paging)


@app_commands.command(description="Who has played today's Wordle, their grids, and who is ahead")
@app_commands.guild_only()
async def today(interaction: Interaction) -> None:
    async def board() -> Reply:
        puzzle = await options.today(interaction)
        await interaction.client.answers.ensure(puzzle)
        entry = await interaction.client.directory.get(server)
        return await ask(interaction, questions.Today(puzzle, entry.server.timezone is not None))

    server = server_of(interaction)
    await respond(interaction, board())


@app_commands.command(description="The standings, with luck taken into account")
@app_commands.describe(
    game="Wordle (default) or crosswords",
    period="The days that count (default: all)",
    by="What to rank by (default: skill, which allows for luck and for hard days)",
)
@app_commands.guild_only()
async def leaderboard(
    interaction: Interaction, game: Game = "wordle", period: Period = "all", by: Ranking = "skill"
) -> None:
    server_of(interaction)
    await _show_board(interaction, Leaderboard(game, period, by, player_of(interaction.user)))


@app_commands.command(description="A player's card: scores, skill, streaks and the past year")
@app_commands.describe(player="Whose card (default: yours)")
@app_commands.guild_only()
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, questions.Stats(player_of(player or interaction.user)))


@app_commands.command(description="Who is really better, and how sure that is")
@app_commands.describe(
    player="One player",
    other="The other (default: you)",
    game="Wordle (default) or crosswords",
    period="The days that count (default: all)",
)
@app_commands.guild_only()
async def compare(
    interaction: Interaction,
    player: discord.User,
    other: discord.User | None = None,
    game: Game = "wordle",
    period: Period = "all",
) -> None:
    await answer(interaction, questions.Compare(player_of(player), player_of(other or interaction.user), game, period))


@app_commands.command(description="A player's recent run, their next score, and their most surprising games")
@app_commands.describe(player="Whose form (default: yours)")
@app_commands.guild_only()
async def form(interaction: Interaction, player: discord.User | None = None) -> None:
    await answer(interaction, questions.Form(player_of(player or interaction.user)))


@app_commands.command(description="How this server's playing changes over time")
@app_commands.describe(view="Daily players (default), the hard-mode share, or the hardest and easiest words")
@app_commands.guild_only()
async def trends(interaction: Interaction, view: View = "turnout") -> None:
    await answer(interaction, questions.Trends(view))


@app_commands.command(name="help", description="What Guesswork does, with examples")
async def help_command(interaction: Interaction) -> None:
    await respond(interaction, ask(interaction, questions.Help(interaction.client.tracker.sees_content)), private=True)


async def setup(bot: Guesswork) -> None:
    commands: list[Any] = [today, leaderboard, stats, compare, form, trends, help_command]
    for command in commands:
        bot.tree.add_command(command)
    bot.add_dynamic_items(PageButton)
