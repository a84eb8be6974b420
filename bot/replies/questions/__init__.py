"""Everything that can be asked about a group. `bot.replies.dispatch` answers each with a `Reply`.

These are plain data, so that the process which talks to Discord never imports a model, and so that a button can carry
one in its id. A field is a string, a number, a flag, a date, a `Player` or None. A `game` is a key of the registry, and
None means the server's usual one.
"""

from dataclasses import dataclass, field

from bot.core.players import Player


@dataclass(frozen=True)
class Question:
    caller: Player | None = field(default=None, kw_only=True)
    """Who asked or clicked. It is never part of a button's id."""
