"""Which puzzle of a game belongs to which day, and when that day turns."""

from calendar import SATURDAY
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

_FIRST_ZONE = timedelta(hours=14)
_LAST_ZONE = timedelta(hours=-12)


@dataclass(frozen=True, slots=True)
class Calendar:
    first_day: date
    first_number: int | None = 1
    """The number of that day's puzzle. None for a game whose puzzles go by their date."""
    zone: str | None = None
    """Where the day turns for everyone at once. None for each player's own midnight."""
    turn_hour: int = 0
    """Hours after that zone's midnight. Negative where a puzzle comes out the evening before its date."""
    sunday_turn_hour: int | None = None
    """Where Sunday's puzzle comes out at another hour."""
    skipped: tuple[date, int] = (date.max, 0)
    """The day on which the numbering jumped, and how many numbers it left out."""
    certain: bool = True
    """False where the turn or the numbering is only reported, or a player's setting changes it."""

    @property
    def numbered(self) -> bool:
        return self.first_number is not None

    def number_on(self, day: date) -> int | None:
        jump, gap = self.skipped
        return (
            None if self.first_number is None else self.first_number + (day - self.first_day).days + gap * (day >= jump)
        )

    def day_of(self, number: int) -> date:
        """The last day there is for a number too large to have one."""
        jump, gap = self.skipped
        ordinal = self.first_day.toordinal() + number - (self.first_number or 0)
        return date.fromordinal(min(ordinal - gap * (ordinal - gap >= jump.toordinal()), date.max.toordinal()))

    def day_at(self, moment: datetime, zone: tzinfo) -> date:
        """The day of the puzzle that someone in `zone` is playing."""
        local = moment.astimezone(ZoneInfo(self.zone) if self.zone else zone)
        hour = self.sunday_turn_hour if self.sunday_turn_hour and local.weekday() == SATURDAY else self.turn_hour
        return (local - timedelta(hours=hour)).date()

    def newest_live(self, moment: datetime) -> date:
        """The day of the newest puzzle that has begun anywhere."""
        return self.day_at(moment if self.zone else moment + _FIRST_ZONE, UTC)

    def oldest_live(self, moment: datetime) -> date:
        """The day of the oldest puzzle still being played somewhere."""
        return self.day_at(moment if self.zone else moment + _LAST_ZONE, UTC)

    def newest_possible(self, moment: datetime) -> date:
        """A result for a later day is refused. An uncertain calendar is given the benefit of the doubt."""
        if self.certain:
            return self.newest_live(moment)
        return (moment.astimezone(UTC) + _FIRST_ZONE).date() + timedelta(days=1)
