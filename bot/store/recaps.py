"""The official app's recaps, whose puzzle may have to be worked out when they are read."""

import json
from collections.abc import Mapping, Sequence

from bot.core.players import Player
from bot.games.registry import WORDLE
from bot.store.database import Connection, Database
from bot.store.events import Event
from bot.store.snapshot import Snapshot, Word, finished, only, packing

LAUNCH = WORDLE.calendar.first_day.toordinal()
BLOCK_BITS = 54
"""Recaps whose ids agree above these bits share a stamp."""
LISTED = "(SELECT value FROM json_each(:listed))"


async def insert(connection: Connection, server: int, events: Sequence[Event], ids: Mapping[str, int]) -> None:
    """`ids` has each player's id by key."""
    recaps = [(event, event.recap) for event in events if event.recap and event.players]
    await connection.many(
        "INSERT INTO recaps (server, message, channel, streak, number) VALUES (?, ?, ?, ?, ?)",
        [(server, event.message, event.channel, recap.streak, recap.number) for event, recap in recaps],
    )
    await connection.many(
        "INSERT OR IGNORE INTO recap_entries (server, message, player, score, plain, grid) VALUES (?, ?, ?, ?, ?, ?)",
        [
            (server, event.message, ids[entry.player.key], entry.score, event.plain.get(entry.player.key), entry.grid)
            for event, recap in recaps
            for entry in recap.entries
        ],
    )


def listed(snapshot: Snapshot) -> list[tuple[int, int, int, int]]:
    """The message, channel, streak and puzzle of each, oldest first. -1 is unknown."""
    sql = "SELECT message, channel, coalesce(streak, -1), coalesce(number, -1) FROM recaps WHERE server = :server"
    return snapshot.rows(sql, {})


def stamps(snapshot: Snapshot) -> dict[int, int]:
    """By block: a number that changes with any of its entries."""
    return dict(snapshot.rows("SELECT block, stamp FROM stamps WHERE server = :server AND game = 'recaps'", {}))


def entries(
    snapshot: Snapshot, messages: list[int], word: Word, players: Sequence[int] | None, grids: bool
) -> list[tuple[int, int, str, str | None]]:
    """For each of the recaps that has any: the message, its number of entries, their packed words, and their grids."""
    texts = "group_concat(coalesce(grid, ''))" if grids else "NULL"
    return snapshot.rows(
        f"""SELECT message, count(*), group_concat({packing(word)}), {texts} FROM recap_entries
        WHERE server = :server AND message IN {LISTED} {only(players)} GROUP BY message""",
        {"listed": json.dumps(messages)},
    )


_SUBMITTED = f"submissions WHERE server = :server AND game = 'wordle' AND {finished()}"


def submitted_puzzles(snapshot: Snapshot, puzzles: list[int]) -> list[int]:
    """Those of the Wordles for which another source has a score."""
    sql = f"SELECT value FROM json_each(:listed) WHERE EXISTS (SELECT 1 FROM {_SUBMITTED} AND day = value + {LAUNCH})"
    return [puzzle for (puzzle,) in snapshot.rows(sql, {"listed": json.dumps(puzzles)})]


def submitted_scores(snapshot: Snapshot, puzzles: list[int], word: Word) -> str:
    """The packed words of those scores, in order of puzzle."""
    sql = f"SELECT coalesce(group_concat({packing(word)}), '') FROM {_SUBMITTED} AND day IN {LISTED}"
    return str(snapshot.rows(sql, {"listed": json.dumps([puzzle + LAUNCH for puzzle in puzzles])})[0][0])


async def taken_for(database: Database, server: int, message: int) -> dict[str, Player]:
    """By key, the users whom a stored recap's plain names were taken for."""
    sql = """SELECT plain, key, name, username FROM recap_entries JOIN players USING (server, player)
        WHERE server = ? AND message = ? AND plain IS NOT NULL"""
    return {plain: Player(*user) for plain, *user in await database.rows(sql, (server, message))}


async def strikes_may_move(database: Database, server: int) -> bool:
    """Whether any strike belongs to a recap whose picture does not confirm its day."""
    sql = f"""SELECT 1 FROM strikes AS s WHERE server = ? AND recap IS NOT NULL
        AND day IS NOT (SELECT number + {LAUNCH} FROM recaps WHERE server = s.server AND message = s.recap)"""
    return bool(await database.rows(sql, (server,)))


async def move_strikes(database: Database, server: int, moves: list[tuple[int, int, int, int | None]]) -> None:
    """Each move is a player's id, the strike's day, and its new day and recap."""
    async with database.transaction() as connection:
        sql = "DELETE FROM strikes WHERE server = ? AND game = 'wordle' AND player = ? AND day = ?"
        standing = [move for move in moves if await connection.run(sql, (server, *move[:2]))]
        await connection.many(
            "INSERT OR IGNORE INTO strikes (server, game, player, day, series, number, recap) "
            "VALUES (?, 'wordle', ?, ?, '', 0, ?)",
            [(server, player, day, recap) for player, _, day, recap in standing],
        )
