"""The rows of one table of results, in any layout."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from operator import itemgetter

from analytics.errors import InputError
from bot.core.claims import Claim
from bot.core.dates import readings, written
from bot.core.numbers import puzzle_number
from bot.core.players import Player
from bot.games.crossword.counts import check_counts
from bot.games.crossword.series import checked_number
from bot.games.description import Game
from bot.games.registry import CROSSWORD, WORDLE
from bot.reading.chats.senders import LONGEST_MESSAGE, UNKNOWN_ZONE
from bot.reading.messages import read_message
from bot.sheets import cells, grids, headings
from bot.sheets.cells import Score, is_empty
from bot.sheets.findings import Findings, brief
from bot.sheets.headings import key_of
from bot.sheets.layouts import Layout
from bot.sheets.limits import TooLarge
from bot.sheets.puzzles import Puzzles
from bot.sheets.tables import Row, Table, quoted
from bot.sheets.writing import HEADER

_REMEMBERED = 50_000
_REMARKS = "totals or remarks"
_NYT_CROSSWORD = "Daily"
"""Its `publish_type` in NYT's own figures."""
_TOO_MANY_HOURS = 3
_FALSE_HEADERS = 20
_LABEL = re.compile(r"\D+(?:\d\d?(?:\D+|$))?|\d\D+")
"""`Games played`, `Week 12` or `3s`, where a date should be."""
_DIGIT = re.compile(r"\d")
_HOURS_AND_MINUTES = re.compile(r"\d{1,3}:\d\d:00")


class TableReader:
    """Reads rows into Findings. Cells repeat, so what they mean is remembered."""

    def __init__(self, table: Table, layout: Layout, today: date, owner: Player, found: Findings) -> None:
        roles = dict(layout.roles)
        self.table, self.layout, self.found, self.owner = table, layout, found, owner
        self.today = today
        self.exported = table.header == list(HEADER)
        self.named = {"player", "name"} <= roles.keys()
        self.one_person = not roles.keys() & {"player", "name"}
        if "player" not in roles and "name" in roles:
            roles["player"] = roles.pop("name")

        self.dated = [roles[role] for role in ("date", "puzzle") if role in roles]
        self.player_headings = {table.header[at] for at in layout.players if not table.header[at].isdecimal()} - {
            "X",
            "x",
        }
        self.last_dated = 0, ""
        self.both_extremes = {"min", "max"} <= {key_of(row[0]) for _, row in table.sample}
        if layout.days:
            roles["puzzle"] = len(table.header)

        def getter(*wanted: str) -> Callable[[list[str]], tuple[str, ...]]:
            """A column that the table lacks reads the empty cell that `read` adds to each row."""
            return itemgetter(*(roles.get(role, -1) for role in wanted))

        self.who, self.play = getter("player", "name"), getter("grid", "guesses", "word", "solved")
        self.results = getter("game", "score", "result", "time", "unsolved")
        self.when = getter("puzzle", "date", "hard", "archive")
        self.solve = getter("puzzle", "date", "crossword", "clues", "completion")
        self.time_unit = 60 if "time" in roles and "min" in table.header[roles["time"]].lower() else 1
        timed = [*layout.result_columns[:20], *([roles["time"]] if "time" in roles else [])]
        times = [row[place] for _, row in table.sample for place in timed if ":" in row[place]]
        # A spreadsheet takes a typed 1:07 for hours and minutes, and saves it as 1:07:00.
        self.shifted = len(times) > 1 and all(map(_HOURS_AND_MINUTES.fullmatch, times))
        if self.shifted and max(int(time.partition(":")[0]) for time in times) >= _TOO_MANY_HOURS:
            layout.notes.append("Took times such as 3:07:00 for 3:07, which a spreadsheet saves so.")
        elif self.shifted:
            layout.problem = (
                "Every time ends in :00, so 0:48:00 may be 48 minutes, or 48 seconds as a spreadsheet saves a typed "
                "0:48. Write times as 48:00 or 0:48, or in seconds."
            )
        self.player_of, self.name_of = cache(self._player), lru_cache(_REMEMBERED)(cells.name_of)
        self.claim_of, self.solve_of = lru_cache(_REMEMBERED)(self._claim), lru_cache(_REMEMBERED)(self._solve)

    def read(
        self, rows: Callable[[], Iterable[Row]], layout_of: Callable[[Table], Layout | None] | None
    ) -> tuple[Table, Layout] | None:
        """Stops at a further header that `layout_of` accepts, and returns the table that begins there."""
        dates = (row[place] for _, row in rows() for place in self.dated)
        self.puzzles = Puzzles(self.table.header if self.layout.days else dates, self.today)
        read_row = self._wide_row if self.layout.spread else self._long_row
        if "share" in self.layout.roles:
            read_row = self._share_row
        found, width, tries = self.found, len(self.table.header), iter(range(1, _FALSE_HEADERS))
        for found.row, row in rows():
            if self._is_totals(row[0] or next(filter(None, row))) or self._counts_scores(row):
                found.skip(_REMARKS)
                continue
            try:
                if len(row) > width and any(row[width:]):
                    # In a text file, an unquoted 1,835 would push every later cell into the wrong column.
                    if row[width] and not self.table.name:
                        raise InputError("there are more cells than headings. Put quotes round a cell with a comma.")
                    found.skip("only the cells that have no heading")
                row.append("")
                for form, places in self.layout.joined:
                    if any(parts := [row[place] for place in places]):
                        row[places[-1]] = form.format(*parts).strip()
                read_row(row)
            except TooLarge:
                raise
            except InputError as error:
                if layout_of and (header := self._as_header(row)) and next(tries, None):
                    below = self.table.from_row(found.row, header)
                    if layout := layout_of(below):
                        return below, layout
                if self._is_remark(row):
                    found.skip(_REMARKS)
                else:
                    found.add_fault(str(error))
        return None

    def _is_totals(self, label: str) -> bool:
        """With the players down the side, totals stand among them and can be read as they can. Max is also a name."""
        if not self.layout.days:
            return headings.is_total(label)
        return self.both_extremes if key_of(label) in ("min", "max") else headings.is_statistic(label)

    def _counts_scores(self, row: list[str]) -> bool:
        """Whether it is a row such as `3,12,9`, set apart below the results, that says how often each player got 3."""
        if not (self.layout.players and self.dated):
            return False
        label, (last_row, last_label) = row[self.dated[0]], self.last_dated
        if len(label) == 1 and len(last_label) > 2 and self.found.row > last_row + 1:
            return True
        if _DIGIT.search(label):
            self.last_dated = self.found.row, label
        return False

    def _as_header(self, row: list[str]) -> list[str] | None:
        """The row if it repeats the dates' heading or a player's, as when a new month has other players."""
        header = self.table.header
        if not any(header[place] and key_of(row[place]) == key_of(header[place]) for place in self.dated):
            named = cells.filled(row[place] for place in self.layout.players)
            if not (named and self.player_headings.intersection(named)) or any(readings(row[at]) for at in self.dated):
                return None
        return [header[place] if place in self.dated else cell for place, cell in enumerate(row)]

    def _is_remark(self, row: list[str]) -> bool:
        """Whether a row that cannot be read is a comment or a line of totals, and so has no puzzle of its own."""
        first = next(filter(None, row))
        if first.startswith("# "):
            return puzzle_number(first) is None
        dated = any(readings(row[place]) or puzzle_number(row[place]) for place in self.dated)
        if dated:
            return self.one_person and headings.is_summary(first)
        label = "".join(row[place] for place in self.dated)
        if not label and self.layout.players:
            return not all(
                cells.is_score(self.layout.game, cell)
                for cell in cells.filled([first, *(row[at] for at in self.layout.players)])
            )
        worded = _LABEL.fullmatch(label) and not readings(label, self.today)
        return headings.is_statistic(first) or bool(self.layout.spread and worded)

    def _game_named(self, cell: str) -> tuple[Game | None, str]:
        game, number = (self.layout.game, "") if cell in ("", _NYT_CROSSWORD) else cells.game_of(cell)
        if not game:
            self.found.skip(f"{quoted(cell)} is not a game I track")
        return game, number

    def _long_row(self, row: list[str]) -> None:
        game_cell, score, result, time, unsolved = self.results(row)
        game, number = self._game_named(game_cell)
        if not game:
            return
        if game.has_series:
            self._crossword(None, unsolved or result or score, time, row, True)
        else:
            if game is WORDLE:
                cell = score if score or (not game_cell and "score" in self.layout.roles) else result
            else:
                cell = result or score or (self._time(time, self.time_unit) if game.scale.kind == "time" else "")
            if game_cell and game is not WORDLE and not game.completes:
                cell = cell or unsolved
            played = self._game(None, game, cell, row, number)
            if not game_cell and not is_empty(unsolved):
                self._crossword(None, unsolved, time, row, not played)
            elif not played:
                self.found.skip("no result there")

    def _share_row(self, row: list[str]) -> None:
        self._share(None, row[self.layout.roles["share"]], row)

    def _share(self, player: Player | None, cell: str, row: list[str]) -> None:
        """A cell as a message, from a form or a channel's log. Without a date, no share counts as late."""
        date_cell = self.when(row)[1]
        day = self.puzzles.date_in(date_cell) if date_cell else self.today
        if day > self.today + timedelta(days=1):
            raise InputError(f"{written(day)} is in the future.")
        sent_at = datetime.combine(day, datetime.max.time(), UNKNOWN_ZONE)
        reading = read_message(cell[:LONGEST_MESSAGE], sent_at, UNKNOWN_ZONE, {})
        for claim in reading.claims:
            dated = replace(claim, archive=claim.archive and bool(date_cell))
            self.found.add_posted(player or self.player_of(*self.who(row)), dated)
        if reading.problems or not reading:
            self.found.skip(brief(reading.problems[0]) if reading else "no result there")

    def _wide_row(self, row: list[str]) -> None:
        """A bad cell is a fault of its own and costs its row's others nothing, unless none of them can be read."""
        errors: dict[str, InputError] = {}
        places = [place for place in self.layout.spread if not is_empty(row[place])]
        if not (usual := self._game_named(self.results(row)[0])[0]):
            return
        for place in places:
            heading, game = self.table.header[place], self.layout.games.get(place, usual)
            if self.layout.days:
                row[len(self.table.header) :] = heading, ""
            try:
                player = self.player_of(self.layout.names.get(place, heading), None) if self.layout.players else None
                if cells.is_share(row[place]):
                    self._share(player, row[place], row)
                elif game.has_series:
                    self._crossword(player, row[place], "", row, True)
                else:
                    self._game(player, game, row[place], row, "")
            except TooLarge:
                raise
            except InputError as error:
                errors[heading] = error
        causes = {str(error) for error in errors.values()}
        if len(errors) > 1 and len(causes) == 1:
            raise InputError(*causes)
        faults = [f"under {quoted(heading)}, {str(e)[0].lower()}{str(e)[1:]}" for heading, e in errors.items()]
        if faults and len(faults) == len(places):
            raise InputError(faults[0] + " The row's other cells cannot be read either." * (len(faults) > 1))
        for fault in faults:
            self.found.add_fault(fault)

    def _player(self, cell: str, name: str | None) -> Player:
        if self.one_person and not cell:
            return self.owner
        return cells.player_of(cell, name if self.named else None)

    def _time(self, cell: str, unit: int) -> str:
        """A time as it was meant. `unit` is that of a bare number, in seconds."""
        if self.shifted and _HOURS_AND_MINUTES.fullmatch(cell):
            return cell[:-3]
        return str(cells.seconds_of(cell, unit) or cell) if unit > 1 else cell

    def _game(self, player: Player | None, game: Game, cell: str, row: list[str], number: str) -> bool:
        """Whether the row says anything of a play of the game."""
        grid_cell, guesses_cell, word_cell, solved = self.play(row)
        if self.layout.guesses:
            guesses_cell = " ".join(cells.filled(row[place] for place in self.layout.guesses))
        if self.shifted:
            cell = self._time(cell, 1)
        if solved and cells.is_loss(solved) and game.scale.can_fail:
            cell = "X"
        unsolved = bool(solved) and cells.flag_of(solved) is False
        if is_empty(cell) and (game is not WORDLE or (is_empty(grid_cell) and is_empty(guesses_cell))):
            return False
        if (unsolved or cell.lower() == "dnf") and not game.scale.can_fail:
            self.found.skip("not finished")
            return True
        score = (None, False) if unsolved else None if is_empty(cell) else cells.score_of(game, cell)
        word = grids.word_of(word_cell) if word_cell and game is WORDLE else None
        grid = guesses = None
        if game is not WORDLE:
            grid = game.read_grid(grid_cell, score[0]) if score and game.grid and not is_empty(grid_cell) else None
        elif grid_cell or guesses_cell:
            score, grid, guesses = grids.wordle_play(score, grid_cell, guesses_cell, word, self.exported)
        puzzle, *others = self.when(row)
        claim = self.claim_of(game, score, puzzle or number, *others)
        player = player or self.player_of(*self.who(row))
        if word and claim.number is not None:
            self.found.add_word(claim.number, word)
        self.found.add(player, claim, grid, guesses)
        return True

    def _claim(self, game: Game, score: Score, puzzle: str, date_cell: str, hard: str, archive_cell: str) -> Claim:
        archive = bool(cells.flag_of(archive_cell))
        day = self.puzzles.day(game, puzzle, date_cell, archive)
        mode = (score[1] or cells.flag_of(hard)) if game is WORDLE else None
        return Claim(game.key, day, game.calendar.number_on(day), score[0], archive, hard=mode)

    def _crossword(self, player: Player | None, unsolved: str, time: str, row: list[str], own_number: bool) -> None:
        if is_empty(unsolved):
            self.found.skip("no result there")
        else:
            claim = self.solve_of(unsolved, time, own_number, *self.solve(row))
            self.found.add(player or self.player_of(*self.who(row)), claim)

    def _solve(self, unsolved_cell: str, time: str, own_number: bool, *others: str) -> Claim:
        """Beside a Wordle score, the row's `puzzle` is the Wordle's number and not the crossword's."""
        puzzle_cell, date_cell, name_cell, clues_cell, completion = others
        name, unsolved, clues = self.name_of(name_cell), cells.count_of(unsolved_cell) or 0, cells.count_of(clues_cell)
        check_counts(unsolved, clues)
        if own_number:
            number, day = self.puzzles.edition(puzzle_cell)
        else:
            number, day = None, self.puzzles.day(self.layout.game, puzzle_cell, date_cell, True)
        number = name.number if number is None else checked_number(number)
        day = name.day or day or (None if is_empty(date_cell) else self.puzzles.date_in(date_cell))
        if not (number or day):
            raise InputError("the date is missing.")
        if day and day > self.today + timedelta(days=2):
            raise InputError(f"{written(day)} is in the future.")
        seconds = None if is_empty(time) else cells.seconds_of(self._time(time, self.time_unit))
        if seconds is None and not is_empty(time):
            raise InputError(f"the time {quoted(time)} is not one such as 12:30 or 750.")
        claim = Claim(CROSSWORD.key, day, number, unsolved, series=name.series, repeat=0 if number else None)
        return replace(claim, clues=clues, seconds=seconds or None, completion=bool(cells.flag_of(completion)))
