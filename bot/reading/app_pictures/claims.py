"""What a picture proves, and about whom. It shows no names, so the message must say whose each card is."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.core.claims import LATE_DAYS, AppRecap, Claim
from bot.games.registry import WORDLE

_SOLVED = "GGGGG"


@dataclass(frozen=True, slots=True)
class Picture:
    """What was made out in one of the app's pictures."""

    number: int | None = None
    grids: tuple[str, ...] = ()
    """The rows played on each card, in reading order. A game may be unfinished, or not begun."""


def likely_puzzles(sent_at: datetime, edited_at: datetime | None) -> range:
    """Those that were live somewhere while the message was written, and the one before."""
    calendar = WORDLE.calendar
    first, last = calendar.oldest_live(sent_at), calendar.newest_live(edited_at or sent_at)
    return range((first - calendar.first_day).days - 1, (last - calendar.first_day).days + 1)


def with_picture(recap: AppRecap, picture: Picture) -> AppRecap:
    """The recap with the picture's number, and with its grids if the cards agree with the text in order and score."""
    scores, shown = [entry.score for entry in recap.entries], [_score(grid) for grid in picture.grids]
    # A picture may stop short of the text. If it stops among tied players, nothing shows which of them it left out.
    cut = scores[len(shown) :]
    agreed = zip(recap.entries, picture.grids if shown == scores[: len(shown)] else (), strict=False)
    entries = [replace(one, grid=grid) if _finished(grid) and one.score not in cut else one for one, grid in agreed]
    return AppRecap(recap.streak, (*entries, *recap.entries[len(entries) :]), picture.number)


def finished_game(picture: Picture, likely: range) -> Claim | None:
    """The result in a live message's picture, if it has one card and that game is over."""
    if picture.number is None or len(picture.grids) != 1 or not _finished(grid := picture.grids[0]):
        return None
    late = picture.number + LATE_DAYS <= likely.start
    return Claim(WORDLE.key, WORDLE.calendar.day_of(picture.number), picture.number, _score(grid), late, grid)


def _score(grid: str) -> int | None:
    """As a recap lists it, where giving up is a failure too."""
    return grid.count("/") + 1 if grid.endswith(_SOLVED) else None


def _finished(grid: str) -> bool:
    return grid.endswith(_SOLVED) or grid.count("/") + 1 == WORDLE.out_of
