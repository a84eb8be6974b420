"""Which submissions count, in a game whose puzzles come in series and of which one may solve several a day."""

from collections.abc import Sequence

import numpy as np

from bot.core.claims import Source, series_key
from bot.core.periods import ALWAYS
from bot.games.description import Game
from bot.results.columns import Ints, Results
from bot.results.packed import firsts, load, unpack
from bot.results.roster import Roster
from bot.store.snapshot import Snapshot

_FURTHER = 4096
"""Room for the negative `repeat`s of one message."""
_WORDS = (
    {"day": 20, "player": 20, "source": 3, "completion": 1, "score": 10},
    {"series": 17, "number": 27},
    {f"repeat + {_FURTHER}": 21, "coalesce(clues, 0)": 10, "coalesce(seconds, 0)": 32},
    {"origin": 63},
)
_NAMES = ("day", "id", "source", "completion", "score", "series", "number", "stored", "clues", "seconds", "origin")
_POSITION_BITS = 22
_DERIVED = 7
"""The source of a completion that is another game's result: any count of the same crossword beats it."""


def submitted(
    snapshot: Snapshot, roster: Roster, game: Game, names: Sequence[str], player: int | None = None
) -> dict[str, Ints]:
    """Every submission, with `repeat` worked out. `stored` is the repeat as it stands in the table."""
    packed = load(snapshot, game.key, ALWAYS.ordinals, _WORDS, None)
    if player is not None:
        packed = packed[:, roster.owner[unpack(packed[0], _WORDS[0])[1]] == player]
    columns = [column for row, word in zip(packed, _WORDS, strict=True) for column in unpack(row, word)]
    rows = dict(zip(_NAMES, columns, strict=True))
    keys, places = snapshot.series_ids(), _places(names)
    index = np.zeros(max(keys, default=0) + 1, dtype=np.int64)
    index[list(keys)] = [places[key] for key in keys.values()]
    rows["stored"] -= _FURTHER
    rows["series"], rows["player"] = index[rows["series"]], roster.owner[rows["id"]]
    rows["repeat"] = _repeats(rows)
    return rows


def _places(names: Sequence[str]) -> dict[str, int]:
    return {series_key(name): place for place, name in enumerate(names)}


def _repeats(rows: dict[str, Ints]) -> Ints:
    """A count that names no edition is its solver's next crossword of that series and day, in the order posted."""
    repeat = np.maximum(rows["stored"], 0)
    at = np.flatnonzero((rows["number"] == 0) & (rows["source"] != Source.IMPORT))
    if not (rows["stored"][at] < 0).any():
        return repeat
    same = (((rows["day"][at] << 20) + rows["player"][at]) << 20) + rows["series"][at]
    order = np.lexsort((-rows["stored"][at], rows["origin"][at], same))
    at, same = at[order], same[order]
    stored, starts = rows["stored"][at], firsts(same)
    # A correction has the origin and the stored repeat of what it corrects.
    further = (stored < 0) & firsts(same, rows["origin"][at], stored)
    count, begins, group = np.cumsum(further), np.flatnonzero(starts), np.cumsum(starts) - 1
    named = np.maximum.reduceat(np.maximum(stored, -1), begins)
    repeat[at] = np.where(stored < 0, (named - count[begins] + further[begins])[group] + count, stored)
    return repeat


def counted_in_series(
    snapshot: Snapshot, roster: Roster, game: Game, names: Sequence[str], timed: Sequence[Results], only: int | None
) -> Results:
    """Each player's latest submission for each crossword, on the day of their first.

    `timed` has the results of the games that also count as completions.
    """
    rows, places = submitted(snapshot, roster, game, names, only), _places(names)
    for results in timed:
        series = places[series_key(results.game.completes or "")]
        given = {"day": results.day, "player": results.player, "seconds": results.steps}
        fixed = {"series": series, "completion": 1, "source": _DERIVED}
        for name, column in rows.items():
            rows[name] = np.concatenate([column, given.get(name, np.full(len(results), fixed.get(name, 0)))])
    player, day, number = rows["player"], rows["day"], rows["number"]
    edition = np.where(number > 0, (1 << 40) + number, (day << 20) + rows["repeat"])
    crossword = (rows["series"] << 41) + edition
    editions = np.sort(crossword)
    puzzle = np.searchsorted(editions[firsts(editions)], crossword)
    ranked = np.sort((((puzzle << 20) + player) << _POSITION_BITS) + np.arange(len(player)))
    order, first = ranked & ((1 << _POSITION_BITS) - 1), firsts(ranked >> _POSITION_BITS)
    # Only the few results with several submissions need a full sort. A correction has its message's origin.
    several = np.flatnonzero(~(first & np.roll(first, -1)))
    rivals = order[several]
    order[several] = rivals[np.lexsort((rows["source"][rivals], -rows["origin"][rivals], np.cumsum(first)[several]))]
    starts, last = np.flatnonzero(first), ALWAYS.ordinals[1]
    best, first_day = order[starts], np.minimum.reduceat(np.where(day > 0, day, last)[order], starts) % last
    if strikes := snapshot.strikes(game.key):
        struck = {(int(roster.owner[who]), places.get(key), when, edition) for who, when, key, edition, _ in strikes}
        suspects = np.flatnonzero(np.isin(player[best], [strike[0] for strike in struck]))
        keys = (column[best[suspects]].tolist() for column in (player, rows["series"], day * (number == 0), number))
        gone = suspects[np.array([key in struck for key in zip(*keys, strict=True)], bool)]
        best, first_day = np.delete(best, gone), np.delete(first_day, gone)
    by_day = np.sort((first_day << _POSITION_BITS) + np.arange(len(best))) & ((1 << _POSITION_BITS) - 1)
    best = best[by_day]
    return Results.made(
        game,
        player[best],
        puzzle=puzzle[best],
        day=first_day[by_day],
        score=rows["score"][best].astype(float),
        completion=rows["completion"][best] > 0,
        **{name: rows[name][best] for name in ("series", "number", "repeat", "clues", "seconds")},
    )
