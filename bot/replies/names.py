"""A player's name, made safe for where it is going."""

from analytics.charts import theme
from analytics.charts.lettering import drawable, width
from bot.core.players import Player
from bot.core.wording import escape, plain


def written(player: Player) -> str:
    """For a message's text."""
    return escape(spoken(player))


def spoken(player: Player) -> str:
    """For alt text and controls, which are not markdown. Words past the third are lost, but for the last."""
    words = (plain(player.name) or plain(player.username) or "that member").split()
    return _shortened(" ".join(words) if len(words) <= 4 else f"{' '.join(words[:3])}…{words[-1]}", 48)


def drawn(player: Player, most: int = 32) -> str:
    """For a picture."""
    return _shortened(drawable(player.name, player.username), most)


def _shortened(name: str, most: int) -> str:
    """A long name loses its middle, since namesakes are told apart at the end."""
    return name if len(name) <= most else f"{name[: most - 6].rstrip()}…{name[-5:]}"


def titled(player: Player) -> str:
    """For a picture's title: narrow enough that the finding beside it is never cut."""
    shorter = (drawn(player, most) for most in (22, 17, 13, 10))
    return next((name for name in shorter if width(name, theme.TITLE, bold=True) <= 460), drawn(player, 8))
