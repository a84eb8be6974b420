import json
from datetime import date

import pytest

from analytics.errors import InputError
from bot.sheets import limits
from tests.files import ADA, NOW, read, results, scores, wordle, zipped

SHARE = "Wordle 1,816 2/6\n\n⬛🟨🟩⬛⬛\n🟩🟩🟩🟩🟩"
"""That of 9 June 2026."""
FOUND = [(ADA, wordle(1816, 2, hard=False, grid=".YG../GGGGG"))]
STAMPS = [
    "6/9/26, 7:29 PM - ",
    "6/9/26, 7:29\u202fPM - ",
    "09/06/2026, 19:29 - ",
    "09.06.26, 19:29 - ",
    "09-06-2026 19:29 - ",
    "2026-06-09, 7:29 p.m. - ",
    "9/6/26 7:29\u00a0p.\u00a0m. - ",
    "09/06/2026 à 19:29 - ",
    "09/06/2026 19h29 - ",
    "9.6.2026 klo 19.29 - ",
    "09.06.26, 7:29 abends - ",
    "26/06/09 19:29 - ",
    "2026. 6. 9. 오후 7:29 - ",
    "9/6/69 19:29 - ",
    "٩\u200f/٦\u200f/٢٠٢٦، ٧:٢٩ م - ",
    "[09.06.26, 19:29:11] ",
    "\u200e[6/9/26, 7:29:11\u202fPM] ",
    "[2026/6/9 下午7:29:11] ",
    "[09/06/2026 19:29:11] ~\u202f",
    "[19:29, 09/06/2026] ",
    "09/06/26 19:29:11: ",
]


@pytest.mark.parametrize("stamp", STAMPS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_whatsapp_in_each_locale(stamp, newline):
    lines = [f"{stamp}Messages are encrypted.", f"{stamp}Ada: {SHARE} <This message was edited>", f"{stamp}Ben: wow\n"]
    found = read("\n".join(lines).replace("\n", newline), "chat.txt", now=NOW.replace(year=2027))
    assert list(found) == FOUND and found.from_chat and not found.notes


def test_a_zip_holds_the_chat_beside_its_media():
    chat = f"[09.06.26, 19:29:11] Ada: {SHARE}\n"
    assert results(zipped({"photo.jpg": b"\xff\xd8", "list.txt": "milk\n" * 99, "_chat.txt": chat})) == FOUND
    with pytest.raises(InputError, match="unpacks to 6 MB"):
        read(zipped({"_chat.txt": chat + " " * 6_000_000}))
    with pytest.raises(InputError, match="2 chats"):
        read(zipped({"a.txt": chat, "b.txt": chat}))


def test_a_chat_follows_the_bots_rules_and_says_what_it_left_out():
    texts = [SHARE, "Wordle 1,816 4/6", "Wordle 1,900 3/6", "Guardian 30,010: 3 missed", "Guardian 30,010: 1 missed"]
    texts += ["Crossword: 2 unsolved", "Crossword: 2 unsolved", "Queens #770 | 0:47", "Wordle 1,000 5/6"]
    found = read("".join(f"6/9/26, 11:50 PM - Ada: {text}\n" for text in texts))
    assert [(claim.game, claim.score, claim.archive) for _, claim in found] == [
        ("wordle", 2, False),
        *[("crossword", unsolved, False) for unsolved in (1, 2, 2)],
        ("queens", 47, False),
        ("wordle", 5, True),
    ]
    notes = " ".join(found.notes)
    assert "message 2: its sender had already" in notes and "message 3: " in notes


def test_an_evening_share_of_a_game_whose_day_turns_in_london_is_not_too_early():
    assert scores("6/9/26, 9:00 PM - Ada: #waffle1601 3/5") == {"Ada": [3]}


def test_an_order_of_dates_that_nothing_settles_is_reported():
    found = read("02/03/26, 19:29 - Ada: Crossword: 2 unsolved")
    assert [claim.day for _, claim in found] == [date(2026, 3, 2)] and "day first" in found.notes[0]


def test_a_phone_number_is_never_kept_whole_and_two_stay_two_players():
    numbers = ["\u202a+44 7700 900123\u202c", "+1 (555) 010‑0123", "Cy 07700900456", "+44 7700 900123"]
    found = results("".join(f"6/13/26, 8:02 AM - {one}: Wordle {1817 + day} 3/6\n" for day, one in enumerate(numbers)))
    players = [player for player, _ in found]
    assert len(set(players)) == 3 and players[0] == players[3]
    assert all(sum(map(str.isdecimal, text)) == 4 for player in players for text in (player.key, player.name))


def telegram(*messages):
    usual = {"type": "message", "date": "2026-06-09T23:30:00", "from": "Ada", "from_id": "user1"}
    return json.dumps({"name": "Us", "type": "private_group", "messages": [usual | one for one in messages]}, indent=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_telegram(encoding):
    quoted = [{"type": "blockquote", "text": "Wordle 1,815 1/6"}, "nice"]
    data = telegram(
        {"type": "service", "text": "Wordle 1,814 1/6"},
        {"text": [{"type": "bold", "text": SHARE[:6]}, SHARE[6:]]},
        {"text": "Wordle 1,815 6/6", "forwarded_from": "Cy"},
        {"text": quoted},
        {"text": "Wordle 1,816 5/6", "from_id": "user2"},
        {"text": "Crossword: 2 unsolved", "from": None, "from_id": "user3", "date_unixtime": "1781073000"},
    ).encode(encoding)
    assert scores(data) == {"Ada": [2], "Ada (2)": [5], "Deleted account": [2]}
    assert results(data)[-1][1].day == date(2026, 6, 9) and "message 2: forwarded" in read(data).notes[-1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (telegram({"text": SHARE})[:-9], "cut short"),
        (telegram({"text": [7]}), "not as Telegram"),
        ('{"about": "", "chats": {"list": [{"messages": []}]}}', "for one chat"),
        ("6/9/26, 8:04 AM - Ada: lucky", "1 message, and I found no result"),
        ("6/9/26, 8:04 AM - Ada: lucky\n" * 4, "more than 3 messages"),
    ],
)
def test_a_chat_that_cannot_be_used_says_why(data, cause, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGES", 3)
    with pytest.raises(InputError, match=cause):
        read(data)


def test_a_sheet_of_times_and_dashes_is_no_chat():
    text = "date\tAda\tBen\tCy\n2026-03-13\t0:48\t-\t1:02\n2026-03-14\t0:50\t-\t1:03\n"
    assert scores(text, game="mini") == {"Ada": [48, 50], "Cy": [62, 63]}


def test_a_share_that_takes_its_puzzle_from_a_day_before_the_game_began_is_left_out():
    scoredle = "Scoredle 2/6\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"
    found = read(f"26/10/2009, 19:29 - Ada: {scoredle}\n09/06/2026, 19:29 - Ada: {SHARE}")
    assert list(found) == FOUND and "message 1: " in found.notes[-1]


def test_messages_copied_into_one_are_not_its_senders():
    found = read(f"09/06/2026, 19:29 - Ada: {SHARE}\n[08/06, 10:00] Ben: Wordle 1,815 5/6\n", "chat.txt")
    assert list(found) == FOUND and "forwarded" in found.notes[0]
