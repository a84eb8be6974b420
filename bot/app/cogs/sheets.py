"""`/import` and `/export`."""

import io
from typing import Literal

import discord
from discord import app_commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs.options import for_admins
from bot.app.cogs.sending import in_time, respond, send, server_of
from bot.app.tracking.members import player_of
from bot.core.wording import escape
from bot.replies.guide import import_summary, undo_summary
from bot.sheets.limits import check_size
from bot.workers import jobs


@app_commands.command(name="import", description="Add results from a CSV, TSV or Excel sheet")
@app_commands.describe(
    file="Columns: player, puzzle or date, and score or unsolved; or one column a player",
    player="Whose results they are, if the sheet names nobody (default: yours)",
    undo="Take back what importing this file added",
)
@for_admins
async def import_command(
    interaction: Interaction, file: discord.Attachment, player: discord.User | None = None, undo: bool = False
) -> None:
    async def load() -> str:
        bot, server, owner = interaction.client, server_of(interaction), player_of(player or interaction.user)
        check_size(file.size)
        arguments = (bot.database.path, server, await file.read(), file.filename, owner, bot.clock())
        if undo:
            text = undo_summary(await bot.desk.errand(server, interaction.user.id, jobs.undo_file, *arguments))
        else:
            done = await bot.desk.errand(server, interaction.user.id, jobs.import_file, *arguments)
            text = import_summary(done, escape)
        bot.directory.forget(server)
        return text

    await respond(interaction, load(), private=True)


@app_commands.command(name="export", description="Download results as a CSV file")
@app_commands.describe(scope="Your own, or the whole server's (the default for those who can manage the server)")
@app_commands.guild_only()
async def export_command(interaction: Interaction, scope: Literal["mine", "server"] | None = None) -> None:
    bot, server, is_admin = interaction.client, server_of(interaction), interaction.permissions.manage_guild
    if scope == "server" and not is_admin:
        raise InputError("The whole server's results need the Manage Server permission. Without it you get your own.")
    player = None if is_admin and scope != "mine" else player_of(interaction.user)
    work = bot.desk.errand(
        server, interaction.user.id, jobs.export_files, bot.database.path, server, player, bot.clock()
    )
    first, *rest = await in_time(interaction, work, private=True)
    text = f"{'Your' if player else 'This server’s'} results" + (f", in {len(rest) + 1} files." if rest else ".")
    await send(interaction, text, True, [discord.File(io.BytesIO(first), "guesswork.csv")])
    for number, part in enumerate(rest, 2):
        await interaction.followup.send(file=discord.File(io.BytesIO(part), f"guesswork-{number}.csv"), ephemeral=True)


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(import_command)
    bot.tree.add_command(export_command)
