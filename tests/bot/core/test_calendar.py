from datetime import UTC, datetime

import pytest

from analytics.errors import InputError
from bot.core.clock import matching_times, read_time, read_zone, time_text
from bot.games.wordle.puzzles import CALENDAR, puzzle_on


@pytest.mark.parametrize(("hour", "live"), [(9, (619, 620)), (10, (619, 621)), (11, (619, 621)), (12, (620, 621))])
def test_which_puzzles_are_live_on_1_march_2023(hour, live):
    moment = datetime(2023, 3, 1, hour, tzinfo=UTC)
    assert (puzzle_on(CALENDAR.oldest_live(moment)), puzzle_on(CALENDAR.newest_live(moment))) == live


@pytest.mark.parametrize(
    ("text", "minute"), [("9", 540), ("09:05", 545), ("2130", 1290), ("9.30 P.M.", 1290), ("12am", 0), ("12pm", 720)]
)
def test_times_of_day(text, minute):
    assert read_time(text) == minute


@pytest.mark.parametrize("text", ["", "24:00", "13pm", "9:60", "noonish"])
def test_other_text_is_no_time(text):
    with pytest.raises(InputError):
        read_time(text)


def test_zones_by_name_or_city():
    assert [read_zone(text) for text in ("utc", " new york", "europe/LONDON")] == [
        "UTC",
        "America/New_York",
        "Europe/London",
    ]
    with pytest.raises(InputError):
        read_zone("Europe")


@pytest.mark.parametrize(
    ("typed", "times"),
    [("20:", "20:00 20:30"), ("20:3", "20:30"), ("8p", "20:00"), ("8", "08:00 08:30 20:00 20:30"), ("7:45", "07:45")],
)
def test_a_half_typed_time_is_completed(typed, times):
    assert list(map(time_text, matching_times(typed))) == times.split()


def test_a_city_with_two_names_for_one_zone_is_known():
    assert read_zone("istanbul").endswith("/Istanbul")
    with pytest.raises(InputError, match="Canada/Pacific or US/Pacific"):
        read_zone("Pacific")
