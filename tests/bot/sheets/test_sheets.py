import csv
import io
import re
import zipfile
from collections import Counter
from dataclasses import replace
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from analytics.errors import InputError
from bot.core.claims import CrosswordClaim, Sheet, WordleClaim, series_key
from bot.core.players import Player, fold
from bot.sheets import gathering, limits, tables
from bot.sheets.sheets import read_sheet, write_sheet
from tests.bot.games.strategies import wordle_claims

TODAY = date(2026, 6, 28)
ME, ADA, BEN = Player.user(1, "Me"), Player.named("Ada"), Player.named("Ben")
ID = 123456789012345678
GAMES = [(ADA, WordleClaim(1000, 3)), (BEN, WordleClaim(1000, 7)), (ADA, WordleClaim(1001, 4))]
CLEAN = "player,puzzle,score\nAda,1000,3\nBen,1000,X\nAda,1001,4\n"


def read(data, filename="scores.csv"):
    return read_sheet(data.encode() if isinstance(data, str) else data, filename, TODAY, ME)


def workbook(**worksheets):
    book = Workbook()
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def rewritten(data, change):
    """The workbook with `change` applied to the XML of its worksheets."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets/" in name else old.read(name))
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "sep=;\n" + CLEAN.replace(",", ";").replace("100", "1,00"),
        "Our Wordle, 2024\nDate:,2024-03-20\n\n" + CLEAN.replace("\n", ",,\n,,\n"),
        '"Wordle" league\n' + CLEAN,
        CLEAN + CLEAN + "# checked, twice, by us\nAverage,,4.67\nBen,1001,\n",
        " Guesses ,Notes,NAME,Wordle #\n3/6,lucky,Ada,#1000\n7,,Ben,1.000\n4.0,,@Ada,1001.0\n",
        "#,player,date,score\n1,Ada,15/3/24,3\n2,Ben,15 March 2024,x/6\n3,Ada,2024-03-16 08:15,4-Jun\n",
        "date,Ada,Ben\n2024-03-15,3,X\n2024-03-16,4,-\n",
        "Wordle;Day;Ada;Ben;Average;Winner\n1000;Fri;3;X;5;Ada\n1001;Sat;4;;4;Ada\nTotal;;7;7\n",
    ],
)
def test_sheets_as_people_keep_them(text):
    assert read(text) == Sheet(GAMES)


def test_optional_columns():
    text = (
        f'player,name,puzzle,score,hard,grid,word\n{ID},Ada,5,2,yes,"⬜🟨⬜⬜⬜\n🟩🟩🟩🟩🟩",CRANE\n<@7>,,5,3/6*,,,\n'
    )
    games = [
        (Player.user(ID, "Ada"), WordleClaim(5, 2, True, ".Y.../GGGGG")),
        (Player.user(7), WordleClaim(5, 3, True)),
    ]
    assert read(text) == Sheet(games, words={5: "crane"})


def test_numbers_are_names_unless_they_are_as_long_as_ids():
    assert [who for who, _ in read(f"puzzle,1,{ID}\n5,3,4\n").wordles] == [Player.named("1"), Player.user(ID)]


def test_a_log_of_dates_and_counts_is_the_owners():
    sheet = read("Date;Missed\n02/03/2015;0\n02/03/2015;0\n24/03/2015;12\n25/03/2015;\n")
    first = CrosswordClaim("", None, date(2015, 3, 2), 0)
    solves = [first, replace(first, repeat=1), CrosswordClaim("", None, date(2015, 3, 24), 12)]
    assert sheet == Sheet(crosswords=[(ME, solve) for solve in solves])


def test_crosswords_with_a_column_a_player():
    assert read('crossword,Ada,Ben\n"Guardian 29,412",0,9\n').crosswords == [
        (ADA, CrosswordClaim("Guardian", 29412, None, 0)),
        (BEN, CrosswordClaim("Guardian", 29412, None, 9)),
    ]
    assert len(read("date,Ada,Ben\n2024-03-15,0,2\n", "Crosswords.csv").crosswords) == 2


def test_a_row_with_both_games_keeps_the_number_for_wordle():
    sheet = read("puzzle,score,unsolved\n1000,3,2\n")
    assert sheet == Sheet([(ME, WordleClaim(1000, 3))], [(ME, CrosswordClaim("", None, date(2024, 3, 15), 2))])


def test_every_worksheet_that_holds_results_is_read():
    data = workbook(
        About=[["Our league"]],
        March=[["Scores"], [], [None, "Date", "Ada", "Ben"], [None, datetime.fromisoformat("2024-03-15"), 3.0, "X"]],
        Later=[["player", "puzzle", "score"], ["Ada", 1001, date(2024, 4, 6)]],
        Standings=[["player", "average"], ["Ada", 3.5]],
    )
    assert read(data) == Sheet(GAMES)
    understated = rewritten(data, lambda xml: re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1"', xml))
    assert read(understated) == Sheet(GAMES)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN + "\nBen,1001,8\n", "Row 6: the score `8`"),
        (CLEAN + "Ada,1000,5\n", "Row 5: row 2 gives `Ada` another score for Wordle 1,000"),
        (CLEAN + "Ada,1837,5\n", "Row 5: that puzzle is in the future"),
        (CLEAN + "Ada,1,002,5\n", "Row 5: there are more cells"),
        (CLEAN + ",1002,5\n", "Row 5: the player is missing"),
        (CLEAN + "Ada,,5\n", "Row 5: the puzzle or date is missing"),
        (CLEAN + '"Ada,1002,5\nBen,1002,3\n', "Row 5 has a quotation mark"),
        (CLEAN + "1.23457E+17,1002,5\n", "Row 5: a spreadsheet has rounded the user id"),
        (CLEAN + "Ada,x,1\n" * 9, "Row 9: .* Later rows were not checked"),
        ("date,score\n01/02/2024,3\n03/02/2024,3\n", "Row 2: the date is ambiguous: 1 Feb 2024 or 2 Jan 2024"),
        ("date,score\n2015-01-01,3\n", "Row 2: the first Wordle"),
        ("date,unsolved\n2030-01-01,3\n", "Row 2: 1 Jan 2030 is in the future"),
        ("puzzle,date,score\n1,2024-01-01,3\n", "Row 2: the date is not that of Wordle 1"),
        ("puzzle,score,grid\n1,3,GGGGG\n", "Row 2: the grid does not agree"),
        ("player,puzzle,score,word\nA,1,3,crane\nB,1,3,moose\n", "Row 3: row 2 gives another word"),
        ("crossword,unsolved\nTimes 5,3\ntimes 5,4\n", "Row 3: row 2 gives `Me` another count"),
        ("date,unsolved,clues\n2024-01-01,9,8\n", "Row 2: a crossword cannot have more"),
        ("date,Ada\n2024-01-01,0\n", "Row 2: under `Ada`, the score `0`"),
        ("puzzle,score,Score\n1,2,3\n", "Two columns"),
        ("player,date,points\nAda,2024-01-01,3\n", "no header"),
        ("", "no header"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (b"PK\x03\x04 and no more", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
    ],
)
def test_faults_name_their_row_and_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_an_id_in_a_number_cell_is_refused_with_its_worksheet():
    with pytest.raises(InputError, match="Row 2 of worksheet `May`: a spreadsheet has rounded"):
        read(workbook(May=[["player", "puzzle", "score"], [ID, 5, 3]]))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 4_000_000, "unpacks to 8 MB"),
        (lambda xml: re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1:XFD1048576"', xml), "used range"),
        (lambda xml: xml.replace(b'<row r="2"', b'<row r="2000000000"'), "rows"),
        (lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa">]>' + xml, "not a readable"),
    ],
)
def test_small_workbooks_that_claim_to_be_huge(change, cause, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 1000)
    with pytest.raises(InputError, match=cause):
        read(rewritten(workbook(May=[["puzzle", "score"], [5, 3]]), change))


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (limits, "MAX_BYTES", "larger than"),
        (tables, "MAX_ROWS", "1 rows"),
        (tables, "MAX_CELLS", "1 cells"),
        (gathering, "MAX_RESULTS", "1 results"),
        (gathering, "MAX_PLAYERS", "1 players"),
    ],
)
def test_limits(module, limit, cause, monkeypatch):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=cause):
        read(CLEAN)


def test_an_empty_export_imports_as_empty():
    assert read(write_sheet(Sheet())) == Sheet()


TRICKY = [
    "=1+1",
    "'=1",
    "+a",
    "-",
    "@ada",
    "007",
    str(ID),
    "1.2E+17",
    "<@5>",
    "'Arry",
    "Total",
    'a,"b";c',
    "NA",
    "Times 2",
]
TEXT = (st.sampled_from(TRICKY) | st.text(min_size=1, max_size=12)).map(str.strip).filter(fold)
PLAYERS = st.builds(Player.named, TEXT) | st.builds(Player.user, st.integers(1, 2**63 - 1), TEXT | st.just(""))
DAYS = st.sampled_from([date(2012, 3, 4), TODAY])


@st.composite
def sheets(draw):
    players = st.sampled_from(draw(st.lists(PLAYERS, min_size=1, max_size=3, unique_by=lambda who: who.key)))
    series = st.sampled_from(["", *draw(st.lists(TEXT.filter(series_key), max_size=2, unique_by=series_key))])
    games = st.tuples(players, wordle_claims(st.integers(0, 1835), st.none() | st.booleans()))
    sheet = Sheet(draw(st.lists(games, max_size=4, unique_by=lambda row: (row[0], row[1].puzzle))))
    sheet.words.update({game.puzzle: "crane" for _, game in sheet.wordles[:1]})
    repeats = Counter()
    for number in draw(st.lists(st.sampled_from([None, None, 1, 45000, 20240101]), max_size=5)):
        key = who, name, edition = draw(players), draw(series), number or draw(DAYS)
        if not (number and repeats[key]):
            day, clues = draw(DAYS | st.none()) if number else edition, draw(st.sampled_from([None, 30]))
            solve = CrosswordClaim(
                name, number, day, draw(st.integers(0, 30)), clues, draw(st.booleans()), repeats[key]
            )
            sheet.crosswords.append((who, solve))
        repeats[key] += 1
    return sheet


@settings(derandomize=True, deadline=None, max_examples=200)
@given(sheets())
def test_an_export_reads_back_without_loss_and_holds_no_formula(sheet):
    text = write_sheet(sheet)
    back = read(text)
    assert (back.wordles, set(back.crosswords), back.words) == (sheet.wordles, set(sheet.crosswords), sheet.words)
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@", "\t", "\r")) for cell in cells)


@pytest.mark.parametrize(
    "text",
    [
        "Puzzle,Friend,Score\n1000,Ada,3\n1000,Ben,X\n1001,Ada,4",
        "Wordle,Discord name,Guesses,Failed\n1000,Ada,3,0\n1000,Ben,X,1\n1001,Ada,4,0",
        "Timestamp,Player,Wordle,Score\n2024-03-16T03:10Z,Ada,1000,3\n2024-03-15,Ben,1000,X\n2024-03-16,Ada,1001,4",
        "No,Date,Ada,Ben,Streak,Best score\n1,2024-03-15,3,X,1,3\n2,2024-03-16,4,,2,4",
    ],
)
def test_headings_in_peoples_own_words(text):
    assert read(text) == Sheet(GAMES)


@pytest.mark.parametrize("heading", ["Clues left", "Number unsolved", "No. of errors"])
def test_a_count_of_clues_is_not_taken_for_a_player(heading):
    sheet = read(f"Date,{heading}\n2024-03-15,3")
    assert not sheet.wordles and [claim.unsolved for _, claim in sheet.crosswords] == [3]


def test_days_counted_from_one_are_not_taken_for_the_first_wordles():
    with pytest.raises(InputError, match="counts from 1"):
        read("Day,Ada,Ben\n1,3,4\n2,5,4")
