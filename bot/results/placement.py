"""Which puzzle each of the official app's recaps is about.

Its picture says so. A recap without one counts its streak from a recap of the same channel that has. What is left is
guessed, as a last resort.

A recap is posted when the first member opens the next puzzle, so it has at most three candidates: the puzzles before
those live at that moment. A channel's recaps are a hidden Markov chain over their candidates, and the guess is its
most probable path (Viterbi 1967). Costs are negative log probabilities, from three kinds of evidence:

- the streak counts of neighbouring recaps, which give the days between them unless the streak was broken;
- puzzles and scores known otherwise. The scores agree with the right candidate, and only by chance with the others;
- the clock. The group's day begins at its easternmost member's midnight. That offset is unknown even where the
  server has a time zone, so it is averaged over its posterior.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, time, tzinfo

import numpy as np
from numpy.typing import NDArray

from bot.games.registry import WORDLE
from bot.results.columns import Flags, Ints

Floats = NDArray[np.float64]

_HOUR, _DAY = 3600, 86400
_LAUNCH = int(datetime.combine(WORDLE.calendar.first_day, time(), UTC).timestamp())
_STATES = np.arange(3)

# Judged shares of English-language players by offset from UTC, summer and winter together.
_PLAYERS_BY_OFFSET = {
    -12: 0.01, -11: 0.01, -10: 0.3, -9: 0.2, -8: 4, -7: 8, -6: 6, -5: 15, -4: 15, -3: 1.5, -2: 0.2, -1: 0.1, 0: 7,
    1: 11, 2: 6, 3: 2, 4: 0.5, 5: 0.5, 5.5: 4, 6: 0.3, 7: 0.7, 8: 4, 9: 1, 9.5: 0.5, 10: 4, 11: 3, 12: 1, 13: 1.2,
    14: 0.01,
}  # fmt: skip
_OFFSETS = (np.array(list(_PLAYERS_BY_OFFSET)) * _HOUR).astype(np.int64)
_OFFSET_PRIOR = np.array(list(_PLAYERS_BY_OFFSET.values())) / sum(_PLAYERS_BY_OFFSET.values())
# Judged shares of one player's games by local hour: a rush after midnight, then a long morning.
_GAMES_BY_HOUR = np.array([8, 3, 1.5, 1, 1.2, 2.5, 5, 8, 9, 8, 7, 6, 6, 5, 4, 3.5, 3, 3, 3, 3, 3, 3, 3, 2.5])
_EAST_OF_ZONE, _WEST_OF_ZONE = 0.05, 0.01
_STRAY = 0.02
"""The chance of a recap outside the group's usual day, as when a member travels."""
_MOST_CHECKED = 256
"""About this many recaps, evenly spread, are enough to find the hours that a group keeps."""

_SCORE_SHARES = np.array([1, 0.005, 0.06, 0.24, 0.33, 0.23, 0.11, 0.025])
_DISAGREE = 0.03
_AGREEMENT = np.where(np.eye(8), -np.log((1 - _DISAGREE) / _SCORE_SHARES), -np.log(_DISAGREE / (1 - 0.23)))
_AGREEMENT[0] = 0
"""The cost of a recap's score (column) given a known one (row; 0 for none)."""

_SKIPPED, _REPEATED, _BROKEN, _UNEXPLAINED, _IMPOSSIBLE = 1.5, 3.0, 3.0, 12.0, 1e6
_DECISIVE = 3.0
"""Scores settle a streak's days when they favour one reading by this much, which is twenty to one."""


@dataclass(frozen=True, slots=True)
class Recaps:
    """Channel by channel, oldest first."""

    sent: Ints
    """In Unix seconds."""
    channel: Ints
    streak: Ints
    """-1 where the recap gives none."""
    number: Ints
    """-1 where no picture has been read."""

    @property
    def first(self) -> Ints:
        """The earliest of each one's three candidates."""
        return (self.sent - _LAUNCH - 12 * _HOUR) // _DAY - 1

    @property
    def runs(self) -> Ints:
        """Numbers the stretches of unbroken streak. Had it broken, at least two more days would have gone by."""
        counted = np.diff(self.streak)
        unbroken = (self.streak[:-1] >= 0) & (counted > 0) & (abs(np.diff(self.sent) / _DAY - counted) < 1)
        return np.append(0, np.cumsum(~unbroken | (np.diff(self.channel) != 0)))


@dataclass(frozen=True, slots=True)
class Scores:
    """7 is a failure."""

    row: Ints
    """For a recap's entries, the recap's index. For scores from other sources, the puzzle."""
    player: Ints
    score: Ints


def count_streaks(recaps: Recaps) -> Ints:
    """Each one's puzzle, by its own picture or the nearest in its streak. -1 where there is none."""
    known, index, runs = recaps.number >= 0, np.arange(len(recaps.sent)), recaps.runs
    if known.all() or not known.any():
        return recaps.number
    before = np.maximum.accumulate(np.where(known, index, np.argmax(known)))
    after = np.minimum.accumulate(np.where(known, index, before[-1])[::-1])[::-1]
    nearest = np.where(runs[before] == runs, before, after)
    return np.where(runs[nearest] == runs, recaps.number[nearest] + recaps.streak - recaps.streak[nearest], -1)


def guess(recaps: Recaps, listed: Scores, known: Scores, zone: tzinfo | None) -> tuple[Ints, Flags]:
    """Each one's puzzle, and whether nothing but the hour speaks for it.

    `listed` has the entries of some recaps, at least one. `zone` is the server's, or None before it has one.
    """
    first, certain = recaps.first, count_streaks(recaps)
    # The time since the first candidate's successor began at UTC: from 12 to 36 hours.
    clock = recaps.sent - _LAUNCH - (first + 1) * _DAY
    agreement = _agreement(listed, known, first)
    ruled_out = (certain >= first) & (certain <= first + 2) & (first + _STATES[:, None] != certain)
    own = agreement + _DECISIVE * ruled_out
    steps = _steps(first, recaps.streak, recaps.channel)
    local = _zone_offsets(recaps.sent, zone) if zone else None
    own += _clock_costs(clock, local, own, steps, len(listed.row) / max(1, len(np.unique(listed.row))))
    own[2, (clock + 14 * _HOUR < 2 * _DAY) & ~ruled_out.any(axis=0)] = _IMPOSSIBLE
    state = _cheapest_path(steps + own + _IMPOSSIBLE * ruled_out)
    puzzle = np.where(certain >= 0, certain, (first + state).clip(min=0))
    return puzzle, ~_borne_out(recaps, puzzle, certain >= 0, agreement, state) & (zone is None)


def _borne_out(recaps: Recaps, puzzle: Ints, certain: Flags, agreement: Floats, state: Ints) -> Flags:
    """Whether each recap's streak is held in place, by scores or by certain days just before and after it."""
    runs, index = recaps.runs, np.arange(len(puzzle))
    earlier, chosen, later = (np.bincount(runs, agreement[(state + by).clip(0, 2), index]) for by in (-1, 0, 1))
    adjoins = (np.diff(puzzle) == 1) & (np.diff(recaps.channel) == 0)
    no_earlier = np.bincount(runs, (state == 0) | np.append(False, adjoins & certain[:-1])) > 0
    no_later = np.bincount(runs, (state == 2) | np.append(adjoins & certain[1:], False)) > 0
    held = (no_earlier | (earlier - chosen > _DECISIVE)) & (no_later | (later - chosen > _DECISIVE))
    return certain | held[runs]


def _agreement(listed: Scores, known: Scores, first: Ints) -> Floats:
    """The cost of each recap's three candidates, (3, recaps), from the scores already known."""
    if not len(known.row) or not len(listed.row):
        return np.zeros((3, len(first)))
    players = int(max(listed.player.max(), known.player.max())) + 1
    keys, at = np.unique(known.row * players + known.player, return_index=True)
    wanted = (first[listed.row] + _STATES[:, None]) * players + listed.player
    found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    costs = _AGREEMENT[np.where(keys[found] == wanted, known.score[at[found]], 0), listed.score]
    return np.array([np.bincount(listed.row, cost, len(first)) for cost in costs])


def _zone_offsets(sent: Ints, zone: tzinfo) -> Ints:
    """Seconds east of UTC at each moment. The zone is asked only around its changes, which are weeks apart."""
    order = np.argsort(sent)
    sent, offsets = sent[order], np.empty_like(sent)

    def at(index: int) -> int:
        offset = datetime.fromtimestamp(int(sent[index]), zone).utcoffset()
        return int(offset.total_seconds()) if offset else 0

    def fill(start: int, end: int, before: int, after: int) -> None:
        if end - start < 2 or (before == after and sent[end] - sent[start] < 45 * _DAY):
            offsets[start:end], offsets[end] = before, after
        else:
            middle = (start + end) // 2
            fill(start, middle, before, between := at(middle))
            fill(middle, end, between, after)

    fill(0, len(sent) - 1, at(0), at(-1))
    return offsets[np.argsort(order)]


def _steps(first: Ints, streak: Ints, channel: Ints) -> Floats:
    """The cost of going from each candidate of the recap before to each candidate of this one: (3, 3, recaps)."""
    days = np.diff(first) + (_STATES - _STATES[:, None])[:, :, None]
    before, after = streak[:-1], streak[1:]
    uncounted = np.where(days == 1, 0, np.where(days > 1, _SKIPPED, _UNEXPLAINED))
    counted = np.where(days > after, _BROKEN, np.where(days > 0, _UNEXPLAINED, 2 * _UNEXPLAINED))
    counted = np.where((days == after - before) & (days >= 0), np.where(days > 0, 0, _REPEATED), counted)
    steps = np.zeros((3, 3, len(first)))
    steps[:, :, 1:] = np.where((before < 0) | (after < 0), uncounted, counted) * (channel[:-1] == channel[1:])
    return steps


def _clock_costs(clock: Ints, local: Ints | None, own: Floats, steps: Floats, players: float) -> Floats:
    """The cost of each candidate, (3, recaps), by the posterior chance that the group's day puts the recap there."""
    count = len(clock)
    offsets, prior = np.broadcast_to(_OFFSETS[:, None], (len(_OFFSETS), count)), _OFFSET_PRIOR
    if local is not None:
        prior = np.append(prior * np.where(local.mean() < _OFFSETS, _EAST_OF_ZONE, _WEST_OF_ZONE), 1)
        offsets = np.vstack([offsets, local])
    moment = (clock + offsets).astype(np.int32)
    state = (moment >= _DAY).view(np.int8) + (moment >= 2 * _DAY)
    # Recaps with known scores are all checked: a single paste can settle the day.
    telling = np.flatnonzero(own.any(axis=0))
    telling = telling[:: len(telling) // _MOST_CHECKED + 1]
    checked = np.arange(0, count, count // _MOST_CHECKED + 1)
    # A group keeps its hours, so many recaps say little more about them than a few do; the larger it is, the more.
    # A time zone that an admin has set is never doubted for the hours alone.
    hours = _first_game_costs(players).take(moment[:, checked] // _HOUR % 24).mean(axis=1)
    cost = (local is None) * min(count**0.5, players + 0.5, 4) * hours - np.log(prior)
    cost += own[state[:, telling], telling].sum(axis=1)
    cost += steps[state[:, checked - 1], state[:, checked], checked].clip(max=-np.log(_STRAY)).sum(axis=1)
    weight = np.exp(cost.min() - cost)
    weight /= weight.sum()
    later, latest = weight @ (state > 0), weight @ (state > 1)
    return -np.log(np.array([1 - later, later - latest, latest]) + _STRAY)


def _first_game_costs(players: float) -> Floats:
    """The cost of each local hour for the day's first game. Friends' habits are alike, so few count as independent."""
    waiting = 1 - np.append(0, _GAMES_BY_HOUR.cumsum()) / _GAMES_BY_HOUR.sum()
    return -np.log(-np.diff(waiting.clip(min=0) ** np.clip(players**0.7, 1, 4)) + 0.002)


def _cheapest_path(steps: Floats) -> Ints:
    """Viterbi by halving: neighbouring steps are merged level by level, so no Python loop runs over the recaps."""
    count = steps.shape[2]
    levels = [np.zeros((3, 3, 1 << (count - 1).bit_length()))]
    levels[0][:, :, :count] = steps
    while (level := levels[-1]).shape[2] > 1:
        levels.append((level[:, :, None, ::2] + level[None, :, :, 1::2]).min(axis=1))
    path = np.array(divmod(int(levels.pop().argmin()), 3))
    for level in reversed(levels):
        left = np.arange(0, level.shape[2], 2)
        finer = np.empty(2 * len(path) - 1, dtype=np.int64)
        finer[::2] = path
        finer[1::2] = (level[path[:-1], :, left] + level[:, path[1:], left + 1].T).argmin(axis=1)
        path = finer
    return path[1 : count + 1]
