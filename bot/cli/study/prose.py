"""The pieces of CommonMark that a study's sections share."""

from collections.abc import Iterable, Sequence
from datetime import date


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A pipe table. Users' text in a cell must have been escaped."""
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [headings, ["---"] * len(headings), *rows])


def p_value(value: float | None) -> str:
    if value is None:
        return "not defined"
    return "under 0.001" if value < 0.001 else f"{value:.3f}"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"
