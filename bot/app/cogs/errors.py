"""The one error handler: the member sees a short message, and the log gets the traceback."""

import logging
from contextlib import suppress

import discord
from discord import app_commands

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.tracking.receipts import NetworkError
from bot.core.wording import escape_around_code
from bot.store.database import Unavailable

log = logging.getLogger(__name__)

EXPIRED = (10015, 10062, 50027)
"""Discord's codes for an interaction that can no longer be answered."""


async def handle(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, discord.HTTPException) and error.code in EXPIRED:
        log.warning("An interaction expired before it was answered")
        return
    if isinstance(error, InputError):
        text = escape_around_code(str(error)[:950])
    elif isinstance(error, app_commands.MissingPermissions):
        text = "That needs the Manage Server permission."
    else:
        log.error("/%s failed", interaction.command.qualified_name if interaction.command else "button", exc_info=error)
        text = "Sorry, that did not work. Nothing was lost, so please try again."
        if isinstance(error, Unavailable):
            text = "Sorry, my database is busy or full, so nothing was changed. Please try again in a minute."
    with suppress(*NetworkError):
        if not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True)
        elif interaction.response.type is not discord.InteractionResponseType.deferred_channel_message:
            await interaction.followup.send(text, ephemeral=True)
        else:
            await interaction.edit_original_response(content=text)


async def setup(bot: Guesswork) -> None:
    bot.tree.error(handle)
