import re
import zipfile
from dataclasses import replace
from datetime import date, datetime, time

import pytest

from analytics.errors import InputError
from bot.core.players import Player
from bot.sheets import limits
from bot.sheets.workbooks import Workbook
from bot.transfers.uploads import BadRows
from tests.files import ADA, BEN, ME, read, results, rewritten, scores, solve, wordle, workbook, zipped

ID = 123456789012345678
GAMES = [(ADA, wordle(1000, 3)), (BEN, wordle(1000, None)), (ADA, wordle(1001, 4))]
CLEAN = "player,puzzle,score\nAda,1000,3\nBen,1000,X\nAda,1001,4\n"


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
    assert results(text) == GAMES


def test_optional_columns():
    text = (
        f'player,name,puzzle,score,hard,grid,word\n{ID},Ada,5,2,yes,"⬜🟨⬜⬜⬜\n🟩🟩🟩🟩🟩",CRANE\n<@7>,,5,3/6*,,,\n'
    )
    games = [
        (Player.user(ID, "Ada"), wordle(5, 2, hard=True, grid=".Y.../GGGGG")),
        (Player.user(7), wordle(5, 3, hard=True)),
    ]
    assert results(text) == games and read(text).words == {5: "crane"}


def test_numbers_are_names_unless_they_are_as_long_as_ids():
    assert [who for who, _ in read(f"puzzle,1,{ID}\n5,3,4\n")] == [Player.named("1"), Player.user(ID)]


def test_a_log_of_dates_and_counts_is_the_owners():
    sheet = results("Date;Missed\n02/03/2015;0\n02/03/2015;0\n24/03/2015;12\n25/03/2015;\n")
    first = solve("", None, date(2015, 3, 2), 0)
    solves = [first, replace(first, repeat=1), solve("", None, date(2015, 3, 24), 12)]
    assert sheet == [(ME, one) for one in solves]


def test_crosswords_with_a_column_a_player():
    assert results('crossword,Ada,Ben\n"Guardian 29,412",0,9\n') == [
        (ADA, solve("Guardian", 29412, None, 0)),
        (BEN, solve("Guardian", 29412, None, 9)),
    ]
    assert [claim.game for _, claim in read("date,Ada,Ben\n2024-03-15,0,2\n", "Crosswords.csv")] == ["crossword"] * 2


def test_a_row_with_both_games_keeps_the_number_for_wordle():
    sheet = results("puzzle,score,unsolved\n1000,3,2\n")
    assert sheet == [(ME, wordle(1000, 3)), (ME, solve("", None, date(2024, 3, 15), 2))]


def test_every_worksheet_that_holds_results_is_read():
    data = workbook(
        About=[["Our league"]],
        March=[["Scores"], [], [None, "Date", "Ada", "Ben"], [None, datetime.fromisoformat("2024-03-15"), 3.0, "X"]],
        Later=[["player", "puzzle", "score"], ["Ada", 1001, date(2024, 4, 6)]],
        Standings=[["player", "average"], ["Ada", 3.5]],
    )
    assert results(data) == GAMES
    understated = rewritten(data, lambda xml: re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1"', xml))
    assert results(understated) == GAMES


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
        (CLEAN + "Ada,x,1\n" * 9, "(?s)Row 5: .*Row 13: "),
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
        ("date,text\n2026-03-13,Wordle 1728 2/6\n9026-03-13,Times 5: 2 missed", "Row 3: 13 Mar 9026 is in the future"),
        ("date,mini\n" + "2026-03-13,0:48:00\n" * 4, "48 minutes, or 48 seconds"),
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
    monkeypatch.setattr(limits, "MAX_ROWS", 1000)
    with pytest.raises(InputError, match=cause):
        read(rewritten(workbook(May=[["puzzle", "score"], [5, 3]]), change))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_BYTES", "larger than"),
        ("MAX_ROWS", "1 rows"),
        ("MAX_CELLS", "1 cells"),
        ("MAX_RESULTS", "1 results"),
        ("MAX_PLAYERS", "1 players"),
    ],
)
def test_limits(limit, cause, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=cause):
        read(CLEAN)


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
    assert results(text) == GAMES


@pytest.mark.parametrize("heading", ["Clues left", "Number unsolved", "No. of errors"])
def test_a_count_of_clues_is_not_taken_for_a_player(heading):
    sheet = results(f"Date,{heading}\n2024-03-15,3")
    assert [(claim.game, claim.score) for _, claim in sheet] == [("crossword", 3)]


def test_days_counted_from_one_are_not_taken_for_the_first_wordles():
    with pytest.raises(InputError, match="counts from 1"):
        read("Day,Ada,Ben\n1,3,4\n2,5,4")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Íñigo", "Søren", "Zoë", "O’Neil", "Šárka", "ÉÈ"])
@pytest.mark.parametrize("before", [0, 25_000])
def test_a_name_survives_each_encoding_however_late_it_comes(encoding, name, before):
    text = f"player\tpuzzle\tscore\tnotes\r\nAda\t5\t3\t{'x' * before}\r\n" + f"Ada\t5\t3\t{'x' * before}\r\n" * 9
    assert scores(f"{text}{name}\t5\t4\r\n".encode(encoding)) == {"Ada": [3], name: [4]}


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        (
            "Date,Word,Ada,Ben\n2021-07-23,react,3,5\n2021-07-24,paper,4,4\n2021-07-25,unfed,5,X",
            {"Ada": [3, 4, 5], "Ben": [5, 4, None]},
            "",
        ),
        (
            "Wordle,Word,Ada\n34,react,3\n35,paper,4\n36,games,5\n37,score,2",
            {"Ada": [3, 4, 5, 2]},
            "`Ada` for a player",
        ),
        ("puzzle,archive,Ada,Ben\n1728,no,4,3\n1729,yes,3,5", {"Ada": [4, 3], "Ben": [3, 5]}, ""),
        ("Wordle,League\npuzzle,Ada,Ben\n1728,4,3", {"Ada": [4], "Ben": [3]}, "row 1: above the header"),
        (
            "date,Ada,Ben,Min,Max,Avg Guesses\n2026-03-13,3,5,3,5,4\n2026-03-14,6,2,2,6,4",
            {"Ada": [3, 6], "Ben": [5, 2]},
            "`Min`, `Max` and `Avg Guesses`",
        ),
        (
            "date,Ada,Ben,Max,Min\n2026-03-13,3,5,2,2\n2026-03-14,6,4,3,3",
            {"Ada": [3, 6], "Ben": [5, 4], "Max": [2, 3]},
            "not use the column `Min`",
        ),
        (
            "puzzle,Ada,Day,Best\n1728,3,4,5\n1729,4,2,6\n1730,5,5,3",
            {"Ada": [3, 4, 5], "Day": [4, 2, 5], "Best": [5, 6, 3]},
            "`Day` and `Best`",
        ),
        (
            "date,Day,Ada,Ben,Theme\n2026-03-13,1,3,4,spring\n2026-03-14,2,4,2,",
            {"Ada": [3, 4], "Ben": [4, 2]},
            "`Day` and `Theme`",
        ),
        ("date,winning_round\n2026-03-13,4", {"Me": [4]}, "`winning_round` for one person"),
        ("player,puzzle,unsolved\nAda,29412,2\nTotal,29412,2", {"Ada": [2]}, "row 3: totals"),
        ("| date | Ada | Ben |\n|---|---|---|\n| 2026-03-13 | 3 | 4 |", {"Ada": [3], "Ben": [4]}, ""),
        ("date,Ada,Ben\n2026-03-13,3,4\nGames played,1,1", {"Ada": [3], "Ben": [4]}, "row 3: totals"),
        ("Date,Ada,Ben,,Player,Average\n2026-03-13,3,4,,Ada,3", {"Ada": [3], "Ben": [4]}, "`Player` and `Average`"),
        ("Date,Ada,Ben\n2026-03-13,3,4,,Ada's mean,3", {"Ada": [3], "Ben": [4]}, "row 2: only the cells"),
        ("Date,Puzzle,Player,Score\n2026-03-13,Connections,Ada,0", {"Ada": [0]}, ""),
        ("date,result,guesses\n2026-03-13,Win,3\n2026-03-14,Loss,", {"Me": [3, None]}, ""),
        ("date,word,guess1,guess2,guess3\n2026-03-13,there,slate,there,", {"Me": [2]}, ""),
        ("Name,Paste it here\nAda,Wordle 1728 4/6\nBen,Queens #683 | 0:47", {"Ada": [4], "Ben": [47]}, ""),
        (
            "Author,Date,Content\nAda,2026-03-13,hi\nAda,2026-03-13,wow\nBen,2026-03-13,Wordle 1728 4/6",
            {"Ben": [4]},
            "rows 2 and 3",
        ),
        ("date,Ada,Ben\n2026-03-31,4,3\nApril,Ben,Ada\n2026-04-01,2,5", {"Ada": [4, 5], "Ben": [3, 2]}, ""),
        (",Ada,Ben\n2026-03-13,4,3", {"Ada": [4], "Ben": [3]}, "column A for the dates"),
        ("Date_Time,Name,Game,PuzzleNum,FinalScore\n2026-03-13 08:00:00,Ada,Wordle,1728,4", {"Ada": [4]}, ""),
        ("Game,Ada,Ben\n1728,4,3", {"Ada": [4], "Ben": [3]}, ""),
        ("date,guesses,won\n2026-03-13,6,no\n2026-03-14,6,yes", {"Me": [None, 6]}, ""),
        (
            "date,Ada,Ben\n2026-03-31,4,3\nApril\ndate,Cy,Ada\n2026-04-01,2,5",
            {"Ada": [4, 5], "Ben": [3], "Cy": [2]},
            "",
        ),
        ("player,date,score\nAda,2026-03-13,4\nBen,2026-03-13,\nAvg score,,4.5", {"Ada": [4]}, "row 4: totals"),
        ("Player,2026-03-13,2026-03-14,Total\nAda,4,3,7\nBen,,X,7", {"Ada": [4, 3], "Ben": [None]}, "`Total`"),
    ],
)
def test_columns_are_judged_by_their_cells_and_nothing_is_left_out_in_silence(text, expected, note):
    assert scores(text) == expected
    assert note in " ".join(read(text).notes)


def test_a_worksheet_is_read_or_named():
    data = workbook(
        July=[["Date", "Word", "Ada"], [date(2021, 7, 23), "react", 3], [date(2021, 7, 24), "paper", 4]],
        Later=[[None, "Ada"], [date(2026, 3, 13), 5]],
        Standings=[["player", "average"], ["Ada", 4]],
    )
    assert scores(data) == {"Ada": [3, 4, 5]}
    assert "Skipped worksheet `Standings`" in read(data).notes[-1]


def plays(data, name="scores.csv", **options):
    return [(claim.game, claim.score) for _, claim in read(data, name, **options)]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (
            "Date,Game,Score\n2026-03-13,Wordle,4\n2026-03-13,Connections,0\n2026-03-13,Mini,0:48\n2026-03-14,connections,4",
            {},
            [("wordle", 4), ("connections", 0), ("nyt-mini", 48), ("connections", None)],
        ),
        (
            'game,result\n"Connections #1,006",2\nTimeGuessr 1000,"36,204"\nCatfishing 600,4.5',
            {},
            [("connections", 2), ("timeguessr", 36204), ("catfishing", 4.5)],
        ),
        (
            "Date,Player,Wordle,Strands,Mini time\n2026-03-13,Ada,4,0,1m 7s",
            {},
            [("wordle", 4), ("strands", 0), ("nyt-mini", 67)],
        ),
        (
            "Date,Time\n2026-03-13,0:04:22\n2026-03-14,0:18:07",
            {"game": "nyt-crossword"},
            [("nyt-crossword", 262), ("nyt-crossword", 1087)],
        ),
        (
            "Date,Minutes\n2026-03-13,12\n2026-03-14,7.5",
            {"game": "nyt-crossword"},
            [("nyt-crossword", 720), ("nyt-crossword", 450)],
        ),
        (
            "date,Ada,Ben\n2026-03-13,0:48:00,1:07:00\n2026-03-14,0:31:00,3:52:00",
            {"game": "mini"},
            [("nyt-mini", s) for s in (48, 67, 31, 232)],
        ),
        ("date,mistakes\n2026-03-13,2", {"game": "Connections"}, [("connections", 2)]),
        ("date,score\n2026-03-13,2", {"name": "Connections scores 2026.csv"}, [("connections", 2)]),
        ("date,score\n2026-03-13,2", {"name": "Mini league.csv"}, [("wordle", 2)]),
        ("date,time,score\n2026-03-13,08:15,2", {}, [("wordle", 2)]),
        (
            "print_date,percent_filled,solved,seconds_spent_solving\n2026-03-13,100,True,610\n2026-03-14,84,False,1900",
            {},
            [("nyt-crossword", 610)],
        ),
        (
            "date,puzzle_id,weekday,solve_time_secs,opened_unix,cheated\n2026-03-13,21500,Fri,610,1773400000,false\n2026-03-14,21501,Sat,,,",
            {"game": "nyt-crossword"},
            [("nyt-crossword", 610)],
        ),
    ],
)
def test_every_game_is_read_by_its_description(text, options, expected):
    assert plays(text, **options) == expected


def test_a_worksheets_name_gives_its_game_and_a_time_is_read_as_shown():
    data = workbook(Mini=[["date", "Ada"], [date(2026, 3, 13), time(0, 1, 7)]], Wordle=[["puzzle", "Ada"], [5, 3]])
    assert plays(data) == [("nyt-mini", 67), ("wordle", 3)]


def test_what_is_not_a_result_is_named():
    assert read("date,game,score\n2026-03-13,Spelling Bee,4\n2026-03-13,Wordle,4").notes == [
        "Skipped row 2: `Spelling Bee` is not a game I track."
    ]
    assert "row 2: not finished" in read("date,solved,time\n2026-03-13,no,5:00", game="mini").notes[0]


@pytest.mark.parametrize("text", ["Date,Time\n2026-03-13,0:04:22", "date,Ada,Ben\n2026-03-13,0:48,1:07"])
def test_times_without_a_game_ask_for_it(text):
    with pytest.raises(InputError, match=r"which game.*--game"):
        read(text)


def test_a_bad_time_is_named_however_many_there_are():
    with pytest.raises(BadRows, match="Row 3: the score `soon` is not a time"):
        read("date,time\n2026-03-02,4:22\n2026-03-03,soon\n", game="nyt-crossword")


def test_a_crosswords_time_is_kept():
    assert results("date,unsolved,time\n2026-03-13,1,12:30") == [
        (ME, solve("", None, date(2026, 3, 13), 1, seconds=750))
    ]


@pytest.mark.parametrize(
    ("cells", "score", "grid"),
    [
        ("crane,,slate crane", 2, "..G.G/GGGGG"),
        (",,SLATE CRANE", 2, "..G.G/GGGGG"),
        ("crane,2,slate", 2, "..G.G/GGGGG"),
        (",2,slate", 2, None),
        ("crane,," + "moist " * 6, None, "/".join(["....."] * 6)),
    ],
)
def test_words_give_the_score_and_the_grid(cells, score, grid):
    [(_, claim)] = read(f"puzzle,word,score,guesses\n5,{cells}")
    assert (claim.score, claim.grid, claim.guesses) == (score, grid, cells.split(",")[2].lower().strip())


@pytest.mark.parametrize(
    "cells", ["crane,,slate moist", "crane,4,slate crane", ",," + "moist " * 6, "crane,,slate cran"]
)
def test_words_that_do_not_fit_are_refused_and_never_quoted(cells):
    with pytest.raises(BadRows) as refusal:
        read(f"puzzle,word,score,guesses\n5,{cells}")
    assert not re.search("cran|slate|moist", str(refusal.value))


def test_several_games_of_one_puzzle_can_be_read_row_by_row():
    text = "puzzle,word,guesses\n5,crane,crane\n5,crane,slate crane"
    assert [claim.score for _, claim in read(text, every_row=True)] == [1, 2]


def test_every_bad_row_is_listed_and_the_rest_can_be_had():
    text = "puzzle,Ada,Ben\n1,3,9\n2,4,4\n2,5,4\n" + "".join(f"{n},8,0\n" for n in range(10, 210))
    with pytest.raises(BadRows) as refusal:
        read(text)
    named = {int(row) for line in refusal.value.lines for row in re.findall(r"\d+", line.partition(":")[0])}
    assert named == {2, *range(4, 205)} and refusal.value.good == 2
    assert scores(text, skip_bad_rows=True) == {"Ada": [3], "Ben": [4]}


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        ('[\n {"player": "Ada", "puzzle": 1700, "score": 3}\n]', "This is JSON.*Telegram"),
        ("<!DOCTYPE html><html>", "web page"),
        ("%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(40), "PNG picture"),
        (b"SQLite format 3\0" + bytes(40), "SQLite database"),
        (zipped({"scores.csv": CLEAN}), "zip archive that holds no chat"),
        (
            zipped(
                {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": ""}, zipfile.ZIP_STORED
            ),
            "OpenDocument spreadsheet",
        ),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word document"),
        ("Wordle 1,000 3/6\n\n⬛⬛⬛⬛🟨\n🟨🟩⬛⬛⬛\n🟩🟩🟩🟩🟩\n", "pasted shares"),
    ],
)
def test_a_file_of_another_kind_is_called_what_it_is(data, kind):
    with pytest.raises(InputError, match=kind):
        read(data)


def test_a_workbook_with_too_many_results_is_refused_from_its_first_rows(monkeypatch):
    data = workbook(May=[["puzzle", "Ada", "Ben"], *[[puzzle, 3, 4] for puzzle in range(50)]])
    monkeypatch.setattr(limits, "MAX_RESULTS", 100)
    assert len(read(data)) == 100
    monkeypatch.setattr(limits, "MAX_RESULTS", 99)
    monkeypatch.delattr(Workbook, "as_csv")
    with pytest.raises(InputError, match="99 results"):
        read(data)
