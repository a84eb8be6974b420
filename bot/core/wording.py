"""Phrases that several replies share."""

import re
from collections.abc import Sequence

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:&]|^[-+]|(?<=\d)\.(?= )")
_CODE = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)")


def escape(text: str) -> str:
    """Users' text, made inert in markdown: no formatting, link, emoji code, mention or line break."""
    return _inert(" ".join(text.split()))


def escape_around_code(text: str) -> str:
    """The same for an error's message, but its lines stay, and so do its code spans, which are inert already."""
    return "".join(part if place % 2 else _inert(part) for place, part in enumerate(_CODE.split(text)))


def _inert(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 game`, `1,500 games`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def chance(probability: float) -> str:
    """A probability that is never said to be certain or impossible."""
    if probability >= 0.995:
        return "over 99%"
    return "under 1%" if probability <= 0.005 else f"{probability:.0%}"


def listing(items: Sequence[str], room: int = 400) -> str:
    """`A, B and C`, ending in `and 12 more` where the items would take more than `room` characters."""
    shown: list[str] = []
    for item in items:
        room -= len(item) + 2
        if shown and room < 0:
            shown.append(f"{len(items) - len(shown):,} more")
            break
        shown.append(item)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
