"""General checks on a table of daily results. A value that fails is listed and set aside; none is guessed."""

import string
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from analytics.study.days import Days
from analytics.words import vocabulary
from analytics.words.feedback import LENGTH

_ROUNDING = 0.035
"""How far seven shares, each rounded to a whole percentage, can sum from one."""
_NEIGHBOURS = 5
_SIGMAS = 6
_COUNT_FACTOR = 2.5
_SHARE_FACTOR = 1.25
"""However steady a series is, a holiday or an odd word can move its count or hard-mode share nearly this far."""
_STRAY_DAYS = 180

Found = dict[int, str]
"""Reasons by row."""


@dataclass(frozen=True, order=True)
class Problem:
    puzzle: int
    reason: str
    """Plain text, which may quote the table."""


def check(days: Days) -> tuple[Days, list[Problem]]:
    """The days in order, with what failed a check set aside, and the list of those failures."""
    days, problems = _one_row_a_day(days)
    if not len(days):
        return days, sorted(problems)
    words, misspelt = _words(days.words)
    reports, miscounted = _reports(days.reports)
    hard, implausible = _hard_counts(days.hard, reports)
    shares, impossible = _shares(days.shares, days.reports)
    for found in (misspelt, miscounted, implausible, impossible):
        problems += [Problem(int(days.puzzle[row]), reason) for row, reason in found.items()]
    return replace(days, word=np.array(words, object), reports=reports, hard=hard, shares=shares), sorted(problems)


def _one_row_a_day(days: Days) -> tuple[Days, list[Problem]]:
    days = days.where(np.argsort(days.puzzle, kind="stable"))
    puzzles, starts, sizes = np.unique(days.puzzle, return_index=True, return_counts=True)
    numbers = np.nan_to_num(np.column_stack([days.reports, days.hard, days.shares]), nan=-1)
    first = np.repeat(starts, sizes)
    agree = np.logical_and.reduceat((numbers == numbers[first]).all(axis=1) & (days.word == days.word[first]), starts)
    gaps = np.diff(puzzles, prepend=-np.inf, append=np.inf)
    stray = (np.minimum(gaps[:-1], gaps[1:]) > _STRAY_DAYS) & (len(puzzles) > 1)
    reasons = [
        ((sizes > 1) & agree, "The day's row is repeated; it counts once."),
        (~agree, "The day has several rows that disagree; they are left out."),
        (stray, f"The day is over {_STRAY_DAYS} days from any other, so is probably mistyped; it is left out."),
    ]
    problems = [Problem(puzzle, reason) for rows, reason in reasons for puzzle in puzzles[rows].tolist()]
    return days.where(starts[agree & ~stray]), problems


def _one_slip_from(word: str) -> Iterator[str]:
    """Every spelling with one letter dropped, added or changed, or two swapped."""
    for place in range(len(word) + 1):
        before, after = word[:place], word[place:]
        yield before + after[1:]
        yield before + after[1::-1] + after[2:]
        for letter in string.ascii_lowercase:
            yield before + letter + after
            yield before + letter + after[1:]


def _words(typed: list[str]) -> tuple[list[str], Found]:
    known = dict(zip(vocabulary().words, vocabulary().answer_weight.tolist(), strict=True))
    # Where most words are padded, that is how the file was saved.
    padded = 2 * sum(text != text.strip() for text in typed) > len(typed)
    words, found = [], {}
    for row, text in enumerate(typed):
        text = (text.strip() if padded else text).lower()
        word = "".join(c for c in unicodedata.normalize("NFKD", text) if not (c.isspace() or unicodedata.combining(c)))
        playable = len(word) == LENGTH and word.isascii() and word.isalpha()
        near = set() if word in known or len(word) > LENGTH + 1 else known.keys() & _one_slip_from(word)
        if not word:
            found[row] = "The word is missing."
        elif near or not playable:
            fault = "is not a known word" if playable else "is not five letters"
            likeliest = " or ".join(sorted(near, key=lambda other: (-known[other], other))[:2])
            hint = f" (perhaps {likeliest})" if near else ""
            found[row], word = f'The word "{text[:20]}" {fault}{hint}; it is left out.', ""
        elif word != text:
            found[row] = f'The word "{text[:20]}" has a stray space or accent; it is read as {word}.'
        words.append(word)
    return words, found


def _spikes(values: np.ndarray, chance: np.ndarray, factor: float) -> tuple[np.ndarray, np.ndarray]:
    """Which values stand out from both the days before and the days after, and each one's usual level.

    This is Hampel's filter on logarithms, taken from each side so that a lasting change is no spike. A spike must
    exceed `factor`, and six standard deviations both of the series and of `chance`, the log's sampling error.
    """
    rows = np.flatnonzero(~np.isnan(values))
    spikes, usual = np.zeros(len(values), bool), np.full(len(values), np.nan)
    if len(rows) <= 2 * _NEIGHBOURS:
        return spikes, usual
    logs = np.log(values[rows])
    medians = np.median(sliding_window_view(logs, _NEIGHBOURS), axis=1)
    # Near an end, the missing side is made of the nearest days that there are.
    ends = [
        [np.median(np.delete(side[: _NEIGHBOURS + 1], at)) for at in range(_NEIGHBOURS)] for side in (logs, logs[::-1])
    ]
    before, after = np.r_[ends[0], medians[:-1]], np.r_[medians[1:], ends[1][::-1]]
    nearest = logs.clip(np.minimum(before, after), np.maximum(before, after))
    spread = 1.48 * np.median(np.abs(logs - (before + after) / 2))
    spikes[rows] = np.abs(logs - nearest) > np.maximum(np.log(factor), _SIGMAS * np.maximum(spread, chance[rows]))
    usual[rows] = np.exp(nearest)
    return spikes, usual


def _counts(counts: np.ndarray, name: str) -> tuple[np.ndarray, Found]:
    wrong = ~((counts >= 0) & (counts == np.round(counts)))
    found = dict.fromkeys(np.flatnonzero(wrong).tolist(), f"The {name} is missing or is not a count; it is left out.")
    return np.where(wrong, np.nan, counts), found


def _reports(reports: np.ndarray) -> tuple[np.ndarray, Found]:
    reports, found = _counts(reports, "number of reports")
    typical = np.median(np.nan_to_num(reports)) + 1
    spikes, usual = _spikes(reports + 1, 1 / np.sqrt(np.maximum(reports, typical)), _COUNT_FACTOR)
    for row in np.flatnonzero(spikes).tolist():
        tens = np.log10((reports[row] + 1) / usual[row])
        cause = f", as if it had {'gained' if tens > 0 else 'lost'} a digit" if abs(abs(tens) - 1) < 0.2 else ""
        found[row] = f"{reports[row]:,.0f} reports among days of about {usual[row]:,.0f}{cause}; the count is left out."
    return np.where(spikes, np.nan, reports), found


def _hard_counts(hard: np.ndarray, reports: np.ndarray) -> tuple[np.ndarray, Found]:
    if np.isnan(hard).all():
        return hard, {}
    hard, found = _counts(hard, "number in hard mode")
    for row in np.flatnonzero(hard > reports).tolist():
        found[row] = f"{hard[row]:,.0f} in hard mode is more than the {reports[row]:,.0f} reports; it is left out."
        hard[row] = np.nan
    shares = (hard + 1) / (reports + 1)
    expected = np.median(np.nan_to_num(shares)) * reports
    spikes, usual = _spikes(shares, 1 / np.sqrt(np.maximum(hard, expected) + 1), _SHARE_FACTOR)
    for row in np.flatnonzero(spikes).tolist():
        found[row] = (
            f"{hard[row]:,.0f} in hard mode is {shares[row]:.1%} of reports, among days of about {usual[row]:.1%}; "
            "it is left out."
        )
    return np.where(spikes, np.nan, hard), found


def whole_of(shares: np.ndarray) -> float | None:
    """What a row of scores should sum to: 1 for fractions, 100 for percentages, None for counts of games."""
    totals = np.nansum(shares, axis=1)
    return next((whole for whole in (1, 100) if np.mean(np.abs(totals / whole - 1) <= _ROUNDING) > 0.5), None)


def _shares(shares: np.ndarray, reports: np.ndarray) -> tuple[np.ndarray, Found]:
    """A blank among figures that add up is a zero."""
    shares = np.nan_to_num(shares)
    totals, whole = shares.sum(axis=1), whole_of(shares)
    found = {}
    if whole:
        for row in np.flatnonzero(np.abs(totals / whole - 1) > _ROUNDING).tolist():
            found[row] = f"The percentages sum to {100 * totals[row] / whole:.0f}; they are left out."
    elif np.mean(totals == reports) > 0.5:
        for row in np.flatnonzero(np.abs(totals - reports) > _ROUNDING * reports).tolist():
            found[row] = f"The scores count {totals[row]:,.0f} games, not {reports[row]:,.0f}; they are left out."
    found |= dict.fromkeys(np.flatnonzero(totals == 0).tolist(), "The scores are missing.")
    negative = np.flatnonzero((shares < 0).any(axis=1)).tolist()
    found |= dict.fromkeys(negative, "A score's share is negative; the scores are left out.")
    totals[list(found)] = np.nan
    return shares / totals[:, None], found
