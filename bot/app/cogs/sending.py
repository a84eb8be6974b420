"""Getting a reply to Discord in time, with the controls that lead on from it."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import discord

from analytics.errors import InputError
from bot.app.client import Interaction
from bot.app.cogs import errors, question_ids
from bot.app.cogs.components import LONGEST_ID, STALE, Item, action, entered, view_of
from bot.app.tracking.members import player_of
from bot.replies.questions import Question
from bot.replies.reply import Choice, Menu, Reply
from bot.workers.jobs import Answer

PATIENCE = 0.35
"""Seconds to wait for an answer before deferring. Most arrive sooner, which saves a round trip to Discord."""
UPLOADS_LIMITED = 400001
_LONGEST_MESSAGE = 2000

Result = TypeVar("Result")


@dataclass(frozen=True)
class Panel(Reply):
    """A reply with a cog's own buttons and menus."""

    items: Sequence[Item] = field(kw_only=True)


def server_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise InputError("Results belong to a server, so use this command in one of its channels.")
    return interaction.guild_id


def files(reply: Reply, name: str = "guesswork.png") -> list[discord.File]:
    """The picture as a plain attachment: inside an embed, a spoiler would not be blurred."""
    if not reply.picture:
        return []
    return [discord.File(io.BytesIO(reply.picture), name, description=reply.alt[:1024], spoiler=reply.spoiler)]


def items_of(reply: Reply) -> list[Item]:
    """Menus, and then a row of buttons. A control whose question is too long for an id is left out."""
    items: list[Any] = []
    for place, control in sorted(enumerate(reply.controls), key=lambda pair: isinstance(pair[1], Choice)):
        if isinstance(control, Choice):
            question = question_ids.encode(control.question)
            items.append(_pressed.button(control.label, place, question, disabled=control.current))
        elif options := _options(control):
            items.append(_picked.menu(control.placeholder, options, place))
    if reply.details and isinstance(reply, Answer):
        items.append(_details.button("Details", reply.part, question_ids.encode(reply.question)))
    return [item for item in items if len(item.custom_id) <= LONGEST_ID] + [*getattr(reply, "items", ())]


def _options(menu: Menu) -> list[discord.SelectOption]:
    choices = {question_ids.encode(choice.question): choice for choice in menu.choices}
    current = next((value for value, choice in choices.items() if choice.current), None)
    return [
        discord.SelectOption(label=choice.label[:100], value=value, default=value == current)
        for value, choice in choices.items()
        if len(value) <= LONGEST_ID
    ]


def _in_place(interaction: Interaction, private: bool) -> bool:
    """Whether the answer replaces the message that was clicked, which only the member who asked for it may do."""
    message = interaction.message
    if not message or interaction.extras.get("aside"):
        return False
    asked = message.interaction_metadata
    return message.flags.ephemeral or not (private or asked is None or asked.user.id != interaction.user.id)


async def in_time(interaction: Interaction, work: Coroutine[Any, Any, Result], private: bool) -> Result:
    """The result of `work`, with the interaction deferred meanwhile if that takes more than a moment."""
    task = asyncio.create_task(work)
    try:
        if not (await asyncio.wait([task], timeout=PATIENCE))[0] and not interaction.response.is_done():
            ephemeral = private or interaction.message is not None
            await interaction.response.defer(ephemeral=ephemeral, thinking=not _in_place(interaction, private))
        return await task
    finally:
        task.cancel()


async def send(
    interaction: Interaction, text: str, private: bool, attachments: list[discord.File], items: Sequence[Item] = ()
) -> None:
    """A command gets a new message. A click changes the member's own message, and is otherwise answered privately."""
    view = view_of(items)
    if interaction.response.is_done():
        await interaction.edit_original_response(content=text, attachments=attachments, view=view)
    elif _in_place(interaction, private):
        await interaction.response.edit_message(content=text, attachments=attachments, view=view)
    else:
        ephemeral = private or interaction.message is not None
        await interaction.response.send_message(text, files=attachments, ephemeral=ephemeral, view=view)


async def respond(interaction: Interaction, work: Coroutine[Any, Any, Reply | str], private: bool = False) -> None:
    try:
        answer = await in_time(interaction, work, private)
        reply = Reply(answer) if isinstance(answer, str) else answer
        await or_text_alone(reply, lambda one: send(interaction, one.text, private, files(one), items_of(one)))
    except Exception as error:
        await errors.handle(interaction, error)


async def or_text_alone(reply: Reply, deliver: Callable[[Reply], Awaitable[object]]) -> None:
    """Where Discord will not take the picture, the text still has the headline numbers."""
    try:
        await deliver(reply)
    except discord.HTTPException as error:
        if not reply.picture or not (error.code == UPLOADS_LIMITED or error.status in (400, 403, 413)):
            raise
        await deliver(replace(reply, picture=None))


async def ask(interaction: Interaction, question: Question) -> Answer:
    """Answers from the data of the server that the interaction came from, and no other."""
    asked = replace(question, caller=question.caller or player_of(interaction.user))
    return await interaction.client.pool.ask(interaction.guild_id, interaction.user.id, asked)


async def answer(interaction: Interaction, question: Question) -> None:
    """For a question about a server's own results."""
    server_of(interaction)
    await respond(interaction, ask(interaction, question))


def _question(interaction: Interaction, text: str) -> Question:
    if question := question_ids.decode(text, player_of(interaction.user)):
        return question
    raise InputError(STALE)


@action("q")
async def _pressed(interaction: Interaction, place: int, question: str) -> None:
    """`place` only keeps a message's ids apart."""
    await respond(interaction, ask(interaction, _question(interaction, question)))


@action("m")
async def _picked(interaction: Interaction, place: int) -> None:
    await _pressed.handler(interaction, place, "".join(entered(interaction)))


@action("d")
async def _details(interaction: Interaction, part: int, question: str) -> None:
    interaction.extras["aside"] = True
    reply = await in_time(interaction, ask(interaction, _question(interaction, question)), private=True)
    text = "".join(one.details for one in (reply, *reply.followers)[part : part + 1])
    first, *rest = _pages(text or "There are no details to give any more.")
    await send(interaction, first, True, [])
    for page in rest:
        await interaction.followup.send(page, ephemeral=True)


def _pages(text: str) -> list[str]:
    pages = [""]
    for line in text.splitlines(keepends=True):
        if len(pages[-1]) + len(line) > _LONGEST_MESSAGE:
            pages.append("")
        pages[-1] += line[:_LONGEST_MESSAGE]
    return [page for page in pages if page.strip()]
