"""Which puzzle a row is about, from its `puzzle` and `date` cells."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from analytics.errors import InputError
from bot.core.claims import LATE_DAYS
from bot.core.dates import date_reader, readings, written
from bot.core.numbers import puzzle_number
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.sheets import cells
from bot.sheets.cells import is_empty
from bot.sheets.tables import quoted

_SERIALS = range(30_001, 70_000)


class Puzzles:
    def __init__(self, dates: Iterable[str], today: date) -> None:
        """`dates` has the table's cells that may be dates, which settle the order of day and month."""
        self.today, self.date_in, self.day = today, date_reader(dates), lru_cache(50_000)(self._day)

    def _day(self, game: Game, cell: str, date_cell: str, archive: bool) -> date:
        calendar = game.calendar
        number, day = self.edition(cell)
        if number is not None and number in _SERIALS and (calendar.numbered or is_empty(date_cell)):
            number, day = None, self.date_in(cell)  # a date shown as its serial number
        if number is not None and calendar.numbered:
            day = calendar.day_of(number)
        elif not day:
            if is_empty(date_cell):
                raise InputError(f"the {'puzzle or ' * calendar.numbered}date is missing.")
            day = self.date_in(date_cell)
        if day < calendar.first_day:
            advice = " For crosswords, head the counts `unsolved`." * (game is WORDLE)
            raise InputError(f"the first {game.name} was on {written(calendar.first_day)}.{advice}")
        if day > (latest := self.today + timedelta(days=1 if calendar.certain else 2)):
            newest = game.title(calendar.number_on(latest), latest)
            raise InputError(f"that puzzle is in the future: the newest is {newest}.")
        days = [] if archive else readings(date_cell)
        if days and not any(-1 <= (played - day).days <= LATE_DAYS for played in days):
            raise InputError(
                f"the date is not that of {game.title(calendar.number_on(day), day)}, which was on {written(day)}. "
                "Correct one, or put yes in an `archive` column for a game played late."
            )
        return day

    def edition(self, cell: str) -> tuple[int | None, date | None]:
        """A `puzzle` cell, which holds a number, a date or nothing."""
        if is_empty(cell):
            return None, None
        if (number := puzzle_number(cell)) is not None or (number := puzzle_number(cells.game_of(cell)[1])) is not None:
            return number, None
        if not readings(cell):
            raise InputError(f"the puzzle {quoted(cell)} is neither a number nor a date with its year.")
        return None, self.date_in(cell)
