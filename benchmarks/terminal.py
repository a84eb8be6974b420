"""The command line's and the notebook interface's share of `benchmarks.speed`."""

import csv
import os
import subprocess
import sys
from collections import defaultdict
from statistics import median
from time import perf_counter

import numpy as np
import pandas as pd

import analytics
from analytics import words
from benchmarks.servers import simulated_results
from bot.games.wordle.puzzles import date_of
from bot.sheets.writing import lines
from tests.loopback.process import ROOT

GUESSWORK = (sys.executable, "-c", "from bot.cli.main import main; main()")


def seconds(folder, *args, repeats=1):
    times = []
    for _ in range(repeats):
        start = perf_counter()
        environment = os.environ | {"GUESSWORK_DATABASE": str(folder / "terminal.db"), "PYTHONPATH": str(ROOT)}
        subprocess.run([*GUESSWORK, *map(str, args)], cwd=folder, env=environment, check=True, capture_output=True)
        times.append(perf_counter() - start)
    return median(times)


def daily_table(path, days):
    """Daily results in the contest's layout, from the model's own forecasts and a wandering turnout."""
    rng, vocabulary = np.random.default_rng(0), words.vocabulary()
    likely = [vocabulary.words[at] for at in np.argsort(-vocabulary.answer_weight)[:4000]]
    reports = 30_000 * np.exp(np.cumsum(rng.normal(0, 0.01, days)) + rng.normal(0, 0.05, days))
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["date", "puzzle", "word", "n_reported", "n_hard", "p1", "p2", "p3", "p4", "p5", "p6", "pX"])
        for puzzle, (word, total) in enumerate(zip(rng.choice(likely, days, replace=False), reports, strict=True)):
            shares = (100 * rng.dirichlet(300 * words.forecast(word).distribution)).round().astype(int)
            table.writerow(
                [date_of(puzzle), puzzle, word, round(total), round(total * rng.normal(0.08, 0.002)), *shares]
            )
    return path


def measure(folder, size):
    yield "`guesswork --help`", f"{seconds(folder, '--help', repeats=7):.2f} s", "0.3 s"
    known, unknown = (seconds(folder, "predict", word, "--json", repeats=7) for word in ("eerie", "zxqvy"))
    yield "`guesswork predict WORD --json`: known; unfamiliar", f"{known:.2f} s; {unknown:.2f} s", "0.7 s"
    times, rows = defaultdict(list), []
    for players in (size(50), size(500)):
        sheet, path = list(simulated_results(players, games=("wordle", "crossword"))), folder / f"{players}.csv"
        path.write_text("".join(lines(sheet, {})), encoding="utf-8", newline="")
        rows.append(f"{len(sheet):,}")
        times["guesswork import"].append(seconds(folder, "import", path, "--server", players))
        times["guesswork export"].append(seconds(folder, "export", "--server", players))
        times["guesswork report"].append(seconds(folder, "report", path))
        frame = pd.read_csv(path, low_memory=False)
        for function in (analytics.skill, analytics.league_table, analytics.failure_fits):
            start = perf_counter()
            function(frame)
            times[f"analytics.{function.__name__}"].append(perf_counter() - start)
    for name, (usual, tenfold) in times.items():
        yield f"`{name}`, {'; '.join(rows)} rows", f"{usual:.1f} s; {tenfold:.1f} s", "at most tenfold"
    usual, tenfold = (seconds(folder, "study", daily_table(folder / "daily.csv", days)) for days in (359, 3590))
    yield "`guesswork study`, 359; 3,590 days", f"{usual:.1f} s; {tenfold:.1f} s", "at most tenfold"
