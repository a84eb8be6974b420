import subprocess
import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.claims import Reading, WordleClaim
from bot.games.wordle.shares import BAD_GRID, BAD_SCORE, NOT_LIVE, write_share
from bot.reading.messages import read_message
from tests.bot.games.strategies import wordle_claims

MORNING = datetime(2026, 6, 28, 9, tzinfo=UTC)  # puzzle 1,835
GRID = "⬛🟨⬛⬛⬛\n⬛🟩🟨⬛⬛\n🟩🟩🟩🟩🟩"
ROWS = ".Y.../.GY../GGGGG"
HEADER = "Wordle 1,835 3/6"
SHARE = f"{HEADER}\n\n{GRID}"


def read(text, at=MORNING, zone=UTC):
    return read_message(text, at, zone, {})


def only(claim):
    return Reading(wordles=(claim,))


def shortcodes(text, black, yellow, green):
    return text.replace("⬛", black).replace("🟨", yellow).replace("🟩", green)


@pytest.mark.parametrize(
    "number",
    ["1835", "1,835", "1.835", "1'835", "1’835", "1 835", "1\xa0835", "1\u202f835", "#1835", "#1,835", "١٬٨٣٥", "१,८३५",
     "１８３５", "1,835 🎉", "1,835 :tada:", "No. 1835", "\u200f1,835\u200f", "1,835:"],
)  # fmt: skip
def test_numbers_in_every_locale(number):
    assert read(f"Wordle {number} 3/6\n{GRID}") == only(WordleClaim(1835, 3, False, ROWS))


@pytest.mark.parametrize(
    "text",
    [
        SHARE.replace("⬛", "⬜"),
        SHARE.replace("⬛", "⬛\ufe0f"),
        SHARE.replace("🟨", "🟦").replace("🟩", "🟧"),
        shortcodes(SHARE, ":black_large_square:", ":yellow_square:", ":green_square:"),
        shortcodes(SHARE, ":white_large_square: ", ":large_yellow_square: ", ":large_green_square: "),
        SHARE.replace("\n", "\r\n"),
        SHARE.replace("\n", "\n\n"),
        SHARE.replace("\n", "\u200b\n\u200b"),
        SHARE.replace("\n", "\n    "),
        SHARE.replace("\n", " "),
        SHARE.replace("\n", ""),
        SHARE.lower(),
        f"Tough one!\n{SHARE}\nnearly had it in 2",
        f"phew, got it: {SHARE} yay",
        f"Phew {SHARE}",
        f"ugh{SHARE}",
        f"#{SHARE}",
        f"Luck 40/99{SHARE}",
        f"Archive is fun lol\n{SHARE}",
        f"{HEADER}\n" + "\n".join(f"{row}\n||crane||" for row in GRID.split()),
        f">:( {SHARE}",
        f"{HEADER} what a word\n{GRID}",
        f"{HEADER}\nwhat a word\n{GRID}",
        f"**{HEADER}**\n{GRID}",
        f"*{HEADER}*\n{GRID}",
        f"**Wordle** 1,835 **3/6**\n{GRID}",
        f"**{SHARE}**",
        f"||{SHARE}||",
        f"```\n{SHARE}\n```",
        f"## {SHARE}",
        f"{HEADER}\n" + "\n".join(f"||{row}||" for row in GRID.split()),
        f"{HEADER}\n" + "\n".join(f"{row} ||CRANE||" for row in GRID.split()),
        f"{SHARE}\n\nWordleBot\nSkill 92/99\nLuck 41/99",
        f"{SHARE}\nhttps://www.nytimes.com/games/wordle/index.html",
        f"{SHARE}\n\nScoredle 3/6*\n14,855\n⬜🟨⬜⬜⬜ CRANE",
        f"{SHARE}\nConnections\nPuzzle #900\n🟪🟪🟪🟪\n🟩🟩🟩🟩",
        f"{SHARE}\n🟪🟪🟪🟪\n🟩🟩🟩🟩",
        f"{SHARE}\n\n🟩🟩🟩🟩🟩 at last",
        f"> Wordle 1,835 2/6\n> ⬛⬛⬛⬛⬛\n> 🟩🟩🟩🟩🟩\n{SHARE}",
        f"{SHARE}\n>>> Wordle 1,834 2/6",
        f"{SHARE}\n{SHARE}",
    ],
)
def test_shares_as_they_are_pasted(text):
    assert read(text) == only(WordleClaim(1835, 3, False, ROWS))


@pytest.mark.parametrize("form", ["{}*", "{}\\*", "**{}***", "**{}**\\*", "||{}*||", "* {}*", "*wow* {}*", "{}* *wow*"])
def test_hard_mode_is_told_from_bold_and_italics(form):
    assert read(f"{form.format(HEADER)}\n{GRID}") == only(WordleClaim(1835, 3, True, ROWS))


@pytest.mark.parametrize(
    "text",
    [
        HEADER,
        f"morning\n{HEADER}\nforgot the grid",
        f"{HEADER} 😅",
        f"{HEADER} <:sweat_cat:1234>",
        f"{HEADER}\n\nWordle (ES) #30 3/6\n{GRID}",
        f"{HEADER}\nConnections\n🟪🟪🟪🟪\n🟩🟩🟩🟩",
    ],
)
def test_a_header_alone_on_its_line_counts_without_a_grid(text):
    assert read(text) == only(WordleClaim(1835, 3, False))


@pytest.mark.parametrize(
    "text",
    [
        "I got Wordle 200 X/6 today",
        f"{HEADER} was robbery",
        f"{HEADER}?",
        "imagine Wordle 9999 7/6",
        "wordle was hard today",
        "Wordle 1,835 3/60",
        "Wordle 1,835 3/6/2026",
        "\n".join(f"> {line}" for line in SHARE.split("\n")),
        f">>> look\n{SHARE}",
        f"> {SHARE}",
        f"{HEADER}\n⬛⬛⬛⬛⬛⬛\n⬛⬛⬛⬛⬛🟩\n🟩🟩🟩🟩🟩🟩",
        GRID,
        *(
            f"{name} 3/6\n{GRID}"
            for name in [
                "Wordle (ES) #30", "Wordle Türkçe 300", "#Worldle #300", "Woordle 300", "nerdlegame 300", "Scoredle",
                "Daily Quordle 300", "Star Wordle 300", "SWordle 300", "Wordle2 300", "Wordle.at 300", "Wordle 🇩🇪 300",
            ]
        ),
    ],
)  # fmt: skip
def test_chat_quotes_and_other_games_get_nothing(text):
    assert not read(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Wordle 1,835 4/6\n{GRID}", BAD_GRID),
        (f"Wordle 1,835 2/6\n{GRID}", BAD_GRID),
        (f"Wordle 1,835 X/6\n{GRID}", BAD_GRID),
        ("Wordle 1,835 X/6\n" + "⬛🟩🟩🟩🟩\n" * 5 + "🟩🟩🟩🟩🟩", BAD_GRID),
        ("Wordle 1,835 6/6\n" + "⬛🟩🟩🟩🟩\n" * 6, BAD_GRID),
        ("Wordle 1,835 2/6\n🟩🟩🟩🟩🟩\n🟩🟩🟩🟩🟩", BAD_GRID),
        (SHARE[:-1], BAD_GRID),
        ("Wordle 1,835 0/6", BAD_SCORE),
        ("Wordle 1,835 0/6\nonly joking", BAD_SCORE),
        (f"Wordle 1,835 7/6\n{GRID}", BAD_SCORE),
        ("Wordle 1,836 3/6", NOT_LIVE),
        ("Wordle 999,999,999 3/6", NOT_LIVE),
    ],
)
def test_refusals_give_their_reason(text, reason):
    assert read(text) == Reading(problems=(reason,))


def test_tomorrows_puzzle_counts_once_it_has_begun_somewhere():
    assert read("Wordle 1,836 3/6", MORNING.replace(hour=10)).wordles


def test_lateness_is_judged_in_the_servers_zone():
    evening = MORNING.replace(hour=20)
    assert not read("Wordle 1,828 3/6", evening).wordles[0].archive
    assert read("Wordle 1,827 3/6", evening).wordles[0].archive
    assert read("Wordle 1,828 3/6", evening, ZoneInfo("Asia/Tokyo")).wordles[0].archive


def test_several_days_and_one_refusal_in_a_message():
    text = f"Archive June 26, 2026\nWordle 1,833 3/6\n{GRID}\nWordle 1,834 5/6\n{GRID}\n\n{SHARE}"
    games = (WordleClaim(1833, 3, False, ROWS, archive=True), WordleClaim(1835, 3, False, ROWS))
    assert read(text) == Reading(games, problems=(BAD_GRID,))


@settings(derandomize=True, deadline=None)
@given(wordle_claims(st.integers(1828, 1835), st.booleans()))
def test_a_written_share_reads_back(claim):
    assert read(write_share(claim)) == only(claim)


def test_reading_messages_loads_no_heavy_library():
    code = "import sys, bot.shares.official, bot.shares.sheets; print({'numpy', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
