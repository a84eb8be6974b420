"""Results as a CSV that reads back the same."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import tee
from types import SimpleNamespace

from bot.core.claims import Claim
from bot.core.players import Player
from bot.games.registry import GAMES, WORDLE
from bot.sheets import limits
from bot.sheets.cells import name_cell, series_cell

HEADER = (
    *("player", "name", "puzzle", "date", "score", "hard", "grid", "word", "archive"),
    *("crossword", "unsolved", "clues", "completion", "game", "result", "guesses", "seconds"),
)
HEADER_LINE = ",".join(HEADER) + "\r\n"


def lines(results: Iterable[tuple[Player, Claim]], words: Mapping[int, str]) -> Iterator[str]:
    """The header and then a line for each result. No cell is a formula.

    The order of its rows is what tells a day's repeats apart, so they must be given in order.
    """
    yield HEADER_LINE
    line = csv.writer(SimpleNamespace(write=str)).writerow
    series, name = cache(series_cell), cache(name_cell)
    for player, claim in results:
        game, score = GAMES[claim.game], "X" if claim.score is None else f"{claim.score:.10g}"
        hard, archive = None if claim.hard is None else int(claim.hard), int(claim.archive)
        puzzle = player.user_id or name(player.name), name(player.name), claim.number, claim.day
        if game is WORDLE:
            word = words.get(claim.number or 0)
            yield line(
                (*puzzle, score, hard, claim.grid, word, archive, *[None] * 4, game.key, None, claim.guesses, "")
            )
        elif game.has_series:
            solve = series(claim.series), score, claim.clues, int(claim.completion)
            yield line((*puzzle, *[None] * 5, *solve, game.key, None, None, claim.seconds))
        else:
            completion = (game.completes, 0, None, 1) if game.completes else [None] * 4
            yield line((*puzzle, None, hard, claim.grid, None, archive, *completion, game.key, score, None, None))


def files(results: Iterable[tuple[Player, Claim]], words: Mapping[int, str]) -> Iterator[bytearray]:
    """The same as files small enough to upload, each of which imports by itself. A day's repeats stay together."""
    results, copy = tee(results)
    written = lines(copy, words)
    header = next(written).encode("utf-8-sig")
    part, players, series = bytearray(header), set[str](), set[str]()
    for (player, claim), line in zip(results, map(str.encode, written), strict=True):
        full = len(players) >= limits.MAX_PLAYERS or len(series) >= limits.MAX_SERIES
        if (full or len(part) + len(line) > limits.UPLOAD_BYTES) and not claim.repeat:
            yield part
            part, players, series = bytearray(header), set(), set()
        part += line
        players.add(player.key)
        series.add(claim.series)
    yield part
