"""Phrases that several replies share."""

import re
from collections.abc import Sequence

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:&]|^[-+]|(?<=\d)\.(?= )")
_CODE = re.compile(r"(?<!`)(`[^`\n]+`)(?!`)")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
"""Control characters, and the marks that turn the direction of whatever follows them."""
_LINKING = re.compile(r"@|\.(?=[^\W\d]+(?::\d+)?\\*/)")
"""What makes a mention, or a link with no scheme such as an invite. A zero-width space after it undoes that."""


def plain(text: str) -> str:
    """Users' text on one line, unable to reorder the words around it. Enough for alt text and a control's label."""
    return " ".join(_UNSEEN.sub("", text).split())


def escape(text: str) -> str:
    """Users' text, made inert in markdown: no formatting, link, invite, emoji code, mention or line break."""
    return _inert(plain(text))


def escape_around_code(text: str) -> str:
    """The same for an error's message, but its lines stay, and so do its code spans, which are inert already."""
    parts = _CODE.split(_UNSEEN.sub("", text))
    return "".join(part if place % 2 else _inert(part) for place, part in enumerate(parts))


def _inert(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _LINKING.sub("\\g<0>\u200b", text))


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 game`, `1,500 games`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    """`1st`, `12th`, `1,002nd`."""
    return f"{number:,}{'th' if number % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def chance(probability: float) -> str:
    """A probability that is never said to be certain or impossible."""
    if probability >= 0.995:
        return "over 99%"
    return "under 1%" if probability <= 0.005 else f"{probability:.0%}"


def chances(probabilities: Sequence[float]) -> list[str]:
    """The chances of outcomes that exclude each other, rounded so that they add up, and none certain or impossible."""
    whole = [int(100 * probability) for probability in probabilities]
    by_remainder = sorted(range(len(whole)), key=lambda at: whole[at] - 100 * probabilities[at])
    for at in by_remainder[: round(100 * sum(probabilities)) - sum(whole)]:
        whole[at] += 1
    return [chance(percent / 100) for percent in whole]


def terse(text: str) -> str:
    """A chance, for a narrow column."""
    return text.replace("under ", "<").replace("over ", ">")


def share(part: float) -> str:
    """A share of past games, never rounded to all or none."""
    if part == 1:
        return "all"
    return f"{min(max(part, 0.01), 0.99):.0%}" if part else "0%"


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
