"""What is asked of an import, and what came of it. Both pass between processes."""

from dataclasses import dataclass
from pathlib import Path

from analytics.errors import InputError
from bot.core.players import Player
from bot.core.wording import count


class BadRows(InputError):
    """`lines` names every row that cannot be read, and `good` counts the results in the others."""

    def __init__(self, lines: list[str], good: int) -> None:
        super().__init__(lines, good)
        self.lines, self.good = lines, good

    def __str__(self) -> str:
        rest = f" To read the other {count(self.good, 'result')}, add --skip-bad-rows." if self.good else ""
        return "\n".join([*self.lines, f"Nothing was read from the file.{rest}"])


@dataclass(frozen=True)
class Upload:
    path: Path
    name: str = ""
    """The file's own name, where `path` is a temporary one."""
    owner: Player | None = None
    """Who gets the rows of a sheet without players. By default they go under the file's name."""
    game: str | None = None
    """The key or name of the game whose scores a sheet holds where it does not say."""
    skip_bad_rows: bool = False
    any_size: bool = False
    """Whether an export may pass the limits, as it may for the host's own commands."""


@dataclass(frozen=True)
class Imported:
    games: dict[str, int]
    """How many results were read, by the game's key."""
    players: dict[Player, int]
    """The same by player. In both, the most come first."""
    changed: int
    """How many of them no earlier import had."""
    opted_out: int
    """How many more belonged to members who have asked not to be tracked."""
    notes: list[str]
    """All that was skipped or guessed, a sentence each. The file's own text stands in code spans."""
    bad_rows: list[str]
    """A line for each row that was left out on request."""
    from_chat: bool
    origin: int
    """The import's number in its server."""
