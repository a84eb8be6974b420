"""The official app's recaps, each on its puzzle."""

from datetime import date, tzinfo
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from bot.core.periods import Period
from bot.core.snowflakes import seconds_of
from bot.games.registry import WORDLE
from bot.results.columns import Flags, Ints
from bot.results.packed import numbers, unpack
from bot.results.placement import Recaps, Scores, count_streaks, guess
from bot.results.roster import Roster
from bot.store import recaps
from bot.store.recaps import LAUNCH
from bot.store.snapshot import Snapshot

if TYPE_CHECKING:
    from bot.results.group import Group

_ENTRY = {"player": 20, "coalesce(score, 0)": 3}
_SUBMISSION = {"number": 20, "player": 20, "coalesce(score, 7)": 3}
_FEWEST_KEPT, _CACHE_BYTES = 64, 8_000_000
_MOST_COMPARED = 1500
"""About this many entries, in recaps spread evenly, are compared with the scores from other sources."""


class PlacedRecaps:
    def __init__(self, snapshot: Snapshot, roster: Roster, zone: tzinfo | None) -> None:
        self._snapshot, self._roster, self._zone = snapshot, roster, zone
        listed = np.array(recaps.listed(snapshot), dtype=np.int64).reshape(-1, 4)
        self._message, *columns = listed[np.argsort(listed[:, 1], kind="stable")].T
        self._recaps = Recaps(np.array([seconds_of(one) for one in self._message.tolist()], dtype=np.int64), *columns)

    @cached_property
    def _placed(self) -> tuple[Ints, Flags]:
        puzzle = count_streaks(self._recaps)
        if not len(loose := np.flatnonzero(puzzle < 0)):
            return puzzle, puzzle < 0
        candidates = self._recaps.first[loose, None] + np.arange(3)
        submitted = recaps.submitted_puzzles(self._snapshot, np.unique(candidates).tolist())
        telling = np.flatnonzero(np.isin(candidates, submitted).any(axis=1))[::-1]
        size = len(self._entries(loose[-1:])[0])
        telling = telling[:: len(telling) * size // _MOST_COMPARED + 1]
        recap, who, score, _ = self._entries(np.union1d(loose[telling], loose[-1:]))
        listed = Scores(recap, self._roster.owner[who], np.where(score > 0, score, 7))
        return guess(self._recaps, listed, self._submitted(np.unique(candidates[telling]).tolist()), self._zone)

    @property
    def puzzles(self) -> Ints:
        return self._placed[0]

    def guessed(self, puzzle: int) -> bool:
        """Whether that day's recaps were put there by their hour alone, which a time zone would settle."""
        guessed = self._placed[1][self.puzzles == puzzle]
        return bool(guessed.any())

    def awaits(self, puzzle: int) -> bool:
        """Whether the app reported the day before, and so will probably report this one."""
        return bool(len(self.puzzles)) and int(self.puzzles.max()) == puzzle - 1

    def day_of(self, message: int) -> int | None:
        """The ordinal of the day that a recap is about."""
        return next(iter((self.puzzles[self._message == message] + LAUNCH).tolist()), None)

    def on(self, day: date) -> list[int]:
        """The messages that are about a day."""
        return sorted(self._message[self.puzzles + LAUNCH == day.toordinal()].tolist())

    def only_source(self, player: int, day: int) -> int | None:
        """The recap that gives a player's result on the day with that ordinal, unless something else gives one too."""
        recap, who, _, _ = self._entries(np.flatnonzero(self.puzzles + LAUNCH == day), player=player)
        return (
            int(self._message[recap[0]]) if len(who) and player not in self._submitted([day - LAUNCH]).player else None
        )

    def entries(self, period: Period, grids: bool, player: int | None) -> tuple[Ints, Ints, Ints, NDArray[Any]] | None:
        """The day, stored player id, score (0 for a failure) and grid of each entry within the period."""
        (first, last), days = period.ordinals, self.puzzles + LAUNCH
        if not len(wanted := np.flatnonzero((days >= first) & (days <= last))):
            return None
        recap, who, score, grid = self._entries(wanted, grids, player)
        return days[recap], who, score, grid

    def _entries(
        self, wanted: Ints, grids: bool = False, player: int | None = None
    ) -> tuple[Ints, Ints, Ints, NDArray[Any]]:
        messages = self._message[wanted]
        if grids or player is not None or len(wanted) < _FEWEST_KEPT:
            (message, count, packed), texts = _read(self._snapshot, messages, self._roster.ids(player), grids)
        else:
            stamps, block, texts = recaps.stamps(self._snapshot), messages >> recaps.BLOCK_BITS, None
            parts = [
                _kept(self._snapshot, messages[block == one], stamps.get(one)) for one in np.unique(block).tolist()
            ]
            message, count, packed = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(messages)
        recap = np.repeat(wanted[order[np.searchsorted(messages[order], message)]], count)
        who, score = unpack(packed, _ENTRY)
        return recap, who, score, np.broadcast_to(np.array(texts, dtype=object), len(who))

    def _submitted(self, puzzles: list[int]) -> Scores:
        puzzle, who, score = unpack(numbers(recaps.submitted_scores(self._snapshot, puzzles, _SUBMISSION)), _SUBMISSION)
        return Scores(puzzle, self._roster.owner[who], score)


def _read(
    snapshot: Snapshot, messages: Ints, ids: list[int] | None = None, grids: bool = False
) -> tuple[list[Ints], list[str | None] | None]:
    """The messages that have entries, how many each has, and their packed words; then their grids."""
    rows = recaps.entries(snapshot, messages.tolist(), _ENTRY, ids, grids)
    message, count = np.array([row[:2] for row in rows], dtype=np.int64).reshape(-1, 2).T
    texts = [grid or None for row in rows for grid in (row[3] or "").split(",")] if grids else None
    return [message, count, numbers(",".join(row[2] for row in rows))], texts


@cached(
    LRUCache[object, list[Ints]](_CACHE_BYTES, lambda columns: 1000 + sum(column.nbytes for column in columns)),
    key=lambda snapshot, messages, stamp: (snapshot.server, messages.tobytes(), stamp),
)
def _kept(snapshot: Snapshot, messages: Ints, stamp: int | None) -> list[Ints]:
    """Recaps of one block, which a worker reads again only when its stamp has changed."""
    return _read(snapshot, messages)[0]


def strike_moves(group: "Group") -> list[tuple[int, int, int, int | None]]:
    """For `bot.store.recaps.move_strikes`. A strike from format 1 gets the recap whose result it hides now."""
    moves: list[tuple[int, int, int, int | None]] = []
    for player, day, _, _, recap in group.snapshot.strikes(WORDLE.key):
        if recap == 0:
            moves.append((player, day, day, group.recaps.only_source(int(group.roster.owner[player]), day)))
        elif recap and (moved := group.recaps.day_of(recap)) != day:
            moves.append((player, day, moved or day, recap if moved else None))
    return moves
