from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from analytics.errors import InputError
from bot.core.claims import CrosswordClaim, Reading
from bot.games.crossword.counts import NO_COUNT, NOT_OUT, TOO_MANY, logged, title
from bot.reading.messages import read_message

SENT = datetime(2026, 6, 28, 20, tzinfo=UTC)  # a Sunday
TODAY = SENT.date()
KNOWN = {"parishnews": "Parish News", "times2": "Times 2", "myweekly": "My Weekly"}


def read(text, zone=UTC):
    return read_message(text, SENT, zone, KNOWN)


def solve(series, unsolved, number=None, clues=None, day=TODAY):
    return CrosswordClaim(series, number, day, unsolved, clues)


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Crossword: 2 unsolved", solve("", 2)),
        ("Guardian 29,412: 3 missed", solve("Guardian", 3, 29412)),
        ("Times cryptic 27/30", solve("Times cryptic", 3, clues=30)),
        ("Hindu crossword 9564, all but 1", solve("Hindu", 1, 9564)),
        ("crossword 0 errors", solve("", 0)),
        ("Everyman 4,050 finished with two wrong", solve("Everyman", 2, 4050)),
        ("GUARDIAN #29412 - 3 MISSED", solve("Guardian", 3, 29412)),
        ("the guardian no. 29.412 3 missed", solve("Guardian", 3, 29412)),
        ("Guardian 29 412 3 missed", solve("Guardian", 3, 29412)),
        ("Guardian29412: 3 missed", solve("Guardian", 3, 29412)),
        ("**Guardian 29,412**: ||3 missed|| 😩", solve("Guardian", 3, 29412)),
        ("Guardian 29,412 (3 missed)", solve("Guardian", 3, 29412)),
        ("Times Jumbo 123 missed 3", solve("Times Jumbo", 3, 123)),
        ("Times Quick Cryptic 2900: 1 wrong, 2 blank", solve("Times Quick Cryptic", 3, 2900)),
        ("Sunday Times 5,100: no errors", solve("Sunday Times", 0, 5100)),
        ("Sunday Times 27 June: 1 wrong", solve("Sunday Times", 1, day=date(2026, 6, 27))),
        ("Guardian Prize: 2 clues unsolved out of 28", solve("Guardian Prize", 2, clues=28)),
        ("Guardian 2/28 unsolved", solve("Guardian", 2, clues=28)),
        ("Guardian: 26 out of 28", solve("Guardian", 2, clues=28)),
        ("Times cryptic 30/30!", solve("Times cryptic", 0, clues=30)),
        ("Mini 8/10 clues", solve("Mini", 2, clues=10)),
        ("Crossword unsolved: 4", solve("", 4)),
        ("crossword: DNF, 5 left", solve("", 5)),
        ("Azed 2,700 clean solve", solve("Azed", 0, 2700)),
        ("Today's crossword: 2 unsolved, tough one", solve("", 2)),
        ("Tough one today! Guardian 29,412: 3 missed", solve("Guardian", 3, 29412)),
        ("I finished the crossword with 2 wrong", solve("", 2)),
        ("just did the Guardian, only one wrong today", solve("Guardian", 1)),
        ("I missed 3 in the Times cryptic", solve("Times cryptic", 3)),
        ("got 2 wrong on the crossword today", solve("", 2)),
        ("Yesterday's Guardian: 1 wrong", solve("Guardian", 1, day=date(2026, 6, 27))),
        ("Friday's Times: 1 wrong", solve("Times", 1, day=date(2026, 6, 26))),
        ("Guardian 2026-06-20: 1 wrong", solve("Guardian", 1, day=date(2026, 6, 20))),
        ("Crossword of 3 March 2026: 1 wrong", solve("", 1, day=date(2026, 3, 3))),
        ("New York Times 6/27/2026: 1 wrong", solve("NYT", 1, day=date(2026, 6, 27))),
        ("USA Today: 1 wrong", solve("USA Today", 1)),
        ("gazette crossword 12: 2 unsolved", solve("Gazette", 2, 12)),
        ("parish-news 7: 2 wrong", solve("Parish News", 2, 7)),
        ("Times 2: 1 wrong", solve("Times 2", 1)),
        ("my weekly 40: 1 wrong", solve("My Weekly", 1, 40)),
        ("Crossword: 1 wrong\nCrossword: 2 wrong", solve("", 2)),
        ("Guardian cryptic 29,412 by Paul: 3 missed", solve("Guardian cryptic", 3, 29412)),
        ("Guardian 29,412 (Paul): 3 missed", solve("Guardian", 3, 29412)),
        ("Guardian 29,412\n3 missed", solve("Guardian", 3, 29412)),
        ("NYT Monday: 0 errors", solve("NYT", 0, day=date(2026, 6, 22))),
        ("Saturday NYT: 4 wrong", solve("NYT", 4, day=date(2026, 6, 27))),
        ("Crossword 25 min, 2 wrong", solve("", 2)),
    ],
)
def test_counts_as_solvers_type_them(text, claim):
    assert read(text) == Reading(crosswords=(claim,))


@pytest.mark.parametrize(
    "text",
    [
        "the crossword took 2 hours",
        "Times 3/10 would not recommend",
        "Times 3/10",
        "crossword 8/10, good fun",
        "crossword 95/100",
        "crossword 6/28",
        "crossword 24/7",
        "the crossword is 50/50",
        "Crossword 28/06/2026",
        "crossword: 2 unsolved?",
        "did you get 2 wrong in the crossword?",
        "how was the crossword, 2 wrong again?",
        "my dad finished the crossword with 2 wrong",
        "Ada did the Guardian with 2 wrong",
        "Ada's crossword: 2 wrong",
        "your crossword 2 wrong",
        "if the crossword has 2 errors I will write in",
        "the crossword had 2 errors",
        "2 errors in the Guardian today",
        "found 2 mistakes in the crossword",
        "3 times 2 wrong",
        "tried three times, 2 failed",
        "good times, no mistakes",
        "Times 2 missed calls",
        "Crossword: 2 left, any hints?",
        "crossword, 3 left. can anyone help with 5 down",
        "Crossword: none left, the shop sold out",
        "my mini 2 failed",
        "Atlantic: 3 missing",
        "NYT crossword 11/28, what a theme",
        "NYT 12/31",
        "the exam\n2 wrong",
        "I missed 2 crosswords this week",
        "crossword: 2 hours left",
        "crossword 14 across is wrong",
        "crossword, 10 minutes left",
        "crossword club: 3 left",
        "no crossword, one short",
        "the mini, no one left",
        "Daily Quordle 2 missed",
        "Gazette 12: 2 unsolved",
        "Connections 2 mistakes",
        "DNF",
        "Hamilton DNF",
        "finished the crossword",
        "> Crossword: 2 unsolved",
        "https://example.com/crossword/27/30",
    ],
)
def test_chat_gets_nothing(text):
    assert not read(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Crossword: DNF", NO_COUNT),
        ("Guardian 29,412 dnf :(", NO_COUNT),
        ("DNF on the Times cryptic", NO_COUNT),
        ("Guardian: 31 unsolved of 30", TOO_MANY),
        ("Guardian 2026-07-20: 1 wrong", NOT_OUT),
        ("I solved the 4/21/2030 New York Times Mini Crossword in 0:52!", NOT_OUT),
        ("Guardian 3/4/2026: 1 wrong",
         "That date could be 3 Apr 2026 or 4 Mar 2026. Write it as 2026-04-03 or 2026-03-04."),
    ],
)  # fmt: skip
def test_refusals_give_their_reason(text, reason):
    assert read(text) == Reading(problems=(reason,))


@pytest.mark.parametrize(
    ("text", "series", "day"),
    [
        ("I solved the 4/21/2024 New York Times Mini Crossword in 0:52!", "NYT Mini", date(2024, 4, 21)),
        ("I solved the Sunday 3/02/2024 New York Times Daily Crossword in 2:21:39!", "NYT", date(2024, 3, 2)),
        ("https://www.nytimes.com/badges/games/mini.html?d=2024-09-29&t=38&c=a_b", "NYT Mini", date(2024, 9, 29)),
        (
            "I solved the 9/29/2024 New York Times Mini Crossword in 0:38! "
            "<https://www.nytimes.com/badges/games/mini.html?t=38&d=2024-09-29>",
            "NYT Mini",
            date(2024, 9, 29),
        ),
    ],
)
def test_completion_shares(text, series, day):
    assert read(text) == Reading(crosswords=(CrosswordClaim(series, None, day, 0, completion=True),))


@pytest.mark.parametrize("joint", ["\n", "; ", ", ", " and "])
def test_several_crosswords_in_a_message(joint):
    text = f"Guardian: 2 wrong{joint}Times 27/30\nWordle 1,835 3/6"
    assert read(text).crosswords == (solve("Guardian", 2), solve("Times", 3, clues=30))
    assert len(read(text).wordles) == 1


def test_the_day_is_the_servers():
    assert read("Crossword: 2 unsolved", ZoneInfo("Asia/Tokyo")).crosswords[0].day == date(2026, 6, 29)


def test_a_logged_name_is_split_like_a_message():
    assert logged(3, " the guardian crossword 29,412", 30, TODAY, {}) == solve("Guardian", 3, 29412, 30)
    assert logged(0, None, None, TODAY, {}) == solve("", 0)
    assert logged(1, "Sunday 15x15", None, TODAY, {}) == solve("Sunday 15x15", 1)


@pytest.mark.parametrize(
    ("unsolved", "name", "clues"),
    [(-1, None, None), (1001, None, None), (5, None, 4), (0, None, 0), (1, "x" * 61, None), (1, "Times 0", None)],
)
def test_a_bad_log_is_refused(unsolved, name, clues):
    with pytest.raises(InputError):
        logged(unsolved, name, clues, TODAY, {})


def test_titles():
    assert title("Guardian", 29412, TODAY) == "Guardian 29,412"
    assert title("", None, date(2027, 1, 3)) == "Crossword of 3 Jan 2027"
