"""Buttons, menus and forms that carry all they need in their ids, so they work after a restart and cost no memory.

An id is an action's name and its arguments, joined by colons. Anyone who sees a message can use its components, so an
action checks who is asking.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from inspect import signature
from typing import Any

import discord

from analytics.errors import InputError
from bot.app.client import Guesswork, Interaction
from bot.app.cogs import errors

LONGEST_ID = 100
STALE = "That control is from an older version of me. Please use the command again."

Item = discord.ui.Item[Any]
Handler = Callable[..., Awaitable[None]]

_actions: dict[str, "Action"] = {}


@dataclass(frozen=True)
class Action:
    name: str
    handler: Handler

    def id(self, *arguments: object) -> str:
        """Only the last argument may hold a colon."""
        return ":".join(map(str, (self.name, *arguments)))

    def button(self, label: str, *arguments: object, **looks: Any) -> Item:
        return discord.ui.Button(label=label[:80], custom_id=self.id(*arguments), **looks)

    def menu(self, placeholder: str, options: Iterable[discord.SelectOption], *arguments: object) -> Item:
        return discord.ui.Select(placeholder=placeholder[:150], options=[*options][:25], custom_id=self.id(*arguments))

    def form(self, title: str, inputs: dict[str, discord.ui.TextInput[Any]], *arguments: object) -> discord.ui.Modal:
        """For `interaction.response.send_modal`, with the inputs by label."""
        modal = discord.ui.Modal(title=title[:45], custom_id=self.id(*arguments))
        for label, one in inputs.items():
            modal.add_item(discord.ui.Label(text=label[:45], component=one))
        modal.stop()
        return modal


def action(name: str) -> Callable[[Handler], Action]:
    """Marks `async def handler(interaction, *arguments)`. Each argument is made by its annotation, `int` or `str`."""

    def register(handler: Handler) -> Action:
        _actions[name] = Action(name, handler)
        return _actions[name]

    return register


def entered(interaction: Interaction) -> list[str]:
    """What was picked in a menu, or typed in each of a form's inputs."""

    def values(part: Any) -> Iterator[str]:
        yield from [part["value"]] if "value" in part else part.get("values", ())
        for child in [part["component"]] if "component" in part else part.get("components", ()):
            yield from values(child)

    return list(values(interaction.data))


def view_of(items: Iterable[Item]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    # discord.py keeps no view that has been stopped.
    view.stop()
    return view


def _bound(custom_id: str) -> tuple[Handler, list[Any]]:
    try:
        handler = _actions[custom_id.partition(":")[0]].handler
        _, *parameters = signature(handler).parameters.values()
        _, *texts = custom_id.split(":", len(parameters) or -1)
        return handler, [parameter.annotation(text) for parameter, text in zip(parameters, texts, strict=True)]
    except (KeyError, ValueError):
        raise InputError(STALE) from None


async def on_interaction(interaction: Interaction) -> None:
    if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        try:
            handler, arguments = _bound(str(dict(interaction.data or {}).get("custom_id")))
            await handler(interaction, *arguments)
        except Exception as error:
            await errors.handle(interaction, error)


async def setup(bot: Guesswork) -> None:
    bot.add_listener(on_interaction)
