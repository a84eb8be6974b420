"""A simulated season of messages from made-up players, for the demo."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

import numpy as np

from analytics import words
from analytics.words.feedback import encode, patterns
from bot.core.claims import Claim
from bot.core.players import Player
from bot.games.registry import GAMES, WORDLE
from bot.games.wordle import grids
from bot.games.wordle.puzzles import date_of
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
    slips: float
    """Mean mistakes in Connections."""
    seconds: float = 0
    """A usual time in the Mini; 0 for someone who skips it."""
    misses: float = 0
    """Mean clues unsolved; 0 for someone who does no crosswords."""


def _member(number: int, name: str) -> Player:
    return Player.user(number, name, name.lower())


CAST = [
    _Habits(_member(101, "Ada"), care=6, turnout=0.98, hard_mode=0.9, slips=1.9, seconds=75, misses=0.9),
    _Habits(_member(102, "Ben"), care=1.5, turnout=0.93, hard_mode=0, slips=0.9, seconds=48, misses=1.4),
    _Habits(_member(103, "Chloé"), care=3, turnout=0.9, hard_mode=0.5, slips=1.2, seconds=41, misses=0.7),
    _Habits(_member(104, "Dev"), care=1, turnout=0.8, hard_mode=0, slips=1.5, misses=2.4),
    _Habits(_member(105, "Emeka"), care=2, turnout=0.75, hard_mode=0.2, slips=1.1, seconds=58),
    _Habits(_member(106, "Farah"), care=4, turnout=0.6, hard_mode=0, slips=1.4, seconds=66),
    _Habits(_member(107, "Gus"), care=1, turnout=0.35, hard_mode=0, slips=2),
]
_SERIES = {"Guardian": (29_000, 1.0), "Times cryptic": (28_500, 1.6), "Everyman": (4_000, 0.6)}


class Season:
    """`DAYS` days up to puzzle `last`. The answers are drawn at random, and are not the real ones."""

    def __init__(self, last: int, seed: int = 1) -> None:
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
                if rng.random() < habits.turnout - 0.2:
                    share = self._connections(moment.date(), habits.slips * (0.4 + 0.6 * toughness))
                    yield moment + timedelta(seconds=10), habits.player, share
                if habits.seconds and rng.random() < habits.turnout - 0.1:
                    share = self._mini(moment.date(), habits.seconds * (0.6 + 0.4 * toughness))
                    yield moment + timedelta(seconds=20), habits.player, share
                if habits.misses and rng.random() < 0.7:
                    series = list(_SERIES)[(puzzle + (rng.random() < 0.2)) % len(_SERIES)]
                    first, harder = _SERIES[series]
                    missed = min(rng.poisson(habits.misses * harder * toughness), 28)
                    yield moment + timedelta(seconds=30), habits.player, f"{series} {first + puzzle:,}: {missed} missed"

    def _play(self, puzzle: int, answer: int, habits: _Habits) -> Claim:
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
        score, hard = len(rows) if guess == answer else None, rng.random() < habits.hard_mode
        return Claim(WORDLE.key, date_of(puzzle), puzzle, score, grid=grid, hard=hard)

    def _connections(self, day: date, slips: float) -> str:
        """`slips` is the mean number of mistakes. The fourth ends the game."""
        rng, colours = self._rng, self._rng.permutation(list("🟨🟩🟦🟪")).tolist()
        misses = ["".join(rng.permutation([colours[2]] * 3 + colours[3:])) for _ in range(min(rng.poisson(slips), 4))]
        rows = [colours[0] * 4, *misses, *(colour * 4 for colour in colours[1:] if len(misses) < 4)]
        return "\n".join(["Connections", f"Puzzle #{GAMES['connections'].calendar.number_on(day)}", *rows])

    def _mini(self, day: date, seconds: float) -> str:
        time_taken = GAMES["nyt-mini"].mark(round(seconds * self._rng.lognormal(0, 0.3)))
        return f"I solved the {day.month}/{day.day}/{day.year} New York Times Mini Crossword in {time_taken}!"
