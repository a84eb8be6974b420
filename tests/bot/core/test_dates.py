from datetime import date

import pytest

from analytics.errors import InputError
from bot.core.dates import date_reader, read_date
from bot.games.registry import WORDLE

TODAY = date(2026, 6, 28)
SPELLINGS = [
    "2026-03-14", "2026/3/14", "20260314", "14/03/2026", "3/14/26", "14.3.2026", "14 March 2026", "March 14th, 2026",
    "Sat, 14-Mar-26", "2026-03-14T23:30:00-05:00", "3/14/2026 11:30 PM", "2026年3月14日", "the 14th of MARCH 2026",
]  # fmt: skip


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings(text):
    assert read_date(text, TODAY) == date_reader([text])(text) == date(2026, 3, 14)


@pytest.mark.parametrize(
    ("text", "day"),
    [(" Today", TODAY), ("yesterday", date(2026, 6, 27)), ("friday", date(2026, 6, 26)),
     ("25 Dec", date(2025, 12, 25))],
)  # fmt: skip
def test_days_relative_to_today(text, day):
    assert read_date(text, TODAY) == day


def test_an_ambiguous_date_says_how_to_write_it():
    with pytest.raises(InputError, match="2026-04-03 or 2026-03-04"):
        read_date("3/4/2026", TODAY)


@pytest.mark.parametrize(
    "text", ["1835", "1,835", "#1835", "Wordle 1.835", "today", "2026-06-28", "28 June", "20260628"]
)
def test_puzzles_by_number_or_date(text):
    assert WORDLE.read_puzzle(text, TODAY) == TODAY


@pytest.mark.parametrize("text", ["crane", "31/02/2026", "-5", "2020-01-01", "9" * 5000, "0001-01-01", "²"])
def test_errors_never_echo_the_text(text):
    with pytest.raises(InputError) as refusal:
        WORDLE.read_puzzle(text, TODAY)
    assert text not in str(refusal.value)


def test_a_column_settles_the_order():
    assert date_reader(["01/02/2024", "13/02/2024"])("01/02/2024") == date(2024, 2, 1)
    assert date_reader(["01/02/2024", "02/13/2024"])("01/02/2024") == date(2024, 1, 2)
    assert date_reader(["45292"])("45292") == date(2024, 1, 1)


@pytest.mark.parametrize(
    ("others", "cause"), [(["2024-02-13", "02/02/2024"], "no other date"), (["13/02/2024", "02/13/2024"], "mixes")]
)
def test_an_order_that_the_column_cannot_settle_is_refused(others, cause):
    with pytest.raises(InputError, match=cause):
        date_reader(["01/02/2024", *others])("01/02/2024")
