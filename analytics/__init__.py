"""Statistics for daily puzzles: arrays in, frozen dataclasses out. No Discord, SQL, clock or network.

The names below are the exception. They take a pandas frame of results through the bot's own readers and figures, as
docs/python.md describes, and are imported on first use so that the rest of the package never pays for them.
"""

from typing import TYPE_CHECKING, Any

from analytics.errors import InputError

if TYPE_CHECKING:
    from bot.notebook import Analysis, HeadToHead, failure_fits, head_to_head, league_table, luck, skill

__all__ = ["Analysis", "HeadToHead", "InputError", "failure_fits", "head_to_head", "league_table", "luck", "skill"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from bot import notebook

    return getattr(notebook, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
