"""Groups for testing figures and replies, each in a real database in memory."""

import sqlite3
from datetime import UTC, datetime
from functools import cache

import numpy as np

from bot.core.claims import Claim, Source
from bot.core.players import Player
from bot.games.registry import GAMES, WORDLE
from bot.results.group import Group
from bot.store import players as stored_players
from bot.store import schema, submissions
from bot.store.digests import digest
from bot.store.snapshot import Snapshot, open_snapshot

NOW = datetime(2026, 6, 10, 15, tzinfo=UTC)
TODAY = WORDLE.calendar.number_on(NOW.date())
SERVER = 1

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


@cache
def _empty():
    connection = sqlite3.connect(":memory:")
    connection.create_function("digest", -1, digest)
    connection.executescript("\n".join(schema.migrations()))
    return connection.serialize()


class _Immediate:
    """The store's `Connection` on a plain one, so that its writers run without an event loop."""

    def __init__(self, raw):
        self.raw = raw

    async def rows(self, sql, values=()):
        return self.raw.execute(sql, values).fetchall()

    async def many(self, sql, rows):
        return self.raw.executemany(sql, rows).rowcount


def _finish(coroutine):
    try:
        coroutine.send(None)
    except StopIteration as done:
        return done.value
    raise AssertionError("a store function waited")


def result(player, game, day, score, **more):
    """A (player, claim) pair for any game with one puzzle a day. A score of None is a failure."""
    return player, Claim(game, day, GAMES[game].calendar.number_on(day), score, **more)


def _wordle(player, puzzle, score, hard=-1, grid=None, archive=False, guesses=None):
    more = {"hard": None if hard < 0 else bool(hard), "grid": grid, "archive": bool(archive), "guesses": guesses}
    return result(player, "wordle", WORDLE.calendar.day_of(int(puzzle)), None if score == 7 else int(score), **more)


def _solve(player, series, number, day, unsolved, clues=0, completion=False):
    more = {"series": series, "clues": clues or None, "completion": completion}
    return player, Claim("crossword", day, number or None, int(unsolved), **more)


def group_of(games=(), solves=(), answers=None, now=NOW, zone=None, others=(), sql=""):
    """Games are Wordles: (player, puzzle, score with X as 7[, hard, grid, archive, guesses]). Solves are (player,
    series, number, date, unsolved[, clues, completion]). `others` come from `result`. A player is a `Player` or a name,
    and `sql` is run last."""
    raw = sqlite3.connect(":memory:", isolation_level=None)
    raw.deserialize(_empty())
    raw.execute("BEGIN")
    raw.execute("INSERT INTO servers (server, timezone) VALUES (?, ?)", (SERVER, zone and str(zone)))
    raw.executemany("INSERT INTO answers (puzzle, word) VALUES (?, ?)", (answers or {}).items())
    rows = [*(_wordle(*row) for row in games), *(_solve(*row) for row in solves), *others]
    named = {who: Player.named(who) if isinstance(who, str) else who for who in dict.fromkeys(row[0] for row in rows)}
    ids = _finish(stored_players.ids(_Immediate(raw), SERVER, named.values(), rename=True))
    added = [(ids[named[who].key], Source.PASTE, origin, claim) for origin, (who, claim) in enumerate(rows, 1)]
    _finish(submissions.add(_Immediate(raw), SERVER, added))
    raw.executescript(sql)
    return Group(Snapshot(raw, SERVER), now)


def random_grid(rng, score):
    """A grid that agrees with the score and tends to get greener."""
    rows = []
    for row in range(score - 1):
        squares = np.where(rng.random(5) < 0.12 + 0.13 * row, "G", np.where(rng.random(5) < 0.25, "Y", "."))
        if (squares == "G").sum() >= 4:
            squares[np.argmax(squares != "G")] = "."
        rows.append("".join(squares))
    return "/".join([*rows, "GGGGG"][:6])


def random_score(scale, badness):
    """A plausible score for someone whose game went `badness` standard deviations worse than usual."""
    if scale.kind == "time":
        return max(round(60 * np.exp(0.5 * badness)), 3)
    if scale.highest == np.inf:
        return None if scale.can_fail and badness > 2 else int(scale.lowest + 3 * np.exp(0.6 * badness))
    share = 0.4 + 0.22 * badness if scale.kind == "steps" else 1 / (1 + np.exp(1 - 0.6 * badness))
    if share > 1.05 and scale.can_fail:
        return None
    steps = round(float(np.clip(share, 0, 1)) * (scale.highest - scale.lowest) / scale.step) * scale.step
    return scale.highest - steps if scale.higher_is_better else scale.lowest + steps


def simulated_group(
    players=6, days=60, seed=0, turnout=0.85, with_grids=False, solvers=0, answers=None, games=("wordle",)
):
    """`players` is a count or a list. The first `solvers` of them also do crosswords. The last day is TODAY."""
    rng, other_rng = np.random.default_rng(seed), np.random.default_rng([seed, 1])
    if isinstance(players, int):
        players = [Player.user(100 + number, f"Player {number + 1}", f"p{number + 1}") for number in range(players)]
    skill, wordles, solves, others = rng.normal(0, 0.25, len(players)), [], [], []
    for puzzle in range(TODAY - days + 1, TODAY + 1):
        day = WORDLE.calendar.day_of(puzzle)
        scores = np.clip(np.rint(rng.normal(4.05 + rng.normal(0, 0.45) + skill, 0.95)), 1, 7).astype(int).tolist()
        toughness = rng.gamma(2, 0.5)
        for number in np.flatnonzero(rng.random(len(players)) < turnout).tolist():
            grid = random_grid(rng, scores[number]) if with_grids else None
            wordles.append((players[number], puzzle, scores[number], int(number % 4 == 0), grid))
            if number < solvers:
                unsolved = rng.poisson(toughness * np.exp(2 * skill[number]) * rng.gamma(3, 1 / 3))
                series = ("Guardian", "Times cryptic")[(puzzle + number // 2) % 2]
                solves.append((players[number], series, 28_000 + puzzle, day, unsolved))
        for game in (GAMES[key] for key in games if key != "wordle" and GAMES[key].calendar.first_day <= day):
            badness = other_rng.normal(other_rng.normal(0, 0.5) + 1.5 * skill, 0.85).tolist()
            for number in np.flatnonzero(other_rng.random(len(players)) < turnout).tolist():
                others.append(result(players[number], game.key, day, random_score(game.scale, badness[number])))
    return group_of(wordles if "wordle" in games else (), solves, answers, others=others)


def stored_claims(path, server, now=NOW):
    """Every result that counts in a database file, as (player, claim)."""
    with open_snapshot(path, server) as snapshot:
        group = Group(snapshot, now)
        return [
            (group.roster.stored[player], claim)
            for results in map(group.submitted, group.stored_games)
            for player, claim in zip(results.player, results.claims(group.series), strict=True)
        ]
