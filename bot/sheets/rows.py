"""The rows of one table of results, in either layout."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from operator import itemgetter

from analytics.errors import InputError
from bot.core.claims import CrosswordClaim, WordleClaim, series_key
from bot.core.dates import date_reader, readings, written
from bot.core.numbers import puzzle_number
from bot.core.players import Player
from bot.games.crossword.counts import check_counts
from bot.games.crossword.series import checked_number
from bot.games.wordle.puzzles import LATE_DAYS, LAUNCH, date_of, puzzle_on
from bot.sheets import cells
from bot.sheets.columns import columns_of, is_summary
from bot.sheets.gathering import Gathering
from bot.sheets.limits import MAX_PLAYERS, check_count
from bot.sheets.tables import Table, quoted

_CELLS_BETWEEN_CHECKS = 20_000
_FIRST_LIKELY_NUMBER = 32


def _holds_puzzles(table: Table, column: int, dated: bool) -> bool:
    """Whether a column with a vague heading names the puzzles, rather than counting rows or giving weekdays."""
    numbers = [puzzle_number(row[column]) for _, row in table.rows if row[column] and not is_summary(row[0] or "x")]
    if dated:
        return bool(numbers) and all(number is not None and number >= _FIRST_LIKELY_NUMBER for number in numbers)
    if numbers[:2] == [1, 2] and series_key(table.header[column]) != "wordle":
        raise InputError(
            f"The column {quoted(table.header[column])} counts from 1, so it does not say which puzzles these were. "
            "Add a `date` column, or head it `puzzle` if it does."
        )
    return True


class TableReader:
    """Reads a table into a Gathering. Cells repeat, so each distinct one is parsed once."""

    def __init__(self, table: Table, label: str, today: date, owner: Player, found: Gathering) -> None:
        columns = columns_of(table.header)
        check_count(len(columns.players), MAX_PLAYERS, "players")
        roles = columns.roles
        self.table, self.found, self.owner, self.player_columns = table, found, owner, columns.players
        self.latest = today + timedelta(days=1)
        self.named = {"player", "name"} <= roles.keys()
        self.one_person = not roles.keys() & {"player", "name"}
        self.all_crosswords = "crossword" in roles or ("crossword" in label and "wordle" not in label)
        if "player" not in roles and "name" in roles:
            roles["player"] = roles.pop("name")
        if (
            columns.spare is not None
            and "puzzle" not in roles
            and _holds_puzzles(table, columns.spare, "date" in roles)
        ):
            roles["puzzle"] = columns.spare

        def getter(*wanted: str) -> Callable[[list[str]], tuple[str, ...]]:
            """A column that the table lacks reads the empty cell that `read` adds to each row."""
            return itemgetter(*(roles.get(role, -1) for role in wanted))

        self.who, self.when = getter("player", "name"), getter("puzzle", "date")
        self.results = getter("score", "unsolved")
        self.game, self.solve = getter("hard", "archive", "grid", "word"), getter("crossword", "clues", "completion")
        dated = [roles[role] for role in ("date", "puzzle") if role in roles]
        self.day_of = date_reader({row[place] for place in dated for _, row in table.rows})
        self.player_of, self.puzzle_of = cache(self._player), cache(self._puzzle)
        self.score_of, self.count_of = cache(cells.score_of), cache(cells.count_of)
        self.flag_of, self.word_of, self.name_of = cache(cells.flag_of), cache(cells.word_of), cache(cells.name_of)

    def read(self) -> None:
        read_row = self._wide_row if self.player_columns else self._long_row
        found, name, width = self.found, self.table.name, len(self.table.header)
        between_checks = _CELLS_BETWEEN_CHECKS // width + 1
        for index, (number, row) in enumerate(self.table.rows):
            found.row = name, number
            try:
                # In a text file, an unquoted 1,835 would push every later cell into the wrong column.
                if len(row) > width and not name and any(row[width:]):
                    raise InputError("there are more cells than headings. Put quotes round a cell that holds a comma.")
                row.append("")
                read_row(row)
            except InputError as error:
                if not self._is_remark(row):
                    found.add_fault(error)
            if index % between_checks == 0:
                found.check_limits()

    def _is_remark(self, row: list[str]) -> bool:
        """Whether a row that cannot be read is a comment or a line of totals."""
        first = next(filter(None, row))
        return is_summary(first) or (first.startswith("# ") and puzzle_number(first) is None)

    def _long_row(self, row: list[str]) -> None:
        score_cell, unsolved_cell = self.results(row)
        score, unsolved = self.score_of(score_cell), self.count_of(unsolved_cell)
        if score:
            self._wordle(self.player_of(*self.who(row)), score, row)
        if unsolved is not None:
            self._crossword(self.player_of(*self.who(row)), unsolved, row, own_number=not score)

    def _wide_row(self, row: list[str]) -> None:
        for place in self.player_columns:
            if not row[place]:
                continue
            heading = self.table.header[place]
            try:
                if self.all_crosswords:
                    if (unsolved := self.count_of(row[place])) is not None:
                        self._crossword(self.player_of(heading, None), unsolved, row, own_number=True)
                elif score := self.score_of(row[place]):
                    self._wordle(self.player_of(heading, None), score, row)
            except InputError as error:
                cause = str(error)
                raise InputError(f"under {quoted(heading)}, {cause[0].lower()}{cause[1:]}") from None

    def _player(self, cell: str, name: str | None) -> Player:
        if self.one_person and not cell:
            return self.owner
        return cells.player_of(cell, name if self.named else None)

    def _wordle(self, player: Player, starred_score: tuple[int, bool], row: list[str]) -> None:
        score, starred = starred_score
        hard, archive_cell, grid, word_cell = self.game(row)
        archive = bool(self.flag_of(archive_cell))
        puzzle = self.puzzle_of(*self.when(row), archive)
        shown = cells.grid_of(grid, score) if grid else None
        self.found.add_wordle(player, WordleClaim(puzzle, score, starred or self.flag_of(hard), shown, archive))
        if word := self.word_of(word_cell):
            self.found.add_word(puzzle, word)

    def _puzzle(self, cell: str, date_cell: str, archive: bool) -> int:
        puzzle, day = self._edition(cell)
        if puzzle is not None and 30_000 < puzzle < 70_000:
            puzzle, day = None, self.day_of(cell)  # a date shown as its serial number
        if puzzle is None:
            if not day and cells.is_empty(date_cell):
                raise InputError("the puzzle or date is missing.")
            puzzle = puzzle_on(day or self.day_of(date_cell))
        if puzzle < 0:
            raise InputError(f"the first Wordle was on {written(LAUNCH)}. For crosswords, head the counts `unsolved`.")
        if puzzle > puzzle_on(self.latest):
            raise InputError(f"that puzzle is in the future: the newest is Wordle {puzzle_on(self.latest):,}.")
        days = [] if archive else readings(date_cell)
        if days and not any(-1 <= puzzle_on(day) - puzzle <= LATE_DAYS for day in days):
            raise InputError(
                f"the date is not that of Wordle {puzzle:,}, which was on {written(date_of(puzzle))}. "
                "Correct one, or put yes in an `archive` column for a game played late."
            )
        return puzzle

    def _edition(self, cell: str) -> tuple[int | None, date | None]:
        """A `puzzle` cell, which holds a number, a date or nothing."""
        if cells.is_empty(cell):
            return None, None
        if (number := puzzle_number(cell)) is not None:
            return number, None
        if not readings(cell):
            raise InputError(f"the puzzle {quoted(cell)} is neither a number nor a date with its year.")
        return None, self.day_of(cell)

    def _crossword(self, player: Player, unsolved: int, row: list[str], *, own_number: bool) -> None:
        """Beside a Wordle score, the row's `puzzle` is the Wordle's number and not the crossword's."""
        name_cell, clues_cell, completion = self.solve(row)
        puzzle_cell, date_cell = self.when(row)
        name, clues = self.name_of(name_cell), self.count_of(clues_cell)
        check_counts(unsolved, clues)
        if own_number:
            number, day = self._edition(puzzle_cell)
        else:
            number, day = None, date_of(self.puzzle_of(puzzle_cell, date_cell, True))
        number = name.number if number is None else checked_number(number)
        day = name.day or day or (None if cells.is_empty(date_cell) else self.day_of(date_cell))
        if not (number or day):
            raise InputError("the date is missing.")
        if day and day > self.latest + timedelta(days=1):
            raise InputError(f"{written(day)} is in the future.")
        claim = CrosswordClaim(name.series, number, day, unsolved, clues, bool(self.flag_of(completion)))
        self.found.add_crossword(player, claim)
