"""What the bot says about an import."""

from collections.abc import Callable
from typing import Any

from bot.core.wording import count, listing


def import_summary(done: Any, quote: Callable[[str], str]) -> str:
    kinds = [count(n, noun) for n, noun in ((done.wordles, "Wordle result"), (done.crosswords, "crossword")) if n]
    whose = f" of {count(len(done.players), 'player')}" if done.players else ""
    if len(done.players) == 1:
        whose = f", all of them {quote(done.players[0].name or done.players[0].key)}'s"
    lines = [f"Read {listing(kinds) or 'no results'}{whose}: {done.changed:,} new or corrected."]
    if done.opted_out:
        lines.append(f"Left out {count(done.opted_out, 'row')} of members who have asked not to be tracked.")
    if names := [quote(player.name) for player in done.players if player.user_id is None]:
        lines.append(f"Kept under a name until /link says whose they are: {listing(names)}.")
    return "\n".join(lines)


def undo_summary(removed: int) -> str:
    return f"Took back {count(removed, 'result')} that came from this sheet."
