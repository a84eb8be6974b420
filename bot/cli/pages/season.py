"""A simulated season of messages from made-up players, for the demo."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

import numpy as np

from analytics import words
from analytics.words.feedback import encode, patterns
from bot.core.claims import WordleClaim
from bot.core.players import Player
from bot.games.wordle import grids
from bot.games.wordle.puzzles import FAIL, date_of
from bot.games.wordle.shares import write_share

DAYS = 300
_LIKELY_WORDS = 1500


@dataclass(frozen=True)
class _Habits:
    player: Player
    care: float
    """How many of the words that still fit they weigh up before a guess."""
    turnout: float
    hard_mode: float
    misses: float = 0
    """Mean clues unsolved; 0 for someone who does no crosswords."""


def _member(number: int, name: str) -> Player:
    return Player.user(number, name, name.lower())


CAST = [
    _Habits(_member(101, "Ada"), care=6, turnout=0.98, hard_mode=0.9, misses=0.6),
    _Habits(_member(102, "Ben"), care=1.5, turnout=0.93, hard_mode=0, misses=1.4),
    _Habits(_member(103, "Chloé"), care=3, turnout=0.9, hard_mode=0.5, misses=1.0),
    _Habits(_member(104, "Dev"), care=1, turnout=0.8, hard_mode=0, misses=2.4),
    _Habits(_member(105, "Emeka"), care=2, turnout=0.75, hard_mode=0.2),
    _Habits(_member(106, "Farah"), care=4, turnout=0.6, hard_mode=0),
    _Habits(_member(107, "Gus"), care=1, turnout=0.35, hard_mode=0),
]
_SERIES = {"Guardian": (29_000, 1.0), "Times cryptic": (28_500, 1.6), "Everyman": (4_000, 0.6)}


class Season:
    """`DAYS` days up to puzzle `last`. The answers are drawn at random, and are not the real ones."""

    def __init__(self, last: int, seed: int = 7) -> None:
        self._rng = np.random.default_rng(seed)
        vocabulary = words.vocabulary()
        likely = [vocabulary.words[at] for at in np.argsort(-vocabulary.answer_weight, kind="stable")[:_LIKELY_WORDS]]
        self._clues = patterns(encode(likely), encode(likely))
        self._answers = dict(enumerate(self._rng.permutation(len(likely))[:DAYS].tolist(), last - DAYS + 1))
        self.words = {puzzle: likely[answer] for puzzle, answer in self._answers.items()}

    def messages(self) -> Iterator[tuple[datetime, Player, str]]:
        rng = self._rng
        for puzzle, answer in self._answers.items():
            moment = datetime.combine(date_of(puzzle), time(7), UTC)
            toughness = rng.gamma(2, 0.5)
            for habits in CAST:
                moment += timedelta(minutes=int(rng.integers(1, 40)))
                if rng.random() < habits.turnout:
                    yield moment, habits.player, write_share(self._play(puzzle, answer, habits))
                if habits.misses and rng.random() < 0.7:
                    series = list(_SERIES)[(puzzle + (rng.random() < 0.2)) % len(_SERIES)]
                    first, harder = _SERIES[series]
                    missed = min(rng.poisson(habits.misses * harder * toughness), 28)
                    yield moment + timedelta(seconds=30), habits.player, f"{series} {first + puzzle:,}: {missed} missed"

    def _play(self, puzzle: int, answer: int, habits: _Habits) -> WordleClaim:
        """Each guess is the most telling of a few words that still fit, and sometimes overlooks the last clue."""
        rng, rows = self._rng, list[int]()
        fitting = before = np.arange(len(self._clues))
        guess = -1
        while len(rows) < 6 and guess != answer:
            pool = before if rng.random() < 0.35 / habits.care**0.5 else fitting
            options = rng.choice(pool, 1 + rng.poisson(habits.care - 1))
            guess = max(options, key=lambda word: len(set(self._clues[word, fitting[:200]].tolist())))
            rows.append(int(self._clues[guess, answer]))
            before, fitting = fitting, fitting[self._clues[guess, fitting] == rows[-1]]
        grid = "/".join(map(grids.row_text, rows))
        return WordleClaim(puzzle, len(rows) if guess == answer else FAIL, rng.random() < habits.hard_mode, grid)
