"""Which submissions count, in a game with one puzzle a day. It never depends on the order in which they arrived."""

from datetime import date
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bot.core.claims import Source
from bot.core.dates import EARLIEST
from bot.core.periods import Period
from bot.games.description import Game
from bot.results.columns import Ints, Results
from bot.results.packed import firsts, load, unpack
from bot.results.roster import Roster
from bot.store.snapshot import Snapshot

if TYPE_CHECKING:
    from bot.results.recaps import PlacedRecaps

_EPOCH = EARLIEST.toordinal()
_PLAYER_BITS, _POSITION_BITS = 20, 23
_ROW = {
    f"day - {_EPOCH}": 16,
    "player": _PLAYER_BITS,
    "archive": 1,
    "source": 3,
    "coalesce(hard + 1, 0)": 2,
    "coalesce(score * 2 + 1, 0)": 21,
}
"""`hard` and `score` are 0 where they are unknown and a failure. Scores come in halves."""

Rows = dict[str, NDArray[Any]]


def counted(
    snapshot: Snapshot,
    roster: Roster,
    game: Game,
    period: Period,
    details: bool = False,
    player: int | None = None,
    recaps: "PlacedRecaps | None" = None,
) -> Results:
    rows = _submitted(snapshot, game, period, details, roster.ids(player))
    if recaps and (recapped := recaps.entries(period, details, player)):
        day, who, score, grid = recapped
        extra = {"day": day - _EPOCH, "player": who, "score": np.where(score > 0, score * 2 + 1, 0), "grid": grid}
        blanks = {"source": Source.APP_RECAP, "guesses": None}
        for name, column in rows.items():
            rows[name] = np.concatenate([column, extra.get(name, np.full(len(day), blanks.get(name, 0)))])
    rows["player"] = roster.owner.take(rows["player"])
    rows = _best(rows)
    if strikes := snapshot.strikes(game.key):
        days = [(recaps.day_of(recap) if recaps and recap else None) or day for _, day, _, _, recap in strikes]
        struck = ((np.array(days) - _EPOCH) << _PLAYER_BITS) + roster.owner[[strike[0] for strike in strikes]]
        rows = _picked(rows, ~np.isin((rows["day"] << _PLAYER_BITS) + rows["player"], struck))
    day = rows["day"] + _EPOCH
    return Results.made(
        game,
        rows["player"],
        puzzle=_puzzles(game, day),
        day=day,
        score=np.where(rows["score"] > 0, (rows["score"] - 1) / 2, np.nan),
        archive=rows["archive"] > 0,
        hard=rows["hard"].astype(np.int8) - 1,
        **{name: rows[name] for name in ("grid", "guesses") if details},
    )


def _submitted(snapshot: Snapshot, game: Game, period: Period, details: bool, ids: list[int] | None) -> Rows:
    """Without the imported rows that a later import has replaced."""
    [packed] = load(snapshot, game.key, period.ordinals, [_ROW], ids)
    rows: Rows = dict(zip(("day", "player", "archive", "source", "hard", "score"), unpack(packed, _ROW), strict=True))
    if details:
        texts = np.array(snapshot.details(game.key, period.ordinals, ids), dtype=object).reshape(-1, 2)
        rows["grid"], rows["guesses"] = texts.T
    replaced = (rows["source"] == Source.IMPORT) & ~np.roll(firsts(rows["day"], rows["player"]), -1)
    return _picked(rows, ~replaced) if replaced.any() else rows


def _picked(rows: Rows, which: NDArray[Any]) -> Rows:
    return {name: column[which] for name, column in rows.items()}


def _best(rows: Rows) -> Rows:
    """The submission that counts for each day and player.

    An on-time submission beats an archive one, then the better source wins, then the earlier message. A grid, words or
    a hard-mode mark that it lacks come from the best other submission with the same score.
    """
    result = (rows["day"] << _PLAYER_BITS) + rows["player"]
    # Sorting values that carry their own position is several times faster than a stable argsort.
    ranked = (((result << 4) + (rows["archive"] << 3) + rows["source"]) << _POSITION_BITS) + np.arange(len(result))
    order = np.sort(ranked) & ((1 << _POSITION_BITS) - 1)
    first = firsts(result.take(order))
    if first.all():
        return _picked(rows, order)
    best = _picked(rows, order[first])
    places = np.flatnonzero(~first)
    others, beaten_by = order[places], places - np.arange(1, len(places) + 1)
    agree = rows["score"][others] == best["score"][beaten_by]
    for name in ("hard", "grid", "guesses"):
        if name in rows:
            if name == "guesses":
                agree &= rows["grid"][others] == best["grid"][beaten_by]
            useful = np.flatnonzero(agree & ~best[name][beaten_by].astype(bool) & rows[name][others].astype(bool))
            useful = useful[firsts(beaten_by[useful])]
            best[name][beaten_by[useful]] = rows[name][others[useful]]
    return best


def _puzzles(game: Game, day: Ints) -> Ints:
    if not (game.calendar.numbered and len(day)):
        return day

    def offset(ordinal: int) -> int:
        return (game.calendar.number_on(date.fromordinal(ordinal)) or 0) - ordinal

    if (steady := offset(int(day[0]))) == offset(int(day[-1])):
        return day + steady
    first = firsts(day)
    return day + np.array([offset(one) for one in day[first].tolist()])[np.cumsum(first) - 1]
