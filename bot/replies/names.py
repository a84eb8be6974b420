"""A player's name, made safe for where it is going."""

from analytics.charts.lettering import drawable
from bot.players import Player
from bot.replies.wording import escape


def written(player: Player) -> str:
    """For a message's text. Alt text is plain, and takes `player.name` itself."""
    return escape(player.name)


def drawn(player: Player, most: int = 32) -> str:
    """For a picture. A long name loses its middle, since namesakes are told apart at the end."""
    name = drawable(player.name, player.username)
    return name if len(name) <= most else f"{name[: most - 6].rstrip()}…{name[-5:]}"
