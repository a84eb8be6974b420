from datetime import date

import pytest

from analytics.errors import InputError
from bot.core.periods import ALWAYS, Period
from bot.core.seasons import Season, read_period

TODAY = date(2027, 1, 6)
CUP = Season("Winter Cup", Period(date(2026, 12, 20), date(2027, 1, 20)), "wordle")


@pytest.mark.parametrize(
    ("texts", "first", "last"),
    [
        (["week", "This week", "2027-W01"], "2027-01-04", "2027-01-10"),
        (["last-week", "last week", "2026-w53"], "2026-12-28", "2027-01-03"),
        (["month", "january", "2027-1"], "2027-01-01", "2027-01-31"),
        (["last-month", "Dec"], "2026-12-01", "2026-12-31"),
        (["2026-10", "October", "oct 2026", " 2026/10 "], "2026-10-01", "2026-10-31"),
        (["February 2024"], "2024-02-01", "2024-02-29"),
        (["year", "2027"], "2027-01-01", "2027-12-31"),
        (["2026", "last year"], "2026-01-01", "2026-12-31"),
        (["winter  CUP"], "2026-12-20", "2027-01-20"),
    ],
)
def test_periods_are_read_as_people_name_them_and_by_their_keys(texts, first, last):
    for text in texts:
        named = read_period(text, TODAY, [CUP])
        assert named.dates == Period(date.fromisoformat(first), date.fromisoformat(last))
        assert read_period(named.key, TODAY, [CUP]) == named
        assert read_period(named.lasting_key, date(2030, 5, 5), [CUP]).dates == named.dates


def test_all_time_has_no_ends():
    assert read_period("all", TODAY, []).dates == ALWAYS


@pytest.mark.parametrize(
    "text", ["", "soon", "2026-13", "2026-W60", "0000", "0001-01", "9999-12", "last", "Winter Cup"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="not a period"):
        read_period(text, TODAY, [])


def test_a_period_yet_to_come_is_refused():
    with pytest.raises(InputError, match="March 2027 has not begun"):
        read_period("2027-03", TODAY, [])
