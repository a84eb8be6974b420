"""A user in one server, and everything they can do there."""

from discord import Permissions

from tests.loopback import commands
from tests.loopback.errors import Refused
from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from tests.loopback.limits import MESSAGE_COMMAND
from tests.loopback.messages import BUTTON, CHANNEL_SELECT, HAS_SNAPSHOT, LABEL, SELECT, TEXT_INPUT, Message, walk

CHATTING = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    attach_files=True,
)
MEMBER = CHATTING | Permissions(use_application_commands=True)
MANAGER = MEMBER | Permissions(manage_guild=True)


class Member:
    def __init__(self, guild, user, nick=None, manager=False):
        self.discord, self.guild, self.user, self.id = guild.discord, guild, user, user.id
        self.nick, self.manager = nick, manager
        self.joined_at = guild.discord.clock()

    def __repr__(self):
        return f"@{self.user.username}"

    @property
    def mention(self):
        return f"<@{self.id}>"

    @property
    def dm(self):
        return self.discord.direct_channel(self.user)

    @property
    def permissions(self):
        return MANAGER if self.manager else MEMBER

    def leave(self):
        """No event follows: that would take the members intent."""
        del self.guild.members[self.id]

    def post(self, channel, text, **details):
        return channel.post(self.user, text, **details)

    def start_post(self, forum, title, text, *, at=None, archived=False, silent=False):
        """Open a forum post. Its first message, which is returned, has the id of the thread."""
        thread = forum.thread(title, at=at, silent=silent)
        message = thread.add(Message(thread.id, thread, self.user, text), silent=silent)
        if archived:
            thread.archive(at=at, silent=silent)
        return message

    def forward(self, message, channel, **details):
        extra = {"message_reference": message.reference() | {"type": 1}}
        return self.post(channel, "", forwarded=message.body(), flags=HAS_SNAPSHOT, extra=extra, **details)

    def run(self, channel, command, /, *, bypass_permissions=False, **options):
        """Use a slash command. Options take members, channels, Files, plain values, or a choice's value."""
        data = commands.slash(self, channel, command, options, bypass_permissions)
        return Interaction(self, channel, COMMAND, data, command)

    def autocomplete(self, channel, command, option, typed="", /, *, bypass_permissions=False, **options):
        data = commands.slash(self, channel, command, options | {option: typed}, bypass_permissions, focused=option)
        return Interaction(self, channel, AUTOCOMPLETE, data, command)

    def menu(self, message, command, *, bypass_permissions=False):
        """Use a message context-menu command, which gets its target's content whatever the intents."""
        synced = commands.find(self, message.channel, command, MESSAGE_COMMAND, bypass_permissions)
        target = {"target_id": str(message.id), "resolved": {"messages": {str(message.id): message.payload()}}}
        return Interaction(self, message.channel, COMMAND, commands.header(synced) | target, command)

    def click(self, message, button):
        """Press the button with this label or custom id, on a message or on an interaction's answer."""
        message = message.message if isinstance(message, Interaction) else message
        for found in message.buttons:
            if button in (found.get("label"), found.get("custom_id")) and not found.get("disabled"):
                data = {"component_type": BUTTON, "custom_id": found["custom_id"]}
                return Interaction(self, message.channel, COMPONENT, data, button, clicked=message)
        raise Refused(f"No button {button!r} can be pressed among {message.buttons}.")

    def pick(self, message, option):
        """Choose the option with this label or value from one of the message's menus."""
        message = message.message if isinstance(message, Interaction) else message
        for menu in message.menus:
            for found in menu["options"]:
                if option in (found["label"], found["value"]):
                    data = {"component_type": SELECT, "custom_id": menu["custom_id"], "values": [found["value"]]}
                    return Interaction(self, message.channel, COMPONENT, data, option, clicked=message)
        raise Refused(f"No option {option!r} can be picked among {message.menus}.")

    def pick_channel(self, message, channel):
        [menu] = [one for one in walk(message.components) if one["type"] == CHANNEL_SELECT]
        data = {"component_type": CHANNEL_SELECT, "custom_id": menu["custom_id"], "values": [str(channel.id)]}
        return Interaction(self, message.channel, COMPONENT, data, channel.name, clicked=message)

    def submit(self, opened, *texts):
        """Fill in, in order, the inputs of the modal that an interaction was answered with."""
        inputs = [
            {
                "type": LABEL,
                "component": {"type": TEXT_INPUT, "custom_id": row["component"]["custom_id"], "value": text},
            }
            for row, text in zip(opened.modal["components"], texts, strict=True)
        ]
        data = {"custom_id": opened.modal["custom_id"], "components": inputs}
        return Interaction(self, opened.channel, MODAL_SUBMIT, data, opened.modal["title"], clicked=opened.clicked)

    def partial(self):
        """The member object without its user."""
        roles = ["bot" if self.user is self.discord.bot else "members"]
        if self.manager:
            roles.append("managers")
        return {
            "nick": self.nick,
            "roles": [str(self.guild.role_ids[role]) for role in roles],
            "joined_at": self.joined_at.isoformat(),
            "flags": 0,
            "deaf": False,
            "mute": False,
        }

    def payload(self):
        return self.partial() | {"user": self.user.payload()}
