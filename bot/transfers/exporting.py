"""A server's results as rows, and as CSV."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np

from bot.core.claims import Claim
from bot.core.players import Player
from bot.games.registry import WORDLE
from bot.results.group import Group
from bot.sheets import writing
from bot.store.snapshot import open_snapshot

_ROWS_AT_ONCE = 50_000


def exported(group: Group, only: Player | None = None) -> Iterator[tuple[Player, Claim]]:
    """The results that count, everyone's or one player's, under their names as stored.

    A live puzzle's guesses give its word away, so they go only into their own player's export.
    """
    player = group.find(only)
    if only and player is None:
        return
    for game in group.stored_games:
        results = group.submitted(game, player)
        if game.has_series:
            results = results.where(
                np.lexsort((results.repeat, results.player, results.number, results.series, results.day))
            )
        for start in range(0, len(results), _ROWS_AT_ONCE):
            part = results.where(slice(start, start + _ROWS_AT_ONCE))
            for who, claim in zip(part.player.tolist(), part.claims(group.series), strict=True):
                secret = claim.guesses and not only and group.is_live(claim.number or 0)
                yield group.roster.stored[who], replace(claim, guesses=None) if secret else claim


def _words(group: Group) -> dict[int, str]:
    words = {puzzle: group.word(puzzle) for puzzle in np.unique(group.results(WORDLE).puzzle).tolist()}
    return {puzzle: word.shown for puzzle, word in words.items() if word and word.shown}


def csv_lines(group: Group) -> Iterator[str]:
    return writing.lines(exported(group), _words(group))


def export_files(path: Path, server: int, only: Player | None, now: datetime, folder: Path) -> list[Path]:
    """Writes CSV files small enough to upload, each of which imports by itself. `path` is the database's."""
    written = []
    with open_snapshot(path, server) as snapshot:
        group = Group(snapshot, now)
        for number, part in enumerate(writing.files(exported(group, only), _words(group)), 1):
            written.append(folder / f"guesswork{f'-{number}' * (number > 1)}.csv")
            written[-1].write_bytes(part)
    return written
