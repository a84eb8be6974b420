"""Which puzzle of a game belongs to which day, and when that day turns."""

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

    @property
    def numbered(self) -> bool:
        return self.first_number is not None

    def number_on(self, day: date) -> int | None:
        return None if self.first_number is None else self.first_number + (day - self.first_day).days

    def day_of(self, number: int) -> date:
        return self.first_day + timedelta(days=number - (self.first_number or 0))

    def day_at(self, moment: datetime, zone: tzinfo) -> date:
        """The day of the puzzle that someone in `zone` is playing."""
        local = moment.astimezone(ZoneInfo(self.zone) if self.zone else zone)
        return (local - timedelta(hours=self.turn_hour)).date()

    def newest_live(self, moment: datetime) -> date:
        """The day of the newest puzzle that has begun anywhere."""
        return self.day_at(moment if self.zone else moment + _FIRST_ZONE, UTC)

    def oldest_live(self, moment: datetime) -> date:
        """The day of the oldest puzzle still being played somewhere."""
        return self.day_at(moment if self.zone else moment + _LAST_ZONE, UTC)
