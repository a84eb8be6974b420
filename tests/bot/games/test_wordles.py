import subprocess
import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.errors import InputError
from bot.core.claims import Reading
from bot.games.shares import BAD_GRID
from bot.games.wordle.shares import BAD_SCORE, BAD_WORDS, write_share
from bot.games.wordle.words import colours, fit, read_guesses
from bot.reading.messages import read_message
from tests.bot.games.strategies import wordle, wordle_claims

MORNING = datetime(2026, 6, 28, 9, tzinfo=UTC)  # puzzle 1,835
GRID = "⬛🟨⬛⬛⬛\n⬛🟩🟨⬛⬛\n🟩🟩🟩🟩🟩"
ROWS = ".Y.../.GY../GGGGG"
HEADER = "Wordle 1,835 3/6"
SHARE = f"{HEADER}\n\n{GRID}"
NOT_LIVE = "That Wordle had not begun anywhere yet, so I did not record it. Please check its number."
WORDS = ("MEDIC", "ALERT", "FLUKE")


def read(text, at=MORNING, zone=UTC):
    return read_message(text, at, zone, {})


def only(claim):
    return Reading((claim,))


def shortcodes(text, black, yellow, green):
    return text.replace("⬛", black).replace("🟨", yellow).replace("🟩", green)


@pytest.mark.parametrize(
    "number",
    ["1835", "1,835", "1.835", "1'835", "1’835", "1 835", "1\xa0835", "1\u202f835", "#1835", "#1,835", "١٬٨٣٥", "१,८३५",
     "１８３５", "1,835 🎉", "1,835 :tada:", "No. 1835", "\u200f1,835\u200f", "1,835:"],
)  # fmt: skip
def test_numbers_in_every_locale(number):
    assert read(f"Wordle {number} 3/6\n{GRID}") == only(wordle(1835, 3, False, ROWS))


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
        f"{HEADER}\ntook me 10 seconds\n\n{GRID}",
        f"Wordle 1,835\n\n3/6\n\n{GRID}",
        f"{SHARE}\n{GRID}",
        f"{SHARE} {GRID}".replace("\n", " "),
        f"{SHARE}\nWHEW!\nthose first tries",
        f"{SHARE}\nthree tries",
        f"{SHARE}\nslate brick",
        f"{HEADER}\n" + GRID.replace("\n", " ||three left||\n"),
        f"{HEADER}\n⬛🟨⬛⬛⬛ awful\n⬛🟩🟨⬛⬛ close\n🟩🟩🟩🟩🟩",
        f"{SHARE}\n\nWordleBot\nSkill 92/99\nLuck 41/99",
        f"{SHARE}\nhttps://www.nytimes.com/games/wordle/index.html",
        f"{SHARE}\n\nScoredle 3/6*\n14,855\n⬜🟨⬜⬜⬜ CRANE",
        f"{SHARE}\nConnections 3x3\n🟪🟪🟪🟪\n🟩🟩🟩🟩",
        f"{SHARE}\n🟪🟪🟪🟪\n🟩🟩🟩🟩",
        f"{SHARE}\n\n🟩🟩🟩🟩🟩 at last",
        f"> Wordle 1,835 2/6\n> ⬛⬛⬛⬛⬛\n> 🟩🟩🟩🟩🟩\n{SHARE}",
        f"{SHARE}\n>>> Wordle 1,834 2/6",
        f"{SHARE}\n{SHARE}",
    ],
)
def test_shares_as_they_are_pasted(text):
    assert read(text) == only(wordle(1835, 3, False, ROWS))


@pytest.mark.parametrize("form", ["{}*", "{}\\*", "**{}***", "**{}**\\*", "||{}*||", "* {}*", "*wow* {}*", "{}* *wow*"])
def test_hard_mode_is_told_from_bold_and_italics(form):
    assert read(f"{form.format(HEADER)}\n{GRID}") == only(wordle(1835, 3, True, ROWS))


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
    assert read(text) == only(wordle(1835, 3, False))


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
                "Wordle (ES) #30", "Wordle Türkçe 300", "Woordle 300", "mini nerdlegame 300",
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
    assert read("Wordle 1,836 3/6", MORNING.replace(hour=10)).claims


def test_lateness_is_judged_in_the_servers_zone():
    evening = MORNING.replace(hour=20)
    assert not read("Wordle 1,828 3/6", evening).claims[0].archive
    assert read("Wordle 1,827 3/6", evening).claims[0].archive
    assert read("Wordle 1,828 3/6", evening, ZoneInfo("Asia/Tokyo")).claims[0].archive


def test_several_days_and_one_refusal_in_a_message():
    text = f"Archive June 26, 2026\nWordle 1,833 3/6\n{GRID}\nWordle 1,834 5/6\n{GRID}\n\n{SHARE}"
    games = (wordle(1833, 3, False, ROWS, archive=True), wordle(1835, 3, False, ROWS))
    assert read(text) == Reading(games, problems=(BAD_GRID,))


@settings(derandomize=True, deadline=None)
@given(wordle_claims(st.integers(1828, 1835), st.booleans()))
def test_a_written_share_reads_back(claim):
    assert read(write_share(claim)) == only(claim)


def test_reading_messages_loads_no_heavy_library():
    code = "import sys, bot.reading.messages; print({'numpy', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "grid",
    [
        GRID[:-1],
        GRID[1:],
        GRID[:-6],
        GRID[1:] + "🟩",
        GRID[:5],
        GRID.replace("🟨", "", 1),
        GRID.replace("🟨", "\ufffd", 1),
        GRID.replace("\n", " ")[:-1],
    ],
)
def test_a_damaged_grid_keeps_its_score(grid):
    assert read(f"{HEADER}\n\n{grid}") == only(wordle(1835, 3))


@pytest.mark.parametrize("other", ["Wordle 1,835 2/6", SHARE.replace("🟨", "⬛")])
def test_two_peoples_shares_of_one_puzzle_are_refused(other):
    reading = read(f"[8:02] Cy:\n{other}\n[9:15] Ada: {SHARE}\nWordle 1,834 5/6")
    assert reading.claims == (wordle(1834, 5),)
    assert "two scores for Wordle 1,835" in reading.problems[0]


def beside(form, words=WORDS, joint="\n"):
    return joint.join(form.format(row=row, word=word) for row, word in zip(GRID.split(), words, strict=True))


def letter_tiles(form):
    names = {".": "grey", "Y": "yellow", "G": "green"}
    rows = zip(WORDS, ROWS.split("/"), strict=True)
    return "\n".join("".join(form.format(a.lower() + names[b]) for a, b in zip(*row, strict=True)) for row in rows)


@pytest.mark.parametrize(
    "body",
    [
        beside("{row} ||{word}||"),
        beside("{row}||{word}||").lower(),
        beside("{row} ||{word}||", joint=" "),
        beside("||{word}|| {row}"),
        beside("{row}\n||{word}||"),
        beside("{row} >!{word}!< (90)"),
        beside("{row} {word} 1,200"),
        beside("{row} 120 ||`{word}`||"),
        f"||{beside('{row} {word} (8)')}||",
        f"{GRID}\n\nMEDIC - my usual\nALERT\nFLUKE, and it was one",
        f"{GRID}\n||medic, alert, fluke||",
        f"{GRID}\nMy words: ||MEDIC|| > ||ALERT|| > ||FLUKE||",
        f"{GRID}\n\nScoredle 3/6\n\n14,855\n||{beside('{row} {word} (8)')}||",
        f"6/28/2026\nThe word is fluke\n{letter_tiles(':{}:')}",
        f"June 28, 2026\n||The word is **fluke**\n{letter_tiles('<:{}:1234567890>')}||",
    ],
)
def test_the_words_in_a_paste(body):
    assert read(f"{HEADER}\n{body}") == only(wordle(1835, 3, False, ROWS, guesses="medic alert fluke"))


def test_the_winning_word_may_be_left_out():
    assert read(f"{SHARE}\n||medic alert||").claims[0].guesses == "medic alert"


@pytest.mark.parametrize("words", [("CRANE",) * 3, ("ALERT", "MEDIC", "FLUKE")])
def test_words_that_do_not_fit_lose_only_the_words(words):
    assert read(f"{HEADER}\n{beside('{row} ||{word}||', words)}") == Reading(
        (wordle(1835, 3, False, ROWS),), (BAD_WORDS,)
    )


def test_scoredle_alone_is_the_days_game_and_is_read_back():
    claims = (wordle(1835, 3, True, ROWS),)
    assert read(f"Scoredle 3/6*\n\n14,855\n{beside('{row} 902')}") == Reading(claims, doubtful=claims)
    assert not read("Scoredle 3/6")


@pytest.mark.parametrize(
    ("guess", "answer", "row"), [("speed", "abide", "..Y.Y"), ("speed", "erase", "Y.YY."), ("geese", "those", "...GG")]
)
def test_repeated_letters_are_coloured_as_the_game_does(guess, answer, row):
    assert colours(guess, answer) == row


FEW_LETTERS = st.text("abcdef", min_size=5, max_size=5)


@settings(derandomize=True, deadline=None)
@given(st.lists(FEW_LETTERS, min_size=1, max_size=6), FEW_LETTERS)
def test_the_words_of_any_real_game_fit(words, answer):
    assert fit(words, [colours(word, answer) for word in words])


@pytest.mark.parametrize(
    ("text", "grid", "score"),
    [("medic", ROWS, 3), ("medic alert fluke fluke", ROWS, 3), ("medic alert fluk", ROWS, 3), ("", None, 3),
     ("medic alert flute", ROWS, 3), ("medic medic", ROWS, 3), ("fluke alert fluke", None, 3),
     ("medic " * 5, None, None), ("medic " * 6, "/".join([".Y..."] * 5 + ["....."]), None)],
)  # fmt: skip
def test_typed_words_are_refused_without_being_quoted(text, grid, score):
    with pytest.raises(InputError) as refusal:
        read_guesses(text, grid, score)
    assert not any(word in str(refusal.value) for word in text.split())


def test_typed_words_in_any_case_and_separator():
    assert read_guesses("||Medic, ALERT > fluke||", ROWS, 3) == "medic alert fluke"
