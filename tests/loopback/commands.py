"""Build an interaction's data from the commands that the bot synced, refusing what Discord's app would refuse."""

import math
from collections import defaultdict

from discord import AppCommandOptionType as Kind

from tests.loopback.errors import Refused
from tests.loopback.limits import SLASH_COMMAND
from tests.loopback.messages import File

IN_GUILD, IN_DM = 0, 1
PLAIN_TYPES = {Kind.string: (str,), Kind.integer: (int,), Kind.boolean: (bool,), Kind.number: (int, float)}
BRANCHES = (Kind.subcommand.value, Kind.subcommand_group.value)


def find(member, channel, name, type, bypass_permissions):
    command = next((c for c in member.discord.commands if (c["name"], c["type"]) == (name, type)), None)
    if command is None:
        raise Refused(f"The bot has synced no command {name!r}.")
    contexts = command.get("contexts") or ([IN_GUILD, IN_DM] if command.get("dm_permission", True) else [IN_GUILD])
    if (IN_GUILD if channel.guild else IN_DM) not in contexts:
        raise Refused(f"{name!r} is not offered in {channel}.")
    needed = command.get("default_member_permissions")
    restricted = channel.guild and needed is not None and not bypass_permissions
    if restricted and (int(needed) == 0 or int(needed) & ~member.permissions.value):
        raise Refused(f"{member} lacks the permissions for {name!r}.")
    return command


def header(command):
    return {key: command[key] for key in ("id", "name", "type")}


def slash(member, channel, path, values, bypass_permissions, focused=None):
    name, *branches = path.removeprefix("/").split()
    node = find(member, channel, name, SLASH_COMMAND, bypass_permissions)
    data = leaf = header(node)
    for branch in branches:
        node = next((o for o in node.get("options", ()) if o["name"] == branch and o["type"] in BRANCHES), None)
        if node is None:
            raise Refused(f"The bot has synced no command {path!r}.")
        leaf["options"] = [{"name": branch, "type": node["type"]}]
        leaf = leaf["options"][0]
    options = {option["name"]: option for option in node.get("options", ())}
    if any(option["type"] in BRANCHES for option in options.values()):
        raise Refused(f"{path!r} needs one of the subcommands {list(options)}.")
    if unknown := values.keys() - options.keys():
        raise Refused(f"{path!r} has no option {sorted(unknown)}; it has {list(options)}.")
    if focused and not options[focused].get("autocomplete"):
        raise Refused(f"Option {focused!r} has no autocomplete.")
    if not focused and (missing := [n for n, option in options.items() if option.get("required") and n not in values]):
        raise Refused(f"{path!r} needs {missing}.")
    resolved = defaultdict(dict)
    leaf["options"] = [
        {"name": name, "type": options[name]["type"]}
        | (
            {"value": value, "focused": True}
            if name == focused
            else {"value": _value(options[name], value, member, channel, resolved)}
        )
        for name, value in values.items()
    ]
    return data | {"resolved": resolved} if resolved else data


def _value(option, value, member, channel, resolved):
    kind, discord = Kind(option["type"]), member.discord
    if kind in PLAIN_TYPES:
        return _plain(option, kind, value)
    id = getattr(value, "id", None)
    if kind is Kind.attachment and isinstance(value, File):
        attachment = value.payload(discord)
        resolved["attachments"][attachment["id"]] = attachment
    elif kind is Kind.user and id in discord.users:
        resolved["users"][str(id)] = discord.users[id].payload()
        if channel.guild and (found := channel.guild.members.get(id)):
            resolved["members"][str(id)] = found.partial() | {"permissions": str(found.permissions.value)}
    elif kind is Kind.channel and id in discord.channels and value.guild is channel.guild:
        if value.type not in (option.get("channel_types") or [value.type]):
            raise Refused(f"Option {option['name']!r} does not offer a channel like {value}.")
        resolved["channels"][str(id)] = value.payload() | {"permissions": str(member.permissions.value)}
    else:
        raise Refused(f"Option {option['name']!r} takes a {kind.name}, not {value!r}.")
    return str(value.id)


def _plain(option, kind, value):
    name = option["name"]
    if type(value) not in PLAIN_TYPES[kind]:
        raise Refused(f"Option {name!r} takes a {kind.name}, not {value!r}.")
    if (choices := [choice["value"] for choice in option.get("choices", ())]) and value not in choices:
        raise Refused(f"Option {name!r} takes one of {choices}, not {value!r}.")
    if kind is Kind.string:
        fits = option.get("min_length", 1) <= len(value) <= option.get("max_length", 6000)
    else:
        fits = option.get("min_value", -math.inf) <= value <= option.get("max_value", math.inf)
    if not fits:
        raise Refused(f"{value!r} is out of range for option {name!r}.")
    return value
