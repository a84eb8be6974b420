"""What is said of an import."""

from collections.abc import Callable

from bot.core.wording import count, listing
from bot.games.registry import GAMES
from bot.transfers.uploads import Imported


def import_summary(done: Imported, quote: Callable[[str], str], room: int = 400) -> list[str]:
    """Who and what was found. `quote` makes a name safe, and `room` is how long a list of names may be."""
    kinds = [
        count(number, "crossword" if GAMES[key].has_series else f"{GAMES[key].name} result")
        for key, number in done.games.items()
    ]
    names = {player: quote(player.name or player.key) for player in done.players}
    whose = f" of {count(len(names), 'player')}" if names else ""
    if len(names) == 1:
        whose = f", all of them {next(iter(names.values()))}'s"
    lines = [f"Read {listing(kinds, 900) or 'no results'}{whose}: {done.changed:,} new or corrected."]
    if done.opted_out:
        lines.append(f"Left out {count(done.opted_out, 'result')} of members who have asked not to be tracked.")
    if bare := [f"{names[one]} ({number:,})" for one, number in done.players.items() if one.user_id is None]:
        lines.append(f"Kept under a name until it is linked to a member: {listing(bare, room)}.")
    return lines


def left_out(done: Imported) -> list[str]:
    """All that was skipped or guessed."""
    return [*done.notes, *(["Left out these bad rows:", *done.bad_rows] if done.bad_rows else [])]


def undo_summary(removed: int) -> str:
    if not removed:
        return "Took back 0 results: this file is not among the imports here. Give it as it was, with the same options."
    return f"Took back {count(removed, 'result')} that came from this file. Those of other imports count as before."
