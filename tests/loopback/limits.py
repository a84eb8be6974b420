"""Discord's documented limits on messages, commands and autocomplete."""

import re

from tests.loopback.errors import Violation
from tests.loopback.messages import BUTTON, COMPONENTS_V2, ROW, SELECT, TEXT_DISPLAY, walk

FILE_BYTES = 10 * 1024 * 1024
SLASH_COMMAND, MESSAGE_COMMAND = 1, 3


def within(what, value, most, least=0):
    """The length of a text or list, which must lie between `least` and `most`."""
    length = len(value or ())
    if not least <= length <= most:
        raise Violation(f"Length of {what} is {length}; it must be {least} to {most}.")
    return length


def check_message(message):
    if not (message.content.strip() or message.embeds or message.files or message.components):
        raise Violation("Cannot send an empty message", code=50006)
    within("content", message.content, 2000)
    within("embeds", message.embeds, 10)
    if sum(map(_embed_length, message.embeds)) > 6000:
        raise Violation("Embeds hold more than 6000 characters in all.")
    within("files", message.files, 10)
    for file in message.files:
        within("alt text", file.alt, 1024)
        if len(file.data) > FILE_BYTES:
            raise Violation(f"File {file.name} is larger than 10 MiB.", status=413, code=40005)
    _check_components(message)


def _embed_length(embed):
    within("embed fields", embed.get("fields"), 25)
    return (
        within("embed title", embed.get("title"), 256)
        + within("embed description", embed.get("description"), 4096)
        + within("embed footer", embed.get("footer", {}).get("text"), 2048)
        + within("embed author", embed.get("author", {}).get("name"), 256)
        + sum(
            within("embed field name", field["name"], 256) + within("embed field value", field["value"], 1024)
            for field in embed.get("fields", ())
        )
    )


def _check_components(message):
    components = list(walk(message.components))
    if message.flags & COMPONENTS_V2:
        within("content and embeds beside Components V2", message.content or message.embeds, 0)
        within("components", components, 40)
        within("text displays", "".join(c["content"] for c in components if c["type"] == TEXT_DISPLAY), 4000)
    else:
        within("component rows", message.components, 5)
    _unique("custom ids", [c["custom_id"] for c in components if "custom_id" in c])
    for component in components:
        within("custom id", component.get("custom_id"), 100)
        if component["type"] == SELECT:
            _check_select(component)
        if component["type"] == ROW:
            within("a component row", component["components"], 5, 1)
        elif component["type"] == BUTTON:
            within("button label", component.get("label"), 80, 0 if component.get("emoji") else 1)


def _check_select(select):
    within("placeholder", select.get("placeholder"), 150)
    within("select options", select["options"], 25, 1)
    _unique("option values", [option["value"] for option in select["options"]])
    for option in select["options"]:
        within("option label", option["label"], 100, 1)
        within("option value", option["value"], 100, 1)
        within("option description", option.get("description"), 100)


def check_modal(modal):
    within("custom id", modal["custom_id"], 100, 1)
    within("modal title", modal["title"], 45, 1)
    within("modal components", modal["components"], 5, 1)


def check_choices(choices):
    within("choices", choices, 25)
    for choice in choices:
        within("choice name", choice["name"], 100, 1)
        within("choice value", str(choice["value"]), 100)


def check_commands(commands):
    slash = [command for command in commands if command.get("type", SLASH_COMMAND) == SLASH_COMMAND]
    within("slash commands", slash, 100)
    _unique("commands", [(command.get("type", SLASH_COMMAND), command["name"]) for command in commands])
    for command in commands:
        within("command name", command["name"], 32, 1)
    for command in slash:
        if _option_length(command) > 8000:
            raise Violation(f"Command {command['name']} holds more than 8000 characters in all.")


def _option_length(node):
    name, options, choices = node["name"], node.get("options", []), node.get("choices", [])
    if not re.fullmatch(r"[-\w']{1,32}", name) or name != name.lower():
        raise Violation(f"Name {name!r} must be 1 to 32 lower-case characters.")
    within(f"options of {name}", options, 25)
    _unique(f"options of {name}", [option["name"] for option in options])
    required = [option.get("required", False) for option in options]
    if required != sorted(required, reverse=True):
        raise Violation(f"Required options of {name} must come first.")
    if choices and node.get("autocomplete"):
        raise Violation(f"Option {name} has both choices and autocomplete.")
    check_choices(choices)
    return (
        len(name)
        + within(f"description of {name}", node.get("description"), 100, 1)
        + sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
        + sum(map(_option_length, options))
    )


def _unique(what, values):
    if len(set(values)) < len(values):
        raise Violation(f"There are duplicate {what}.")
