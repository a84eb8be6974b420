"""The official app's recaps, each on its puzzle."""

from datetime import date, tzinfo
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.core.periods import ALWAYS, Period
from bot.core.snowflakes import seconds_of
from bot.games.registry import WORDLE
from bot.results.columns import Ints
from bot.results.counting import counted
from bot.results.packed import numbers, unpack
from bot.results.placement import KnownScores, Recaps, place_recaps
from bot.results.roster import Roster
from bot.store import recaps
from bot.store.snapshot import Snapshot

_ENTRY = {"player": 20, "coalesce(score, 0)": 3}
_LAUNCH = WORDLE.calendar.first_day.toordinal()


class PlacedRecaps:
    def __init__(self, snapshot: Snapshot, roster: Roster, zone: tzinfo | None) -> None:
        self._snapshot, self._roster, self._zone = snapshot, roster, zone
        listed = np.array(recaps.listed(snapshot), dtype=np.int64).reshape(-1, 4).T
        self._message, self._channel, self._streak, self._number = listed

    @cached_property
    def puzzles(self) -> Ints:
        if (self._number >= 0).all():
            return self._number
        recap, who, score, _ = self._entries(np.arange(len(self._message)), False, None)
        known = counted(self._snapshot, self._roster, WORDLE, ALWAYS)
        sent = np.array([seconds_of(one) for one in self._message.tolist()], dtype=np.int64)
        placed = place_recaps(
            Recaps(sent, self._channel, self._streak, recap, self._roster.owner[who], np.where(score > 0, score, 7)),
            KnownScores(known.player, known.puzzle, known.steps),
            self._zone,
        )
        return np.where(self._number >= 0, self._number, placed)

    def awaits(self, puzzle: int) -> bool:
        """Whether the app reported the day before, and so will probably report this one."""
        return bool(len(self.puzzles)) and int(self.puzzles.max()) == puzzle - 1

    def day_of(self, message: int) -> int | None:
        """The ordinal of the day that a recap is about."""
        return next(iter((self.puzzles[self._message == message] + _LAUNCH).tolist()), None)

    def on(self, day: date) -> list[int]:
        """The messages that are about a day."""
        return self._message[self.puzzles + _LAUNCH == day.toordinal()].tolist()

    def entries(self, period: Period, grids: bool, player: int | None) -> tuple[Ints, Ints, Ints, NDArray[Any]] | None:
        """The day, stored player id, score (0 for a failure) and grid of each entry within the period."""
        (first, last), days = period.ordinals, self.puzzles + _LAUNCH
        if not len(wanted := np.flatnonzero((days >= first) & (days <= last))):
            return None
        recap, who, score, grid = self._entries(wanted, grids, player)
        within = (days[recap] >= first) & (days[recap] <= last)
        return days[recap][within], who[within], score[within], grid[within]

    def _entries(self, wanted: Ints, grids: bool, player: int | None) -> tuple[Ints, Ints, Ints, NDArray[Any]]:
        first, last = self._message[wanted[[0, -1]]].tolist()
        rows = recaps.entries(self._snapshot, first, last, _ENTRY, self._roster.ids(player), grids)
        recap = np.repeat(np.searchsorted(self._message, [row[0] for row in rows]), [row[1] for row in rows])
        who, score = unpack(numbers(",".join(row[2] for row in rows)), _ENTRY)
        texts = [grid or None for row in rows for grid in (row[3] or "").split(",")] if grids else None
        return recap, who, score, np.broadcast_to(np.array(texts, dtype=object), len(who))
