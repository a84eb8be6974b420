"""Results from a sheet as people keep it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import chain, islice, product, zip_longest
from pathlib import Path

from analytics.errors import InputError
from bot.core.dates import MONTHS
from bot.core.players import Player, fold
from bot.core.wording import listing
from bot.games.description import Game
from bot.sheets import cells, limits
from bot.sheets.findings import Findings
from bot.sheets.headings import is_summary, role_of
from bot.sheets.layouts import Layout, layout_of
from bot.sheets.rows import TableReader
from bot.sheets.tables import Table, Worksheet, find_table, quoted, worksheets

_CELLS_AT_ONCE = 50_000
_MOST_HEADERS = 200
NO_HEADER = (
    "I found no header row. A sheet needs a `puzzle` or `date` column, and then `score`, `unsolved` for crosswords, "
    "or one column a player."
)


def read_sheet(
    data: bytes, filename: str, today: date, owner: Player | None, game: Game | None, found: Findings
) -> None:
    """Adds all that a CSV, TSV or xlsx file holds to `found`.

    `owner` gets the rows of a sheet without players. By default they go under the name of the worksheet or the file.
    """
    anyone = owner or Player.named(Path(filename).stem.strip()[: limits.MAX_NAME_LENGTH] or "Me")

    def judge(table: Table) -> tuple[int, ...] | None:
        """The header is the row under which the most rows can be read, and the most results."""
        if not (layout := layout_of(table, filename, game)):
            return None
        trial = Findings(merge=False, bounded=False)
        sample = [(number, list(row)) for number, row in table.sample]
        TableReader(table, layout, today, anyone, trial).read(lambda: sample, None)
        known = sum(bool(role_of(heading)) for heading in table.header[:50])
        return trial.rows_read, len(trial), -trial.fault_count if len(trial) else 0, known

    def table_in(worksheet: Worksheet) -> tuple[Table, Layout] | None:
        table = find_table(worksheet, judge)
        return (table, layout) if table and (layout := layout_of(table, filename, game)) else None

    def least_results(opening: Worksheet, rows: int, filled: int) -> int:
        if not (headed := table_in(opening)):
            return 0
        table, results = headed[0], len(headed[1].result_columns)
        width = max(len(table.header), *(len(row) for _, row in table.sample), 0)
        return max(0, filled - rows * (width - results) - table.header_row * results)

    tables, unread = [], []
    for worksheet in worksheets(data, least_results):
        if headed := table_in(worksheet):
            tables.append(headed)
        else:
            unread.append(worksheet.name)
    if not tables:
        raise InputError(NO_HEADER)
    if found.bounded:
        _check_limits(tables)
    rivals = _disagreeing(tables)
    logs = [table.name for table, layout in tables if layout.one_person and not is_summary(table.name)]
    people = [] if owner or len(rivals.intersection(logs)) < 2 else [name for name in logs if _is_name(name)]
    for table, layout in tables:
        if table.name in rivals and is_summary(table.name):
            found.notes.append(f"Skipped worksheet {quoted(table.name)}: it seems to be worked out from another.")
        else:
            player = cells.player_of(table.name, None) if table.name in people else anyone
            _read_table(table, layout, today, player, found, filename)
    if people or (len(logs) > 1 and not owner):
        taken = "one player each" if people else "one person's results"
        found.notes.append(
            f"Took worksheet{'s' * (len(people) != 1)} {listing([*map(quoted, people or logs)], 1000)} for {taken}."
        )
    found.notes += [f"Skipped worksheet {quoted(name)}: it has no header of a results sheet." for name in unread]


def _disagreeing(tables: list[tuple[Table, Layout]]) -> set[str]:
    """The worksheets that give the same column another result for a puzzle, as one of points does, or another's log."""
    said: defaultdict[tuple[object, ...], dict[str, str]] = defaultdict(dict)
    for table, layout in tables:
        dated = [layout.roles[role] for role in ("puzzle", "date") if role in layout.roles][:1]
        if "game" not in layout.roles and (layout.players or layout.one_person):
            for (_, row), when, place in product(table.sample, dated, layout.result_columns[:5]):
                if row[when] and not cells.is_empty(row[place]):
                    column = table.header[place] if layout.spread else ""
                    said[layout.game, row[when], column][table.name] = row[place]
    differing = (cell for cell in said.values() if len(set(cell.values())) > 1 and not all(map(is_summary, cell)))
    return set(chain.from_iterable(differing))


def _is_name(worksheet: str) -> bool:
    return not (re.search(r"\d", worksheet) or cells.game_of(worksheet)[0] or worksheet.lower() in MONTHS)


def _read_table(table: Table, layout: Layout, today: date, owner: Player, found: Findings, filename: str) -> None:
    found.start_worksheet(table.name)
    where = f"In worksheet {quoted(table.name)}: " if table.name else ""
    for found.row, _ in table.above:
        found.skip("above the header")
    for _ in range(_MOST_HEADERS):
        reader = TableReader(table, layout, today, owner, found)
        if layout.problem:
            raise InputError(where + layout.problem)
        found.notes += [where + note for note in layout.notes if where + note not in found.notes]
        if not (below := reader.read(table.rows, partial(layout_of, filename=filename, game=layout.game))):
            return
        table, layout = below
    limits.check_count(_MOST_HEADERS + 1, _MOST_HEADERS, "headers in one worksheet")


def _check_limits(tables: list[tuple[Table, Layout]]) -> None:
    """Counts by the column, which is many times quicker than reading, so that too large a file is refused at once."""
    rows = size = results = 0
    players: set[str] = set()
    for table, layout in tables:
        limits.check_count(len(layout.players), limits.MAX_PLAYERS, "players")
        width, names, who = len(table.header), set[str](), layout.roles.get("player", layout.roles.get("name"))
        for batch, cell_count in _batches(table):
            rows, size = rows + len(batch), size + cell_count
            columns = list(islice(zip_longest(*batch, [""] * width, fillvalue=""), width))
            counts = Counter(chain.from_iterable(columns[place] for place in layout.result_columns))
            results += sum(number for cell, number in counts.items() if not cells.is_empty(cell.strip()))
            if who is not None:
                players.update(filter(None, map(fold, new := set(columns[who]) - names)))
                names |= new
            limits.check_count(rows, limits.MAX_ROWS, "rows")
            limits.check_count(size, limits.MAX_CELLS, "cells")
            limits.check_count(results, limits.MAX_RESULTS, "results")
            limits.check_count(len(players), limits.MAX_PLAYERS, "players")


def _batches(table: Table) -> Iterator[tuple[list[list[str]], int]]:
    """The table's records, and the number of cells that they take."""
    batch, size, width = [], 0, len(table.header)
    for record in table.records():
        batch.append(record)
        if (size := size + max(len(record), width)) > _CELLS_AT_ONCE:
            yield batch, size
            batch, size = [], 0
    yield batch, size
