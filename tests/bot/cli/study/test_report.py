import csv
import io
import json
from datetime import date, datetime, time

import numpy as np
import openpyxl
import pytest

from analytics.errors import InputError
from benchmarks.terminal import daily_table
from bot.cli.study.report import study
from bot.cli.study.table import read_table
from bot.games.wordle.puzzles import date_of

CONTEST = ["Date", "Contest number", "Word", "Number of  reported results", "Number in hard mode", "1 try"]
CONTEST += [f"{tries} tries" for tries in range(2, 7)] + ["7 or more tries (X)"]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    text = daily_table(tmp_path_factory.mktemp("study") / "daily.csv", 90).read_text()
    return list(csv.reader(io.StringIO(text)))


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode()


def as_contest_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([None] * 6 + ["Percent in"])
    book.active.append([None, *CONTEST])
    for day, number, word, *figures in rows[1:]:
        book.active.append(
            [None, datetime.combine(date.fromisoformat(day), time()), int(number), word, *map(int, figures)]
        )
    book.save(file)
    return file.getvalue()


def as_typed(rows):
    body = [
        [f"{date.fromisoformat(day):%d/%m/%Y}", number, word, f"{int(total):,}", hard, *(f"{one},0%" for one in shares)]
        for day, number, word, total, hard, *shares in rows[1:]
    ]
    return as_csv([["My table"], [], [name.upper() for name in rows[0]], *body, [], ["Total", 120, "", 9000]], ";")


@pytest.mark.parametrize("save", [as_contest_workbook, as_typed, lambda rows: as_csv(row[1:] for row in rows)])
def test_a_table_reads_the_same_however_it_was_saved(clean, save):
    expected, table = read_table(as_csv(clean)), read_table(save(clean))
    assert not table.problems and len(table.days) == 90
    for name, column in vars(table.days).items():
        assert np.array_equal(column, getattr(expected.days, name)), name


def test_counts_by_mode_give_the_reports_and_hard_mode():
    scores = [f"{mode}_{score}" for mode in ("normal", "hard") for score in "123456X"]
    days = read_table(as_csv([["date", "word", *scores], ["2024-01-01", "crane", *[100] * 7, *[10] * 7]])).days
    assert (days.reports[0], days.hard[0], days.shares[0, 6]) == (770, 70, 110)


def test_a_share_of_hundreds_of_digits_is_no_number(clean):
    rows = [*clean[:-1], [*clean[-1][:-1], "9" * 308]]
    assert np.isnan(read_table(as_csv(rows)).days.shares[-1, -1])


def test_a_mistyped_date_is_listed_and_takes_the_missing_day(clean):
    rows = [list(row) for row in clean]
    rows[21][0] = rows[51][0]
    table = read_table(as_csv(rows))
    assert [(one.puzzle, one.rows, one.date) for one in table.problems] == [(20, [22], date_of(20))]
    assert table.days.puzzle.tolist() == list(range(90))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: [["a", "b"], [1, 2]], "no header row"),
        (lambda rows: [row[:-1] for row in rows], "no column for score X"),
        (lambda rows: [row[:3] + row[4:] for row in rows], "number of reported results"),
        (lambda rows: rows[:1], "no row"),
        (lambda rows: rows[:6], "needs 15 days"),
        (lambda rows: [rows[0], ["01/02/2022", *rows[1][1:]]], "ambiguous"),
        (lambda rows: [*rows, ["soon", "", *rows[1][2:]]], "Row 92 has no date"),
    ],
)
def test_a_table_that_cannot_be_studied_names_the_cause(clean, change, cause):
    with pytest.raises(InputError, match=cause):
        study(as_csv(change(clean)))


def test_a_study_lists_planted_errors_and_is_not_misled(clean):
    rows = [list(row) for row in clean]
    rows[11][2], rows[41][3], rows[61][8] = "<b>x|", rows[41][3][:-1], "70"
    rows[71][2] += " "
    sound, spoilt = (study(as_csv(table), date_of(99), ["Eerie"]) for table in (clean, rows))
    figures = json.loads(json.dumps(spoilt.figures, allow_nan=False))
    assert {one["puzzle"] for one in figures["problems"]} == {10, 40, 60, 70} and not sound.figures["problems"]
    assert [one["date"] for one in figures["reports"]] == [str(date_of(day)) for day in range(90, 100)]
    assert figures["reports"][-1]["expected"] == pytest.approx(sound.figures["reports"][-1]["expected"], rel=0.05)
    assert figures["words"][0]["mean"] == pytest.approx(sound.figures["words"][0]["mean"], abs=0.02)
    assert sum(figures["words"][0]["paper"]) == pytest.approx(1)
    assert sum(bool(reply.picture) for _, reply in spoilt.sections) == 7
    assert [(one["row"], one["date"]) for one in figures["problems"]] == [
        (at + 2, str(date_of(at))) for at in (10, 40, 60, 70)
    ]
    sections = {heading: reply.text for heading, reply in spoilt.sections}
    assert "<b>" not in sections["The table and its problems"]
    assert "| 12 | 29 Jun 2021 | 10 |" in sections["The table and its problems"]
    # The published figures are the same whatever the file.
    whose = sections["Whose figures are whose"]
    assert all(row in whose for row in ("| Reports | 16,529 |", "| Mix of strategies | 0.63 |", "class | hard |"))
    assert "| 35.46 |" in sections["Scores for EERIE"] and figures["published"]["mix"] == 0.63
