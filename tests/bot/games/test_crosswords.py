from dataclasses import replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from analytics.errors import InputError
from benchmarks.parser import PROSE
from bot.core.claims import Claim, Reading, series_key
from bot.games.crossword.counts import NOT_OUT, TOO_MANY, logged
from bot.games.crossword.lines import NO_COUNT
from bot.games.registry import CROSSWORD
from bot.reading.messages import read_message
from bot.reading.sifting import games_in

SENT = datetime(2026, 6, 28, 20, tzinfo=UTC)  # a Sunday
TODAY = SENT.date()
KNOWN = {"parishnews": "Parish News", "times2": "Times 2", "myweekly": "My Weekly"}


def read(text, zone=UTC):
    return read_message(text, SENT, zone, KNOWN)


def solve(series, unsolved, number=None, clues=None, day=None, seconds=None):
    repeat = 0 if number or day else None
    return Claim(
        "crossword", day or TODAY, number, unsolved, series=series, repeat=repeat, clues=clues, seconds=seconds
    )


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
        ("Yesterday's Guardian: 1 wrong", replace(solve("Guardian", 1), day=date(2026, 6, 27))),
        ("Friday's Times: 1 wrong", solve("Times", 1, day=date(2026, 6, 26))),
        ("Guardian 2026-06-20: 1 wrong", solve("Guardian", 1, day=date(2026, 6, 20))),
        ("Crossword of 3 March 2026: 1 wrong", solve("", 1, day=date(2026, 3, 3))),
        ("New York Times 6/27/2026: 1 wrong", solve("NYT", 1, day=date(2026, 6, 27))),
        ("USA Today: 1 wrong", solve("USA Today", 1)),
        ("gazette crossword 12: 2 unsolved", solve("Gazette", 2, 12)),
        ("parish-news 7: 2 wrong", solve("Parish News", 2, 7)),
        ("Times 2: 1 wrong", solve("Times 2", 1)),
        ("my weekly 40: 1 wrong", solve("My Weekly", 1, 40)),
        ("Guardian 7: 1 wrong\nGuardian 7: 2 wrong", solve("Guardian", 2, 7)),
        ("Guardian cryptic 29,412 by Paul: 3 missed", solve("Guardian cryptic", 3, 29412)),
        ("Guardian 29,412 (Paul): 3 missed", solve("Guardian", 3, 29412)),
        ("Guardian 29,412\n3 missed", solve("Guardian", 3, 29412)),
        ("NYT Monday: 0 errors", solve("NYT", 0, day=date(2026, 6, 22))),
        ("Saturday NYT: 4 wrong", solve("NYT", 4, day=date(2026, 6, 27))),
        ("Crossword 25 min, 2 wrong", solve("", 2, seconds=1500)),
        ("Guardian 29,412: 3 missed in 25:30", solve("Guardian", 3, 29412, seconds=1530)),
        ("Guardian 29,412: 3 missed, 1h 5m", solve("Guardian", 3, 29412, seconds=3900)),
        ("Guardian 29,412 | 3 missed | 25:30", solve("Guardian", 3, 29412, seconds=1530)),
        ("Guardian 29,412 (25:30): 3 missed", solve("Guardian", 3, 29412, seconds=1530)),
        ("Guardian 29,412: 3 missed (40 minutes)", solve("Guardian", 3, 29412, seconds=2400)),
        ("Guardian 29,412: 3 missed. Took me about an hour", solve("Guardian", 3, 29412, seconds=3600)),
        ("Guardian 29,412: finished in 40 mins with 2 wrong", solve("Guardian", 2, 29412, seconds=2400)),
        ("Times cryptic 27/30 in 45 min", solve("Times cryptic", 3, clues=30, seconds=2700)),
        ("I missed 3 in the Times cryptic in 20 mins", solve("Times cryptic", 3, seconds=1200)),
        ("Guardian 29,412: 3 missed, off to work at 8:30", solve("Guardian", 3, 29412)),
        ("Guardian 29,412: 3 missed ||14a was ORRERY||", solve("Guardian", 3, 29412)),
        ("Guardian 29,412: 3 missed||ORRERY|| ||ADIT||", solve("Guardian", 3, 29412)),
        ("Guardian 29,412: ||3 missed|| ||who knew ADIT?||", solve("Guardian", 3, 29412)),
        ("Guardian 29,412: ||3|| missed", solve("Guardian", 3, 29412)),
        ("Times cryptic 27/30 ||never heard of 5 down||", solve("Times cryptic", 3, clues=30)),
        ("Guardian 29,412: finished ||2 wrong||", solve("Guardian", 2, 29412)),
        ("Guardian 29,412: done, 2 wrong", solve("Guardian", 2, 29412)),
        ("Guardian 29,412 done\n2 wrong", solve("Guardian", 2, 29412)),
        ("Guardian 29,412 ✅ 2 wrong", solve("Guardian", 2, 29412)),
        ("Guardian 29,412: 2 wrong ✅", solve("Guardian", 2, 29412)),
        ("Guardian 29,412: solved all but 2", solve("Guardian", 2, 29412)),
        ("Guardian 29,412: 3", solve("Guardian", 3, 29412)),
        ("Guardian 29,412: 3 ||what was 14d?||", solve("Guardian", 3, 29412)),
        ("Guardian 29,412: zero", solve("Guardian", 0, 29412)),
        ("Guardian 29,412: 2 unsolved: 14a, 3d", solve("Guardian", 2, 29412)),
        ("Guardian 29,412: 2 unsolved 14a and 3d", solve("Guardian", 2, 29412)),
        ("Guardian 29,412: gave up with 4 left", solve("Guardian", 4, 29412)),
        ("Guardian 29,412 done in an hour and a half", solve("Guardian", 0, 29412, seconds=5400)),
        ("Guardian 29,412: finished in 25ish mins", solve("Guardian", 0, 29412, seconds=1500)),
        ("Quick Cryptic 3001: solved", solve("Quick Cryptic", 0, 3001)),
        ("Times QC 3001: 1 wrong", solve("Times QC", 1, 3001)),
        ("Guardian: solved", solve("Guardian", 0)),
        ("crossword done!", solve("", 0)),
        ("Mini: done", solve("Mini", 0)),
        ("finally finished the Times cryptic", solve("Times cryptic", 0)),
        ("finished today's crossword", solve("", 0)),
        ("I finished the crossword in 20 minutes!", solve("", 0, seconds=1200)),
        ("Guardian 30,010: completed in 40 mins", solve("Guardian", 0, 30010, seconds=2400)),
        ("Guardian 30,010: solved in 1.5 hours", solve("Guardian", 0, 30010, seconds=5400)),
        ("Finished the Times of 3 March 2026 in 40 mins", solve("Times", 0, day=date(2026, 3, 3), seconds=2400)),
        ("Solved Guardian 30,010 in 12:05", solve("Guardian", 0, 30010, seconds=725)),
    ],
)
def test_counts_as_solvers_type_them(text, claim):
    assert (read(text).claims, read(text).problems) == ((claim,), ())


@pytest.mark.parametrize(
    "form",
    ["{}: solved", "{}: finished!", "{}: clean", "{} done", "{} ✅", "{}: ✔️", "✅ {}", "{}: 0", "{} - 0", "{}:0",
     "{}\nsolved", "{}: all done 🎉", "{} - completed", "{}: a clean solve", "{}: 100%", "{}: all correct",
     "{}: solved ✅", "{} finally solved", "{}: solved at last, but it took ages", "{}: solved! Anyone else?",
     "{}: solved ||loved 14a||", "{}: ||solved||", "**{}**: **0**",
     "Finished {}", "just solved the {}!", "{}: done and dusted", "{}: got them all",
     "{}: solved without errors", "{}: finished in 40", "{}: nailed it", "{}: got it all", "{}: solved woohoo",
     "{}: solved without aids", "{}: finished on the train", "{} -> solved", "Morning all, {}: solved",
     "{}: solved, for once", "{}: solved, almost gave up", "{}: done, by the skin of my teeth"],
)  # fmt: skip
def test_a_clean_solve_in_every_form(form):
    assert read(form.format("Guardian 30,010")) == Reading((solve("Guardian", 0, 30010),))


@pytest.mark.parametrize(
    "form",
    ["{}: anyone solved it?", "{}: nearly finished", "{}: almost done", "{}: half done", "{}: not finished",
     "{} solved?",
     "{}: done?", "has anyone finished {}", "who solved {}?", "finished {}?", "nearly finished {}", "haven't done {}",
     "{}: done, except 14 down", "{}: finished (almost)", "{}: done. I give up", "{}: done for today", "{} is done",
     "{}: finished but 3 down was wrong", "Ben solved {}", "{}: solved by Ben", "{}: 3 across is lovely",
     "{}: 0 chance",
     "{}: done the top half", "{}: 5, what a clue", "{}: clean surfaces", "{}: solved 3 clues",
     "will get {} done", "{}: done, just 14d left", "{}: done, can't get the last three", "{}: done. I quit",
     "{}: finished, if only", "{} done, anyone?", "{}: done, or still going?"],
)  # fmt: skip
def test_questions_and_near_misses_stay_chat(form):
    assert not read(form.format("Guardian 30,010"))


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Guardian 29,412: 3 missed, tough one", False),
        ("Crossword: 2 unsolved", False),
        ("Times cryptic 27/30", False),
        ("Parish News 7: 2 wrong", False),
        ("gazette crossword 12: 2 unsolved", True),
        ("Guardian 29,412: 3 left", True),
        ("Guardian 29,412: 3", True),
        ("Guardian 12/20", True),
        ("crossword done", True),
        ("Guardian 29,412: perfect!", True),
        ("Guardian 29,412: solved with some help", True),
    ],
)
def test_only_what_could_be_misread_is_in_doubt(text, doubtful):
    reading = read(text)
    assert len(reading.claims) == 1
    assert reading.doubtful == (reading.claims if doubtful else ())


def test_two_counts_without_an_edition_are_both_kept():
    assert read("Crossword: 1 wrong\nCrossword: 2 wrong").claims == (solve("", 1), solve("", 2))
    assert read("Guardian: solved, Times ✅ Azed 2 wrong").claims == (
        solve("Guardian", 0),
        solve("Times", 0),
        solve("Azed", 2),
    )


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
        "finished the Guardian",
        "the mini done",
        "Perfect crossword today",
        "The Atlantic - 0",
        "FT: 2 - 1",
        "FT: 0",
        "good times, done",
        "three times, done",
        "Minute Cryptic Mini Crossword solved in 2:10",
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
        ("Guardian 3/4/2026: 1 wrong",
         "That date could be 3 Apr 2026 or 4 Mar 2026. Write it as 2026-04-03 or 2026-03-04."),
    ],
)  # fmt: skip
def test_refusals_give_their_reason(text, reason):
    assert read(text) == Reading(problems=(reason,))


@pytest.mark.parametrize("joint", ["\n", "; ", ", ", " and "])
def test_several_crosswords_in_a_message(joint):
    text = f"Guardian: 2 wrong{joint}Times 27/30\nWordle 1,835 3/6"
    assert read(text).claims[1:] == (solve("Guardian", 2), solve("Times", 3, clues=30))
    assert read(text).claims[0].game == "wordle"


def test_the_day_is_the_servers():
    assert read("Crossword: 2 unsolved", ZoneInfo("Asia/Tokyo")).claims[0].day == date(2026, 6, 29)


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
    assert CROSSWORD.title(29412, TODAY, "Guardian") == "Guardian 29,412"
    assert CROSSWORD.title(None, date(2027, 1, 3)) == "Crossword of 3 Jan 2027"


@pytest.mark.parametrize(
    "count",
    ["✅", ": 0", "= 0", "– 2", ": zero", "100%", "27/30", "27 of 30", "27 OUT OF 30", "all but two", "failed on 2",
     "two clues short", "2 not solved", "no errors", "unsolved: 2", "got the lot", "got them all", "full marks",
     "a full house", "everything right", "all correct", "smashed it", "did not finish", "DNF'd", ": __0__", "27 / 30"],
)  # fmt: skip
@pytest.mark.parametrize("name", ["Guardian 30,010", "Parish-News 1200"])
def test_the_quick_test_passes_every_kind_of_count(name, count):
    assert read(f"{name} {count}")


def test_prose_never_reaches_a_reader():
    assert not [text for text in PROSE if games_in(text, KNOWN | {"ft": "FT"})]


@pytest.mark.parametrize("name", ["Große Woche", "Кроссворд недели", "Mum’s Weekly", "Île", "QZ", "B2"])
def test_a_logged_series_is_found_in_any_script(name):
    assert read_message(f"{name}: 2 missed", SENT, UTC, {series_key(name): name}).claims == (solve(name, 2),)
