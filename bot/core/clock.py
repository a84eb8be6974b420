"""The time, times of day as people type them, and time zones."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from importlib.resources import files

from analytics.errors import InputError

Clock = Callable[[], datetime]
DAY = 86_400

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?([0-5]\d))?(?:([ap])\.?m\.?)?")


def system_clock() -> datetime:
    return datetime.now(UTC)


def read_time(text: str) -> int:
    """Minutes after midnight, from `21:30`, `9` or `9:30 pm`."""
    if match := _TIME.fullmatch("".join(text.lower().split())):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "p")) * 60 + minute
        if not half and hour < 24:
            return hour * 60 + minute
    raise InputError("That is not a time of day. Write it like 09:00, 21:30 or 9pm.")


def matching_times(text: str) -> list[int]:
    """The time that `text` is, then the half hours that it could be the start of."""
    wanted, found = "".join(text.lower().split()), []
    with suppress(InputError):
        found.append(read_time(text))
    for minute in range(0, 1440, 30 if wanted else 60):
        twelve = f"{(minute // 60 - 1) % 12 + 1}{':30' * bool(minute % 60)}{'am' if minute < 720 else 'pm'}"
        if any(form.startswith(wanted) for form in (time_text(minute), time_text(minute).removeprefix("0"), twelve)):
            found.append(minute)
    return list(dict.fromkeys(found))


def time_text(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def last_struck(now: datetime, zone: tzinfo, minute: int) -> date:
    """The latest day on which the local clock has reached `minute`, even by jumping past it."""
    local = now.astimezone(zone)
    return local.date() - timedelta(days=local.hour * 60 + local.minute < minute)


def _plain(zone: str) -> str:
    return " ".join(zone.casefold().replace("_", " ").split())


@cache
def _zones() -> dict[str, str]:
    return {
        _plain(name): name for name in sorted(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split())
    }


def matching_zones(text: str) -> list[str]:
    wanted = _plain(text)
    return [name for plain, name in _zones().items() if wanted in plain]


def read_zone(text: str) -> str:
    """A zone's IANA name, from that name or its city in any letter case."""
    wanted = _plain(text)
    cities = [name for plain, name in _zones().items() if plain.endswith(f"/{wanted}") and not plain.startswith("etc/")]
    # A city listed twice, such as Istanbul, has two names for the same rules.
    rules = {files("tzdata.zoneinfo").joinpath(name).read_bytes() for name in cities}
    if wanted in _zones() or len(rules) == 1:
        return _zones().get(wanted) or cities[0]
    if cities:
        raise InputError(f"That could be {' or '.join(cities)}. Pick one.")
    raise InputError("That is not a time zone I know. Type a city near you and pick one, such as Europe/London.")
