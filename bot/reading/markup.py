"""A message without its quotes, invisible characters and Discord's formatting."""

import re

from bot.games.grids import without_shortcodes

INVISIBLE = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")

_FORMATTING = re.compile(r"[_~`\\]+")
_QUOTE = re.compile(r"[\s|*]*>(?![:;.<_(])")


def own_words(text: str) -> str:
    """What the author says in their own voice. Asterisks and bars stay: they may mean hard mode, or end a remark."""
    lines = []
    for line in without_shortcodes(text).splitlines():
        if quote := _QUOTE.match(line):
            if line.startswith(">>", quote.end()):
                break
            line = ""
        lines.append(line)
    return _FORMATTING.sub("", "\n".join(lines))
