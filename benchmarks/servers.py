"""Simulated servers for the benchmarks of the running bot."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count, islice

import numpy as np

from analytics import words
from bot.core.claims import Claim, Source
from bot.core.players import Player
from bot.games.registry import GAMES
from bot.games.wordle.puzzles import date_of, puzzle_at
from bot.store import answers, submissions
from bot.store import players as stored_players
from bot.store.database import open_database
from tests.groups import random_grid, random_score, result

TODAY = puzzle_at(datetime.now(UTC), UTC)
DAYS = 3 * 365
FIRST_USER = 10**17
FIVE_GAMES = ("wordle", "connections", "nyt-mini", "strands", "crossword")
SERIES = ("Guardian", "Times cryptic", "Everyman")


def simulated_results(players, days=DAYS, games=FIVE_GAMES, solvers=None, name=None, last=TODAY - 1):
    """Everyone plays each game nine days in ten, Wordle with a grid. Only `solvers`, or a fifth, do crosswords."""
    rng = np.random.default_rng(0)
    cast = [Player.user(FIRST_USER + n, name or f"Player {n}", f"p{n}") for n in range(players)]
    grids = {score: [random_grid(rng, score) for _ in range(2000)] for score in range(1, 8)}
    skill = rng.normal(0, 0.25, players)
    for puzzle in range(last - days + 1, last + 1):
        day = date_of(puzzle)
        for key in games:
            badness = rng.normal(rng.normal(0, 0.45) + skill, 0.95).tolist()
            present = np.flatnonzero(rng.random(players) < 0.9).tolist()
            if key == "wordle":
                picks = rng.integers(2000, size=players).tolist()
                for who in present:
                    score = min(max(round(4.05 + badness[who]), 1), 7)
                    looks = {"hard": (who + puzzle // 200) % 4 == 0, "grid": grids[score][picks[who]]}
                    yield result(cast[who], key, day, None if score == 7 else score, **looks)
            elif key == "crossword":
                missed = rng.poisson(rng.gamma(2, 0.6) * np.exp(2 * skill)).tolist()
                for who in present:
                    if who < (solvers or max(players // 5, 10)):
                        series = SERIES[(who // 3 + puzzle) % 3]
                        yield cast[who], Claim(key, day, 20_000 + puzzle, missed[who], series=series)
            elif day >= GAMES[key].calendar.first_day:
                scale = GAMES[key].scale
                yield from (result(cast[who], key, day, random_score(scale, badness[who])) for who in present)


async def fill(path, server, results):
    vocabulary, origins = words.vocabulary(), count(1)
    drawn = np.random.default_rng(0).choice(
        vocabulary.words, TODAY + 2, p=vocabulary.answer_weight / vocabulary.answer_weight.sum()
    )
    async with open_database(path) as database:
        await answers.save(database, dict(enumerate(drawn.tolist())))
        while batch := list(islice(results, 50_000)):
            async with database.transaction(server) as connection:
                ids = await stored_players.ids(connection, server, {who for who, _ in batch}, rename=True)
                rows = [(ids[who.key], Source.PASTE, next(origins), claim) for who, claim in batch]
                await submissions.add(connection, server, rows)


def copy(path, server, others, most=-1):
    """Gives each of the other servers this one's players, and `most` of its results or all."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany("INSERT INTO servers (server) VALUES (?)", [(other,) for other in others])
        for table, limit in (("players", -1), ("series", -1), ("submissions", most)):
            names = connection.execute("SELECT name FROM pragma_table_info(?) WHERE name != 'server'", (table,))
            columns = ", ".join(name for (name,) in names)
            connection.executemany(
                f"INSERT INTO {table} (server, {columns}) SELECT ?, {columns} FROM {table} WHERE server = ? LIMIT ?",
                [(other, server, limit) for other in others],
            )
