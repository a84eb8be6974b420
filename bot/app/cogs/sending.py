"""Getting a reply to Discord in time."""

import asyncio
import io
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import discord

from analytics.errors import InputError
from bot.app.client import Interaction
from bot.app.cogs import errors
from bot.replies.questions import Question
from bot.replies.reply import Reply

PATIENCE = 0.35
"""Seconds to wait for an answer before deferring. Most arrive sooner, which saves a round trip to Discord."""

Result = TypeVar("Result")


def server_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise InputError("Results belong to a server, so use this command in one of its channels.")
    return interaction.guild_id


def files(reply: Reply, name: str = "guesswork.png") -> list[discord.File]:
    """The picture as a plain attachment: inside an embed, a spoiler would not be blurred."""
    if not reply.picture:
        return []
    return [discord.File(io.BytesIO(reply.picture), name, description=reply.alt[:1024], spoiler=reply.spoiler)]


def buttons(*items: discord.ui.Item[Any]) -> discord.ui.View:
    """Buttons that carry all they need in their ids, so that they work after a restart and cost no memory."""
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


async def in_time(interaction: Interaction, work: Coroutine[Any, Any, Result], private: bool) -> Result:
    """The result of `work`, with the interaction deferred meanwhile if that takes more than a moment."""
    task = asyncio.create_task(work)
    try:
        if not (await asyncio.wait([task], timeout=PATIENCE))[0]:
            await interaction.response.defer(ephemeral=private)
        return await task
    finally:
        task.cancel()


async def send(
    interaction: Interaction, text: str, private: bool, attachments: list[discord.File], **view: Any
) -> None:
    """A command gets a new message; a button changes the message it is on."""
    if interaction.response.is_done():
        await interaction.edit_original_response(content=text, attachments=attachments, view=view.get("view"))
    elif interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content=text, attachments=attachments, view=view.get("view"))
    else:
        await interaction.response.send_message(text, files=attachments, ephemeral=private, **view)


async def respond(
    interaction: Interaction,
    work: Coroutine[Any, Any, Reply | str],
    private: bool = False,
    controls: Callable[[Reply], discord.ui.View | None] = lambda _: None,
) -> None:
    # discord.py has no error hook for buttons like these, so errors are passed to the handler here.
    try:
        answer = await in_time(interaction, work, private)
        reply = Reply(answer) if isinstance(answer, str) else answer
        await send(interaction, reply.text, private, files(reply), **({"view": v} if (v := controls(reply)) else {}))
    except Exception as error:
        await errors.handle(interaction, error)


async def ask(interaction: Interaction, question: Question) -> Reply:
    """Answers from the data of the server that the interaction came from, and no other."""
    return await interaction.client.desk.ask(interaction.guild_id, interaction.user.id, question)


async def answer(interaction: Interaction, question: Question) -> None:
    """For a question about a server's own results."""
    server_of(interaction)
    await respond(interaction, ask(interaction, question))
