"""Simulated servers for the speed benchmark."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import numpy as np

from analytics import words
from bot.core.claims import CrosswordClaim, Sheet, WordleClaim
from bot.core.players import Player
from bot.games.wordle.puzzles import date_of, puzzle_at
from bot.store import answers, imports
from bot.store.database import open_database
from tests.groups import random_grid

TODAY = puzzle_at(datetime.now(UTC), UTC)
DAYS = 3 * 365
FIRST_USER = 10**17
SERIES = ("Guardian", "Times cryptic", "Everyman")


def simulated_sheet(players, days=DAYS, seed=0):
    """Everyone plays nine days in ten, with a grid, up to yesterday. A fifth also do a crossword most days."""
    rng = np.random.default_rng(seed)
    cast = [Player.user(FIRST_USER + number, f"Player {number}", f"p{number}") for number in range(players)]
    grids = {score: [random_grid(rng, score) for _ in range(2000)] for score in range(1, 8)}
    skill, sheet = rng.normal(0, 0.25, players), Sheet()
    for puzzle in range(TODAY - days, TODAY):
        scores = np.clip(np.rint(rng.normal(4.05 + rng.normal(0, 0.45) + skill, 0.95)), 1, 7).astype(int).tolist()
        picks, missed = rng.integers(2000, size=players), rng.poisson(rng.gamma(2, 0.6) * np.exp(2 * skill)).tolist()
        for who in np.flatnonzero(rng.random(players) < 0.9).tolist():
            claim = WordleClaim(puzzle, scores[who], (who + puzzle // 200) % 4 == 0, grids[scores[who]][picks[who]])
            sheet.wordles.append((cast[who], claim))
            if who < players // 5:
                series = SERIES[(who // 3 + puzzle) % 3]
                sheet.crosswords.append(
                    (cast[who], CrosswordClaim(series, 20_000 + puzzle, date_of(puzzle), missed[who]))
                )
    return sheet


async def fill(path, server, sheet):
    vocabulary = words.vocabulary()
    drawn = np.random.default_rng(0).choice(
        vocabulary.words, TODAY + 2, p=vocabulary.answer_weight / vocabulary.answer_weight.sum()
    )
    async with open_database(path) as database:
        await answers.save(database, dict(enumerate(drawn.tolist())))
        await imports.import_sheet(database, server, sheet, 0)


def crowd(path, server, servers, results):
    """Surrounds one server with others, whose rows are copied from it, until the database holds `results`."""
    with closing(sqlite3.connect(path)) as connection, connection:
        [(own,)] = connection.execute("SELECT count(*) FROM wordles")
        each = -(-(results - own) // (servers - 1))
        for other in (server + step for step in range(-servers // 2, servers // 2) if step):
            connection.execute("INSERT INTO servers (server) VALUES (?)", (other,))
            connection.execute(
                "INSERT INTO players SELECT ?, seat, key, name, username, NULL FROM players WHERE server = ?",
                (other, server),
            )
            connection.execute(
                """INSERT INTO wordles (server, puzzle, message, seat, source, score, hard, archive, grid)
                SELECT ?, puzzle, message, seat, source, score, hard, archive, grid
                FROM wordles WHERE server = ? LIMIT ?""",
                (other, server, each),
            )
