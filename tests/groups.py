"""Groups for testing replies without a database."""

from datetime import UTC, datetime

import numpy as np

from bot.core.players import Player
from bot.games.wordle import grids
from bot.games.wordle.puzzles import date_of, puzzle_at
from bot.results.group import Games, Group, Solves

NOW = datetime(2026, 6, 10, 15, tzinfo=UTC)
TODAY = puzzle_at(NOW, UTC)

AWKWARD = [
    Player.user(900 + number, name, f"user{number}")
    for number, name in enumerate(
        [
            "W" * 32,
            "$$ca$h$$",
            "_under",
            "**bold** ||x|| `y`",
            "@everyone",
            "🦊🔥",
            "山田太郎",
            "محمد علي",
            "<b>𝓐𝓭𝓪</b>",
        ]
    )
]


def _columns(rows, width):
    return np.array(rows, dtype=np.int64).reshape(-1, width).T.copy()


def group_of(games=(), solves=(), answers=None, now=NOW, zone=UTC):
    """Games are (player, puzzle, score[, hard, grid, archive]); solves are (player, series, number, date, unsolved
    [, clues, completion]). A player is a `Player` or a name."""
    players, series, crosswords = {}, {}, {}

    def seat(player):
        return players.setdefault(Player.named(player) if isinstance(player, str) else player, len(players))

    def game(player, puzzle, score, hard=-1, grid=None, archive=False):
        return puzzle, seat(player), score, hard, archive, grids.pack(grid) if grid else 0

    def solve(player, name, number, day, unsolved, clues=0, completion=False):
        crossword = crosswords.setdefault((name, number or day), len(crosswords))
        paper = series.setdefault(name, len(series))
        return day.toordinal() if day else 0, seat(player), crossword, paper, number or 0, unsolved, clues, completion

    puzzle, player, score, hard, archive, grid = _columns(sorted(game(*row) for row in games), 6)
    day, solver, crossword, paper, number, unsolved, clues, done = _columns(sorted(solve(*row) for row in solves), 8)
    return Group(
        tuple(players),
        Games(player, puzzle, score, hard, archive > 0, grid),
        Solves(solver, crossword, paper, number, day, unsolved, clues, done > 0),
        tuple(series),
        answers or {},
        now,
        zone,
    )


def random_grid(rng, score):
    """A grid that agrees with the score and tends to get greener."""
    rows = []
    for row in range(score - 1):
        squares = np.where(rng.random(5) < 0.12 + 0.13 * row, "G", np.where(rng.random(5) < 0.25, "Y", "."))
        if (squares == "G").sum() >= 4:
            squares[np.argmax(squares != "G")] = "."
        rows.append("".join(squares))
    return "/".join([*rows, "GGGGG"][:6])


def simulated_group(players=6, days=60, seed=0, turnout=0.85, with_grids=False, solvers=0, answers=None):
    """`players` is a count or a list. The first `solvers` of them also do crosswords. The last day is TODAY."""
    rng = np.random.default_rng(seed)
    if isinstance(players, int):
        players = [Player.user(100 + number, f"Player {number + 1}", f"p{number + 1}") for number in range(players)]
    skill, games, solves = rng.normal(0, 0.25, len(players)), [], []
    for puzzle in range(TODAY - days + 1, TODAY + 1):
        scores = np.clip(np.rint(rng.normal(4.05 + rng.normal(0, 0.45) + skill, 0.95)), 1, 7).astype(int).tolist()
        toughness = rng.gamma(2, 0.5)
        for number in np.flatnonzero(rng.random(len(players)) < turnout).tolist():
            grid = random_grid(rng, scores[number]) if with_grids else None
            games.append((players[number], puzzle, scores[number], int(number % 4 == 0), grid))
            if number < solvers:
                unsolved = rng.poisson(toughness * np.exp(2 * skill[number]) * rng.gamma(3, 1 / 3))
                series = ("Guardian", "Times cryptic")[(puzzle + number // 2) % 2]
                solves.append((players[number], series, 28_000 + puzzle, date_of(puzzle), unsolved))
    return group_of(games, solves, answers)
