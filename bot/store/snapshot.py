"""One server's rows at one moment, read without waiting for the event loop or for any writer."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from bot.core.claims import Source, series_key
from bot.store import schema
from bot.store.database import LOCK_WAIT, Values, passing_faults
from bot.store.digests import digest

Word = Mapping[str, int]
"""Expressions over a row, and their widths in bits. Many rows load fastest as one string of such packed numbers."""


def finished(origin: str = "origin") -> str:
    """The condition that keeps out the rows of an import that is still being written."""
    return f"{origin} NOT IN (SELECT origin FROM imports WHERE server = :server AND NOT finished)"


BLOCK = 64
"""The days that share a stamp."""
_COUNTABLE = f"server = :server AND game = :game AND (source < {Source.IMPORT} OR {finished()})"


class Snapshot:
    """Without a server, as in a direct message, it holds the public answers alone."""

    def __init__(self, connection: sqlite3.Connection, server: int | None) -> None:
        self._connection, self.server = connection, server

    def rows(self, sql: str, values: Values = ()) -> list[Any]:
        """Named values come with `:server` among them."""
        with passing_faults():
            given = {"server": self.server, **values} if isinstance(values, Mapping) else values
            return self._connection.execute(sql, given).fetchall()

    def settings(self) -> tuple[str | None, set[str]]:
        """The time zone, and the games that are turned off."""
        [(zone,)] = self.rows("SELECT (SELECT timezone FROM servers WHERE server = :server)", {})
        return zone, {game for (game,) in self.rows("SELECT game FROM games_off WHERE server = :server", {})}

    def players(self) -> list[tuple[int, str, str, str, int | None]]:
        """The id, key, name, username and link of each, in order of key."""
        return self.rows(
            "SELECT player, key, name, username, linked_to FROM players WHERE server = :server ORDER BY key", {}
        )

    def games(self, keys: Sequence[str]) -> set[str]:
        """Which of the games have a submission."""
        sql = f"SELECT 1 FROM submissions WHERE {_COUNTABLE} LIMIT 1"
        found = {key for key in keys if self.rows(sql, {"game": key})}
        recapped = self.rows("SELECT 1 FROM recap_entries WHERE server = :server LIMIT 1", {})
        return found | {"wordle"} if recapped else found

    def count(self, game: str) -> int:
        sql = """SELECT (SELECT count(*) FROM submissions WHERE server = :server AND game = :game)
            + (SELECT count(*) FROM recap_entries WHERE server = :server AND :game = 'wordle')"""
        return int(self.rows(sql, {"game": game})[0][0])

    def submissions(
        self, game: str, days: tuple[int, int], words: Sequence[Word], players: Sequence[int] | None = None
    ) -> list[str]:
        """For each word, its value in every row, separated by commas. Rows come in the order of the primary key."""
        columns = ", ".join(f"coalesce(group_concat({packing(word)}), '')" for word in words)
        return list(self._select(columns, game, days, players)[0])

    def stamps(self, game: str, days: tuple[int, int]) -> list[tuple[int, int]] | None:
        """Each block that has had submissions, and its stamp. None while an import is being written, since finishing
        it changes what counts and no stamp."""
        if self.rows("SELECT 1 FROM imports WHERE server = :server AND NOT finished LIMIT 1", {}):
            return None
        return self.rows(
            """SELECT block, stamp FROM stamps WHERE server = :server AND game = :game
            AND block BETWEEN :first AND :last""",
            {"game": game, "first": days[0] // BLOCK, "last": days[1] // BLOCK},
        )

    def details(self, game: str, days: tuple[int, int], players: Sequence[int] | None) -> list[tuple[str, str]]:
        """The grid and guesses of the same rows."""
        return self._select("grid, guesses", game, days, players)

    def _select(self, columns: str, game: str, days: tuple[int, int], players: Sequence[int] | None) -> list[Any]:
        return self.rows(
            f"SELECT {columns} FROM submissions WHERE day BETWEEN :first AND :last {only(players)} AND {_COUNTABLE}",
            {"game": game, "first": days[0], "last": days[1]},
        )

    def strikes(self, game: str) -> list[tuple[int, int, str, int, int | None]]:
        """The player, day, series key, number and recap of each."""
        sql = "SELECT player, day, series, number, recap FROM strikes WHERE server = :server AND game = :game"
        return self.rows(sql, {"game": game})

    def series_ids(self) -> dict[int, str]:
        """Each series' key."""
        return dict(self.rows("SELECT series, key FROM series WHERE server = :server", {}))

    def series_names(self, besides: Sequence[str]) -> tuple[str, ...]:
        stored = dict(self.rows("SELECT key, name FROM series WHERE server = :server", {}))
        return tuple(name for _, name in sorted(({series_key(name): name for name in besides} | stored).items()))

    def answers(self) -> dict[int, str]:
        """Words by puzzle. The public ones beat those of the server's own sheets."""
        own = self.rows("SELECT puzzle, word FROM sheet_words WHERE server = :server", {})
        return dict(own + self.rows("SELECT puzzle, word FROM answers"))


def packing(word: Word) -> str:
    """The SQL that packs the expressions into one number, the first most significant."""
    shifts = [sum(list(word.values())[place + 1 :]) for place in range(len(word))]
    return " + ".join(f"(({field}) << {shift})" for field, shift in zip(word, shifts, strict=True))


def only(players: Sequence[int] | None) -> str:
    return "" if players is None else f"AND player IN ({', '.join(map('{:d}'.format, players))})"


@contextmanager
def open_snapshot(path: Path | None, server: int | None) -> Iterator[Snapshot]:
    """The file must be in this version's format already: `open_database` sees to that. None is an empty one."""
    with passing_faults():
        address = f"{path.absolute().as_uri()}?mode=rw" if path else "file::memory:"
        connection = sqlite3.connect(address, LOCK_WAIT, isolation_level=None, uri=True)
    with closing(connection):
        if not path:
            connection.create_function("digest", -1, digest)
            connection.executescript("\n".join(schema.migrations()))
        connection.executescript("PRAGMA query_only = ON; BEGIN")
        yield Snapshot(connection, server)
