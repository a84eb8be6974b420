"""`/privacy`: stop, resume, delete. In a direct message it reaches every server, even one the member has left."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.app.client import Guesswork, Interaction
from bot.app.cogs.components import action as component
from bot.app.cogs.sending import Panel, respond
from bot.app.tracking.members import player_of
from bot.core.wording import count
from bot.store import privacy

Action = Literal["stop", "resume", "delete"]

PRIVACY = """I keep your user id and name, your scores, grids and any words you give, the ids of their messages, and \
any reminder. I never keep a message's text, and no other server sees your results. `/export` gives you a copy, \
`/results` edits them, and `/privacy` stops, resumes or deletes."""
_DONE = {
    "stop": "I record nothing more of yours {where}, from messages, recaps, backfills or imports. "
    "Your past results stay until you delete them with `/privacy`.",
    "resume": "I record your results {where} again, from now on.",
    "delete": "Your data {where} is deleted, and a backfill will not bring it back. "
    "What you post from now on is recorded, unless you have stopped tracking with `/privacy`.",
}


async def _servers(interaction: Interaction) -> tuple[list[int], str]:
    if interaction.guild_id:
        return [interaction.guild_id], "in this server"
    servers = await privacy.servers_of(interaction.client.database, player_of(interaction.user))
    return servers, f"in the {count(len(servers), 'server')} where I know you"


async def _apply(interaction: Interaction, action: Action) -> str:
    bot, change = interaction.client, {"stop": privacy.stop, "resume": privacy.resume, "delete": privacy.erase}[action]
    servers, where = await _servers(interaction)
    if not servers:
        return "I hold nothing about you. To be left out of a server's results, use `/privacy` in that server."
    for server in servers:
        await change(bot.database, server, player_of(interaction.user), bot.now())
        bot.directory.forget(server)
    return _DONE[action].format(where=where)


@component("delete-my-data")
async def _delete(interaction: Interaction) -> None:
    """Deletes the data of whoever clicks it."""
    await respond(interaction, _apply(interaction, "delete"), private=True)


async def _warning(interaction: Interaction) -> Panel:
    _, where = await _servers(interaction)
    text = f"This deletes all your results {where}, for good. `/export` gives you a copy first."
    return Panel(text, items=[_delete.button("Delete my data", style=discord.ButtonStyle.danger)])


async def _summary(interaction: Interaction) -> str:
    if not interaction.guild_id:
        return f"{PRIVACY}\nHere, each choice applies to every server."
    opt_outs = await privacy.opt_outs(interaction.client.database, interaction.guild_id)
    tracked = opt_outs.allow(player_of(interaction.user), interaction.client.now())
    return f"**You are {'' if tracked else 'not '}tracked in this server.**\n{PRIVACY}"


@app_commands.command(name="privacy", description="See what is kept about you, stop being tracked, or delete your data")
@app_commands.describe(action="What to do (default: show what is kept)")
@app_commands.choices(
    action=[
        Choice(name="stop tracking me", value="stop"),
        Choice(name="resume tracking", value="resume"),
        Choice(name="delete my data", value="delete"),
    ]
)
async def privacy_command(interaction: Interaction, action: str | None = None) -> None:
    if action == "delete":
        await respond(interaction, _warning(interaction), private=True)
    elif action in ("stop", "resume"):
        await respond(interaction, _apply(interaction, "stop" if action == "stop" else "resume"), private=True)
    else:
        await respond(interaction, _summary(interaction), private=True)


async def setup(bot: Guesswork) -> None:
    bot.tree.add_command(privacy_command)
