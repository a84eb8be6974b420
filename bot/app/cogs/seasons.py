"""`/season`: a contest with its own name, length, game and rule."""

from datetime import timedelta

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import options
from bot.app.cogs.boards import game_key, games_or_overall
from bot.app.cogs.sending import respond, server_of
from bot.core.dates import written
from bot.core.periods import Period
from bot.core.players import fold
from bot.core.seasons import OVERALL, RuleName, Season, calendar_period
from bot.core.wording import count, escape, plain
from bot.games.rules import read_rule, rule_text
from bot.replies import reply
from bot.replies.questions.contests import Leaderboard
from bot.store import seasons

season = app_commands.Group(
    name="season",
    description="Run a named contest",
    guild_only=True,
    default_permissions=discord.Permissions(manage_guild=True),
)
_admins_only = app_commands.checks.has_permissions(manage_guild=True)


async def _names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    stored = await seasons.every(interaction.client.database, interaction.guild_id or 0)
    return options.choices((one.name for one in stored), typed)


@season.command(description="Start a season today")
@app_commands.describe(
    name="What to call it",
    days="How many days it lasts, today included",
    game="One game, or overall (default: Wordle, or else the most played)",
    rule="places (default), golf against par, or your own table of points",
    points="For a table, best first: 10, 6, 3. For golf, par and the cost of a missed day: 4, 3",
)
@app_commands.autocomplete(game=games_or_overall)
@_admins_only
async def start(
    interaction: Interaction,
    name: Range[str, 1, 32],
    days: Range[int, 1, 366],
    game: str | None = None,
    rule: RuleName | None = None,
    points: Range[str, 1, 200] = "",
) -> None:
    async def begin() -> reply.Reply:
        today = await options.local_date(interaction)
        if not plain(name) or calendar_period(plain(name), today):
            raise InputError("A season needs a name that is not a month's, a year's or a period's, such as Winter Cup.")
        played = None if game_key(game) == OVERALL else await options.game_of(interaction, game)
        if played and played.key in (await interaction.client.directory.get(server)).server.games_off:
            raise InputError(f"{played.name} is turned off here. Turn it on with `/setup game_on` first.")
        dates, rule_name = Period(today, today + timedelta(days=days - 1)), rule or ("table" if points else "places")
        scoring = rule_text(read_rule(rule_name, points, played), played)
        begun = Season(plain(name), dates, played.key if played else OVERALL, rule_name, points)
        await seasons.start(interaction.client.database, server, begun)
        what = played.name if played else "every game"
        return reply.Reply(
            f"🏁 **{escape(begun.name)} has begun**: {count(days, 'day')} of {what}, "
            f"to {written(dates.last)}. Today's results count.\n{scoring}",
            controls=(reply.Choice("Standings", Leaderboard(begun.game, begun.key)),),
        )

    server = server_of(interaction)
    await respond(interaction, begin())


@season.command(description="Call off a season. Everyone's results stay")
@app_commands.describe(name="Which one (default: the one that is running)")
@app_commands.autocomplete(name=_names)
@_admins_only
async def cancel(interaction: Interaction, name: str | None = None) -> None:
    async def call_off() -> str:
        today, stored = await options.local_date(interaction), await seasons.every(database, server)
        found = [one for one in stored if (fold(one.name) == fold(name) if name else today <= one.dates.last)]
        if not found:
            raise InputError("There is no season of that name." if name else "No season is running.")
        if len(found) > 1:
            raise InputError("Several seasons are running. Say which with `name`.")
        await seasons.cancel(database, server, found[0])
        return f"**{escape(found[0].name)}** is called off, with no champion. Everyone's results stay."

    server, database = server_of(interaction), interaction.client.database
    await respond(interaction, call_off())


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(season)
