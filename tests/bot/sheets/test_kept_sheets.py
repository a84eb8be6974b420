"""Sheets as forms, leagues and downloaders write them."""

from datetime import date

import pytest

from analytics.errors import InputError
from bot.transfers.files import read_file
from bot.transfers.uploads import Upload
from tests.files import NOW, read, results, scores, workbook

BOTH = {"Ada": [3, 2], "Ben": [4, None]}
WIDE = "Date,Ada,Ben{}\n2026-03-13,3,4{}\n2026-03-14,2,X{}\n"
LONG = "{}\n2026-03-13,Ada,3\n2026-03-13,Ben,4\n2026-03-14,Ada,2\n2026-03-14,Ben,{}\n"


def by_game(data, **options):
    return [(player.name, claim.game, claim.score) for player, claim in read(data, **options)]


@pytest.mark.parametrize(
    "text",
    [
        LONG.format("Timestamp,What is your name?,How many guesses did it take?", "Did not solve"),
        LONG.format("Timestamp,Who are you?,Today's score", "X (failed)"),
        LONG.format("Timestamp,Name,Score", "F").replace("-13", "-13 9:12:11 AM EST").replace("-14", "-14 21:00 CEST"),
        LONG.format("date,teilnehmer,score", "X"),
        LONG.format("year,month,day,name,score", "X").replace("-", ","),
        WIDE.format(",Count", ",2", ",2"),
        WIDE.format(",Result", ",Ada", ",Ada"),
        WIDE.format(",Ada pts,Ben pts,Number of players", ",4,3,2", ",5,1,2"),
        WIDE.format(",Ada won,Ben won,Tie", ",1,,", ",1,,1"),
        WIDE.format("", "", "") + "\n1,0,0\n2,1,0\nX,0,1\n",
        "Wordle,Ada,Ben\n1728,3,4\n1729,2,X\nDistribution\n2,1,\n3,1,\n4,,1\n",
        WIDE.format(",Low,High", ",3,4", ",2,X"),
        WIDE.format(",Schnitt", ",3.5", ",4.5"),
        WIDE.format("", "", "") + ",2.5,5.5\n,5,11\n",
        WIDE.format("", "", "") + "1s,0,0\n# of 3s,1,0\nWeek 11,5,11\n",
        "Date,Word,Ada,Ben\n2026-03-13,eaten,3,4\n2026-03-14,ankle,2,X\n,Games played,2,2\n",
        "Date,Ada,Ben\n2026-03-13,Wordle 1728 3/6,4\n2026-03-14,Wordle 1729 2/6,Wordle 1729 X/6\n",
        "Name,1728,1729\nAda,3,2\nBen,4,X\nBest,3,2\nMin,3,2\nMax,4,X\n",
        "Player,Total,Avg,Rank,Wins,3/13/2026,3/14/2026\nAda,5,2.5,1,2,3,2\nBen,11,5.5,2,0,4,X\n",
    ],
)
def test_forms_and_league_tables(text):
    assert scores(text) == BOTH


def test_a_month_is_not_taken_for_a_time_zone():
    assert results('date,score\n"Mon, 9:15 Oct 13 2025",3\n')[0][1].day == date(2025, 10, 13)


def test_the_first_puzzles_are_no_table_of_totals():
    assert scores("puzzle,Ada\n199,3\n2,4\n\n3,5\n") == {"Ada": [3, 4, 5]}


def test_people_stay_apart():
    assert scores("date,First name,Last name,score\n2026-03-13,Ben,K,3\n2026-03-14,Ben,J,4\n") == {
        "Ben K": [3],
        "Ben J": [4],
    }
    with pytest.raises(InputError, match="Only `Email Address` says whose") as refusal:
        read("Timestamp,Email Address,Score\n2026-03-13,a@example.org,3\n2026-03-14,b@example.org,4\n")
    assert "example" not in str(refusal.value)


def test_a_phone_number_in_a_sheet_is_masked():
    assert list(scores("sender,date,score\n+44 7700 900123,2026-03-13,3\n")) == ["Phone …0123 bk"]


def test_a_day_of_the_month_is_no_puzzle_number():
    with pytest.raises(InputError, match="does not say which puzzles"):
        read("month,day,score\n3,13,4\n3,14,5\n")


@pytest.mark.parametrize(
    ("name", "title", "game"),
    [
        ("Wordle league - Connections.csv", "", "connections"),
        ("Family Connections.csv", "", "connections"),
        ("scores.csv", "Connections,,\n", "connections"),
        ("Queens College.csv", "", "wordle"),
        ("Wordle and Connections.csv", "", "wordle"),
    ],
)
def test_the_game_in_a_name_or_title(name, title, game):
    assert by_game(title + "Date,Ada,Ben\n2026-03-13,3,1\n", name=name) == [("Ada", game, 3), ("Ben", game, 1)]


@pytest.mark.parametrize(
    "header", ["Date,Ada Wordle,Ben's Wordle,Mini - Ada,Ben_Mini", ",Wordle,,Mini,\nDate,Ada,Ben,Ada,Ben"]
)
def test_a_column_for_each_player_and_game(header):
    assert by_game(header + "\n2026-03-13,3,4,0:48,67\n") == [
        ("Ada", "wordle", 3),
        ("Ben", "wordle", 4),
        ("Ada", "nyt-mini", 48),
        ("Ben", "nyt-mini", 67),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "date,day,elapsed_seconds,solved,checked,revealed,streak_eligible\n2026-03-13,Fri,750,1,0,0,1\n",
        "date,puzzle_id,solve_time_secs,opened_unix,solved_unix,cheated\n2026-03-13,218,750,1773392400,1773393150,false\n",
        "author,print_date,publish_type,solved,solving_seconds\nA. Setter,2026-03-13,Daily,True,750\n",
        "print_date,Time (min),Gold\n2026-03-13,12.5,Y\n",
        "print_date,Minutes,Seconds\n2026-03-13,12,30\n",
        "print_date,Minutes,Seconds\n2026-03-13,12.5,750\n",
    ],
)
def test_downloaded_solve_times(text):
    assert by_game(text) == [("Me", "nyt-crossword", 750)]


def test_nyt_says_which_rows_are_minis():
    text = "print_date,publish_type,solving_seconds\n2026-03-13,Mini,61\n2026-03-13,Daily,750\n"
    assert by_game(text) == [("Me", "nyt-mini", 61), ("Me", "nyt-crossword", 750)]


def test_seconds_are_not_clues():
    with pytest.raises(InputError, match="which game"):
        read("Date,Ada,Ben\n2026-03-13,48,67\n", "crossword_times.csv")
    assert scores("Date,Ada,Ben\n2026-03-13,4,0\n", name="crossword_times.csv") == {"Ada": [4], "Ben": [0]}


def test_a_worksheet_for_each_player(tmp_path):
    def players(**logs):
        sheets = {name: [["puzzle", "score"], *rows] for name, rows in logs.items()}
        (tmp_path / "ours.xlsx").write_bytes(workbook(**sheets))
        return [player.name for player, _ in read_file(Upload(tmp_path / "ours.xlsx"), NOW)]

    assert players(Ada=[[1728, 3]], Ben=[[1728, 4]], Cy=[[1729, 4]]) == ["Ada", "Ben", "Cy"]
    assert players(March=[[1728, 3]], April=[[1750, 4]], Backup=[[1728, 3]]) == ["ours", "ours"]


def test_a_worksheet_of_points_is_left_out():
    header = ["puzzle", "Ada", "Ben"]
    book = workbook(Scores=[header, [1728, 3, 5]], Points=[header, [1728, 4, 2]])
    assert scores(book) == {"Ada": [3], "Ben": [5]} and "Skipped worksheet `Points`" in read(book).notes[0]
