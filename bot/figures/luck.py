"""Skill and luck in a group's Wordles.

While a puzzle is live, no word of a member's choosing is ever coloured against its answer, so that none can be tested:
their words are judged by their own colours alone, and their usual opener is left out. What the public sees then comes
from the game alone, and is the same whatever the answer.
"""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache

import numpy as np

from analytics.errors import InputError
from analytics.words.luck import History, Judgement, Play, better_guesses, judge, play_of, rough_luck
from analytics.words.luck.blind import blind_luck
from analytics.words.luck.judging import in_tenths, par
from bot.core.claims import Claim
from bot.core.periods import Period
from bot.core.players import Player
from bot.games.registry import WORDLE
from bot.games.wordle.words import MISFIT, read_guesses
from bot.results.columns import Results
from bot.results.group import Group
from bot.results.unsealing import unseal

RECENT_DAYS = 30
_HISTORY = timedelta(days=45)
"""How far to either side a player's habits are learnt from."""
_CONTENDERS = 50
"""A day's standouts come from this many of its best scores."""
_STANDS_OUT, _CLOSE = 0.25, 0.2


@dataclass(frozen=True)
class Split:
    """To one decimal, at which the score is par less what skill and luck saved."""

    score: int
    """7 is a failure."""
    par: float
    skill: float
    luck: float
    rarity: float
    """The share of games with at least this much luck of the same sign."""


@dataclass(frozen=True)
class Row:
    luck: float
    """To one decimal, adding up to the game's."""
    words_left: int
    word: str | None
    better: str | None


@dataclass(frozen=True)
class GameLuck:
    """While `live`, only the grid and `public` are for anyone but its player. `opener` never is."""

    live: bool
    grid: str
    public: Split
    split: Split
    span: tuple[float, float] | None
    """The luck's 90% range. None where it is exact."""
    rows: tuple[Row, ...]
    opener: tuple[str, float] | None
    """The likeliest first word and its chance, where that was worked out from the colours."""
    words_unused: bool
    """Whether words were given that lack the winning one while it is secret, or that turned out not to fit it."""


@dataclass(frozen=True)
class Standout:
    player: int
    score: int
    """7 is a failure."""
    saved: float | None
    """The guesses that their luck, or their skill, saved, as `game_luck` has it. None while the puzzle is live."""


@dataclass(frozen=True)
class DayLuck:
    luckiest: Standout | None
    best_played: Standout | None
    """Either is None where nobody stands out, or fewer than two games have grids."""


@dataclass(frozen=True)
class RecentLuck:
    games: int
    per_game: float
    """The guesses that chance saved in an average game; negative if it cost some."""


def result_of(group: Group, player: Player, puzzle: int | None, any_kind: bool = False) -> Claim | None:
    """Their Wordle of that number, or else their latest: the latest with a grid or words, unless `any_kind`."""
    if (index := group.find(player)) is None:
        return None
    day = None if puzzle is None else WORDLE.calendar.day_of(puzzle)
    for period in [Period.of(day)] if day else [Period(group.today - _HISTORY, date.max), Period(date.min, date.max)]:
        own = group.results(WORDLE, period, details=True, player=index)
        if not (day or any_kind):
            own = own.where(own.grid.astype(bool) | own.guesses.astype(bool))
        if len(own):
            return next(own.where(slice(-1, None)).claims(()))
    return None


def with_words(group: Group, claim: Claim, typed: str) -> Claim:
    """The result with its player's words, which are checked against the answer only once the puzzle has ended."""
    guesses, answer = read_guesses(typed, claim.grid, claim.score), _shown_word(group, claim.number or 0)
    play = play_of(claim.grid, answer, guesses)
    if answer and not (play and play.guesses and play.score == (claim.score or 7)):
        raise InputError(MISFIT)
    return replace(claim, guesses=" ".join(play.guesses) if play and play.guesses and answer else guesses)


def game_luck(group: Group, player: int | None, claim: Claim) -> GameLuck | None:
    """None where the game has neither its words, nor both a grid and a known answer."""
    if not (
        play := _play(group, claim.grid, claim.guesses, int(claim.score or 7), claim.hard, player, claim.number or 0)
    ):
        return None
    judged, live = _judge(group, play), group.is_live(play.puzzle)
    total = float(blind_luck([play])[0]) if live else judged.luck
    total = round(2 * total) / 2 if live and judged.exact else total
    unknown = [None] * len(play.rows)
    words, better = (play.guesses, better_guesses(play)) if play.guesses else (unknown, unknown)
    lucks = in_tenths([row.luck for row in judged.rows], judged.luck)
    # An estimate is not given to the word.
    left = [row.words_left if judged.exact else int(float(f"{row.words_left:.{2 - live}g}")) for row in judged.rows]
    return GameLuck(
        *(live, play.grid, _split(replace(judged, luck=total)), _split(judged)),
        None if judged.exact else (judged.low, judged.high),
        tuple(map(Row, lucks, left, words, better)),
        None if live or judged.exact else (judged.opener, judged.opener_chance),
        bool(claim.guesses) and not judged.exact,
    )


def day_luck(group: Group, puzzle: int) -> DayLuck:
    """All games are judged roughly. Once the puzzle has ended, the leader and a close second are judged in full."""
    day = group.results(WORDLE, Period.of(WORDLE.calendar.day_of(puzzle)), details=True).timely
    day = day.where(day.grid.astype(bool) | day.guesses.astype(bool))
    plays = _plays(group, day.where(np.argsort(day.steps, kind="stable")[:_CONTENDERS]))
    if len(plays) < 2:
        return DayLuck(None, None)
    live = group.is_live(puzzle)
    luck = blind_luck(plays) if live else rough_luck(plays)
    skill = np.array([par() - play.score for play in plays]) - luck
    judged = cache(lambda at: _judge(group, plays[at]))

    def standout(part: str, rough: np.ndarray) -> Standout | None:
        first, second = np.argsort(-rough, kind="stable")[:2].tolist()
        if not live and rough[first] - rough[second] < _CLOSE:
            first = max(first, second, key=lambda at: getattr(judged(at), part))
        saved = None if live else getattr(_split(judged(first)), part)
        stands_out = (rough[first] if saved is None else saved) >= _STANDS_OUT and plays[first].score < 7
        return Standout(plays[first].player, plays[first].score, saved) if stands_out else None

    return DayLuck(standout("luck", luck), standout("skill", skill))


def recent_luck(group: Group, player: int) -> RecentLuck | None:
    """Over the puzzles of the last `RECENT_DAYS` that have ended. None with fewer than five games to judge."""
    last = WORDLE.calendar.oldest_live(group.now) - timedelta(days=1)
    month = Period(last - timedelta(days=RECENT_DAYS - 1), last)
    plays = _plays(group, group.results(WORDLE, month, details=True, player=player))
    return RecentLuck(len(plays), float(rough_luck(plays, History(plays)).mean())) if len(plays) >= 5 else None


def _shown_word(group: Group, puzzle: int) -> str | None:
    return word.shown if (word := group.word(puzzle)) else None


def _judge(group: Group, play: Play) -> Judgement:
    if play.guesses or play.player is None or group.is_live(play.puzzle):
        return judge(play)
    day, ended = WORDLE.calendar.day_of(play.puzzle), WORDLE.calendar.oldest_live(group.now) - timedelta(days=1)
    around = group.results(WORDLE, Period(day - _HISTORY, min(day + _HISTORY, ended)), details=True, player=play.player)
    grids = zip(around.grid.tolist(), around.puzzle.tolist(), strict=True)
    return judge(play, History(Play(grid, _shown_word(group, at), puzzle=at) for grid, at in grids if grid))


def _plays(group: Group, results: Results) -> list[Play]:
    hard = np.array([False, True, None])[results.hard]
    columns = results.grid, results.guesses, results.steps, hard, results.player, results.puzzle
    return [play for row in zip(*(one.tolist() for one in columns), strict=True) if (play := _play(group, *row))]


def _play(
    group: Group, grid: str | None, guesses: str | None, score: int, hard: bool | None, player: int | None, puzzle: int
) -> Play | None:
    word = group.word(puzzle)
    play = play_of(grid, _shown_word(group, puzzle), guesses, hard, player, puzzle)
    if play is None and word and word.live:
        return play_of(grid, unseal(word), None, hard, player, puzzle)
    return play if play and play.score == score else None


def _split(judged: Judgement) -> Split:
    usual, luck = round(judged.par, 1), round(judged.luck, 1) + 0.0
    return Split(judged.score, usual, round(usual - judged.score - luck, 1) + 0.0, luck, judged.rarity)
