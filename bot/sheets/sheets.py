"""Results from a sheet as people keep it, and to a CSV that reads back the same."""

import csv
import io
from datetime import date
from functools import cache

from analytics.errors import InputError
from bot.core.claims import Sheet
from bot.core.players import Player
from bot.games.wordle.puzzles import date_of, score_text
from bot.sheets import columns
from bot.sheets.cells import name_cell, series_cell
from bot.sheets.gathering import Gathering
from bot.sheets.rows import TableReader
from bot.sheets.tables import read_tables

_WORDLE_COLUMNS = ("score", "hard", "grid", "word", "archive")
_CROSSWORD_COLUMNS = ("crossword", "unsolved", "clues", "completion")


def read_sheet(data: bytes, filename: str, today: date, owner: Player) -> Sheet:
    """Every result in a CSV, TSV or xlsx file, or an InputError. `owner` gets the rows of a sheet without players."""
    tables = read_tables(data, columns.rank)
    if not tables:
        raise InputError(
            "I found no header row. A sheet needs a `puzzle` or `date` column, and then `score` for Wordle, "
            "`unsolved` for crosswords, or one column a player."
        )
    found = Gathering()
    for table in tables:
        TableReader(table, f"{filename} {table.name}".lower(), today, owner, found).read()
    return found.sheet()


def write_sheet(sheet: Sheet) -> str:
    """The results as CSV, Wordle first. No cell is a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("player", "name", "puzzle", "date", *_WORDLE_COLUMNS, *_CROSSWORD_COLUMNS))
    series, day = cache(series_cell), cache(lambda puzzle: date_of(puzzle).isoformat())
    no_game, no_solve = [None] * len(_WORDLE_COLUMNS), [None] * len(_CROSSWORD_COLUMNS)

    @cache
    def who(player: Player) -> tuple[int | str, str]:
        return player.user_id or name_cell(player.name), name_cell(player.name)

    for player, game in sheet.wordles:
        hard = None if game.hard is None else int(game.hard)
        wordle = score_text(game.score), hard, game.grid, sheet.words.get(game.puzzle), int(game.archive)
        writer.writerow((*who(player), game.puzzle, day(game.puzzle), *wordle, *no_solve))
    # The order of its rows is what tells a day's repeats apart.
    for player, solve in sorted(sheet.crosswords, key=lambda row: (row[1].day or date.min, row[1].repeat)):
        crossword = series(solve.series), solve.unsolved, solve.clues, int(solve.completion)
        writer.writerow((*who(player), solve.number, solve.day, *no_game, *crossword))
    return text.getvalue()
