"""Sheets into the store and results out of it, for the slash commands and the command line alike."""

from collections import Counter
from datetime import UTC, date, datetime
from pathlib import Path

from analytics.errors import InputError
from bot.core.claims import CrosswordClaim, Sheet, WordleClaim
from bot.core.players import Player
from bot.games.wordle import grids
from bot.games.wordle.puzzles import oldest_live
from bot.replies.questions import EVERYTHING
from bot.results.counting import derive, listed_players
from bot.results.group import Group
from bot.sheets.sheets import read_sheet, write_sheet
from bot.store import imports, ledgers, servers
from bot.store.database import open_database
from bot.store.ledger import Imported

UPLOAD_BYTES = 9_000_000
"""Under Discord's 10 MiB a file."""


async def import_file(path: Path, server: int, data: bytes, filename: str, owner: Player, now: datetime) -> Imported:
    sheet = read_sheet(data, filename, now.astimezone(UTC).date(), owner)
    async with open_database(path) as database:
        return await imports.import_sheet(database, server, sheet, now.timestamp())


async def undo_file(path: Path, server: int, data: bytes, filename: str, owner: Player, now: datetime) -> int:
    sheet = read_sheet(data, filename, now.astimezone(UTC).date(), owner)
    async with open_database(path, create=False) as database:
        return await imports.undo_import(database, server, sheet)


async def load_group(path: Path, server: int, now: datetime) -> tuple[Group, dict[str, Player]]:
    """All that counts in a server, and its players by key under their stored names."""
    async with open_database(path, create=False) as database:
        if not await servers.find(database, server):
            raise InputError(f"The database {path} has no server {server}.")
        ledger = await ledgers.load(database, server, EVERYTHING)
    return derive(ledger, now), listed_players(ledger)


async def export(path: Path, server: int, player: Player | None, now: datetime) -> Sheet:
    """The results that count: one player's, or everyone's."""
    return _sheet(*await load_group(path, server, now), player)


def _sheet(group: Group, stored: dict[str, Player], only: Player | None) -> Sheet:
    games, solves = group.games, group.solves
    if only:
        index = group.find(only)
        games, solves = games.where(games.player == index), solves.where(solves.player == index)
    players = [stored[player.key] for player in group.players]
    sheet = Sheet()
    columns = (games.player, games.puzzle, games.score, games.hard, games.grid, games.archive)
    for who, puzzle, score, hard, grid, archive in zip(*(column.tolist() for column in columns), strict=True):
        claim = WordleClaim(puzzle, score, None if hard < 0 else bool(hard), grids.unpack(grid) or None, archive)
        sheet.wordles.append((players[who], claim))
    ended = oldest_live(group.now)
    sheet.words.update({p: group.answers[p] for p in set(games.puzzle.tolist()) if p < ended and p in group.answers})
    seen: Counter[tuple[int, int, int]] = Counter()
    rows = (solves.player, solves.series, solves.number, solves.day, solves.unsolved, solves.clues, solves.completion)
    for who, series, number, day, unsolved, clues, completion in zip(*(row.tolist() for row in rows), strict=True):
        repeat = 0 if number else seen[who, series, day]
        seen[who, series, day] += not number
        when = date.fromordinal(day) if day else None
        solve = CrosswordClaim(group.series[series], number or None, when, unsolved, clues or None, completion, repeat)
        sheet.crosswords.append((players[who], solve))
    return sheet


def uploads(sheet: Sheet) -> list[bytes]:
    """The sheet as CSV files small enough to upload, each of which imports by itself. No player is split."""
    whole = write_sheet(sheet).encode("utf-8-sig")
    keys = sorted({player.key for rows in (sheet.wordles, sheet.crosswords) for player, _ in rows})
    if len(whole) <= UPLOAD_BYTES or len(keys) < 2:
        return [whole]
    parts = min(len(keys), len(whole) // UPLOAD_BYTES + 2)
    part_of = {key: place % parts for place, key in enumerate(keys)}
    sheets = [Sheet(words=sheet.words) for _ in range(parts)]
    for game in sheet.wordles:
        sheets[part_of[game[0].key]].wordles.append(game)
    for solve in sheet.crosswords:
        sheets[part_of[solve[0].key]].crosswords.append(solve)
    return [file for part in sheets for file in uploads(part)]
