import csv
import io
import json
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from bot.cli import main as cli
from bot.cli.pages import demo
from tests.groups import AWKWARD


@pytest.fixture
def guesswork(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GUESSWORK_DATABASE", str(tmp_path / "guesswork.db"))

    def run(*args):
        """What it printed or, if it failed, its one line."""
        monkeypatch.setattr(sys, "argv", ["guesswork", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code or capsys.readouterr().out

    return run


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def write_sheet(path, names):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [
            (name, puzzle, (puzzle + place) % 4 + 2 + place % 2)
            for place, name in enumerate(names)
            for puzzle in range(200, 240)
        ]
        csv.writer(file).writerows([("player", "puzzle", "score"), *rows])
    return path


def test_predict_prints_one_object_a_word(guesswork):
    lines = [json.loads(line) for line in guesswork("predict", " EERIE", "train", "qzxvk", "--json").splitlines()]
    assert [line["word"] for line in lines] == ["eerie", "train", "qzxvk"]
    for line in lines:
        assert sum(line["distribution"]) == pytest.approx(1) and line["mean_low"] < line["mean"] < line["mean_high"]
    assert lines[0]["mean"] > lines[1]["mean"]
    assert "unfamiliar" in guesswork("predict", "qzxvk")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["predict", "crane", "four"], "'four'"),
        (["predict"], "WORD"),
        (["report", "missing.csv"], "missing.csv: No such file"),
        (["report", "."], "directory"),
        (["export", "--server", "5"], "no database"),
        (["export", "--server", "x"], "--server"),
        (["backup", "copy.db"], "no database"),
        (["import", "a.csv", "--server", "5", "--player", " "], "--player: the player is missing"),
        (["train", "nowhere"], "nowhere"),
    ],
)
def test_bad_input_gets_one_line(guesswork, args, cause):
    line = guesswork(*args)
    assert line.startswith("guesswork: ") and cause in line and "\n" not in line


def test_import_then_export(guesswork, tmp_path):
    sheet = write_sheet(tmp_path / "scores.csv", ["Ada", "Ben"])
    assert "80 new" in guesswork("import", sheet, "--server", 5)
    assert "no server 6" in guesswork("export", "--server", 6)

    def rows(text):
        return sorted((row["player"], row["puzzle"], row["score"]) for row in csv.DictReader(io.StringIO(text)))

    assert rows(guesswork("export", "--server", 5)) == rows(sheet.read_text())
    assert "a folder that exists" in guesswork("backup", "nowhere/copy.db")
    assert guesswork("backup", "copy.db") == guesswork("backup", "copy.db") and len([*tmp_path.glob("copy.db*")]) == 1
    assert "the database itself" in guesswork("backup", "guesswork.db")
    assert "Cannot write a backup" in guesswork("backup", sheet) and rows(sheet.read_text())


def test_report_gives_json_for_each_file(guesswork, tmp_path):
    log = tmp_path / "Nara.csv"
    log.write_text("date,unsolved\n" + "".join(f"2012-01-{day + 1:02},{day % 5 * (day % 3)}\n" for day in range(30)))
    scores, solves = map(
        json.loads, guesswork("report", write_sheet(tmp_path / "a.csv", "AB"), log, "--json").splitlines()
    )
    assert [(player["name"], player["games"]) for player in scores["players"]] == [("A", 40), ("B", 40)]
    assert scores["pairs"][0]["gap"] < 0 and scores["pairs"][0]["p_a_better"] > 0.9
    assert [(solver["name"], solver["puzzles"]) for solver in solves["crosswords"]] == [("Nara", 30)]


def test_names_stay_text_on_a_reports_page(guesswork, tmp_path):
    names = [player.name for player in AWKWARD] + ["<script>alert(1)</script>", "[x](http://a.b) &amp;"]
    guesswork("report", write_sheet(tmp_path / "<i>.csv", names), "--out", "page")
    page = Page(tmp_path / "page" / "index.html")
    assert not {"script", "b", "i", "a"} & set(page.tags)
    assert all(page.text.replace("\u200b", "").count(name.removeprefix("@")) >= 3 for name in names)


def test_the_demo_is_labelled_and_draws_every_answer(guesswork, tmp_path, drawn_text):
    guesswork("demo", "--out", "page")
    page = Page(tmp_path / "page" / "index.html")
    assert "Simulated data" in page.text and "||" not in page.text and "-#" not in page.text
    assert page.tags.count("img") == page.tags.count("article") > 20
    today = demo.puzzle_at(demo.NOW, demo.UTC)
    assert demo.Season(today).words[today] not in " ".join([page.text, *drawn_text]).lower()


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("bot.cli.main", {"numpy", "discord", "pydantic"}),
        ("bot.app.run, bot.cogs.admin, bot.cogs.sheets, bot.cogs.crosswords, bot.cogs.tracking", {"numpy", "openpyxl"}),
        ("bot.replies.forecasts", {"scipy", "matplotlib"}),
        ("bot.replies.dispatch", {"pandas", "statsmodels", "scipy.stats", "sklearn", "numba", "discord"}),
    ],
)
def test_each_process_imports_only_what_it_needs(module, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True)
    assert not unwanted & set(loaded.split())
