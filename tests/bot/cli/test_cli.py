import csv
import io
import json
import subprocess
import sys
from pkgutil import iter_modules

import pytest

from bot.app import cogs
from tests.bot.cli.files import write_sheet

COGS = [module.name for module in iter_modules(cogs.__path__, "bot.app.cogs.")]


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


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("bot.cli.main", {"numpy", "discord", "pydantic"}),
        ("bot.app.run, " + ", ".join(COGS), {"numpy", "openpyxl"}),
        ("analytics.errors, analytics.scales", {"numpy", "bot"}),
        ("analytics.players", {"pandas", "matplotlib", "bot"}),
        ("bot.replies.forecasts", {"scipy", "matplotlib"}),
        ("bot.replies.dispatch", {"pandas", "statsmodels", "scipy.stats", "sklearn", "numba", "discord"}),
    ],
)
def test_each_process_imports_only_what_it_needs(module, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True)
    assert not unwanted & set(loaded.split())
