"""Large and over-limit files: python -m benchmarks.imports [large|refusals|queue ...]

Each case runs `guesswork import` as a process of its own, and reports that process's time and peak memory.
"""

import asyncio
import io
import os
import random
import sqlite3
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from openpyxl import Workbook

LAUNCH = [sys.executable, "-c", "from bot.cli.main import main; main()"]


def start(folder, *arguments):
    environment = os.environ | {"GUESSWORK_DATABASE": str(folder / "imports.db")}
    command = [*LAUNCH, "import", *map(str, arguments), "--server", "1"]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def report(case, process, meanwhile=lambda: time.sleep(0.05)):
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        meanwhile()
    used, said = ended[2], process.stdout.readline().strip()
    print(f"{case}: {used.ru_utime + used.ru_stime:.1f} CPU-s, {used.ru_maxrss // 1024} MB. {said[:90]}", flush=True)


def written(path, content):
    """By another process, since a child's peak memory starts from its parent's."""
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_write, path, content).result()
    return path


def _write(path, content):
    data = FILES[content]()
    path.write_bytes(data.encode() if isinstance(data, str) else data)


def long_sheet(rows, grids=False, players=900):
    rng = random.Random(0)
    misses = [row for _ in range(200) if (row := "".join(rng.choices(".YG", k=5))) != "GGGGG"]
    ending = (lambda score: "," + "/".join([*rng.choices(misses, k=score - 1), "GGGGG"])) if grids else lambda _: ""
    lines = (f"Player {n % players},{n // players},{n % 4 + 3}{ending(n % 4 + 3)}\n" for n in range(rows))
    return f"player,puzzle,score{',grid' * grids}\n{''.join(lines)}"


def wide_sheet(players, days):
    header = ",".join(f"P{n}" for n in range(players))
    return f"puzzle,{header}\n" + "".join(f"{day}{',4' * players}\n" for day in range(days))


def workbook(header, rows):
    """`rows` is the XML of the rows below the header."""
    book = Workbook()
    book.active.append(header)
    book.save(saved := io.BytesIO())
    old = zipfile.ZipFile(saved)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode()))
    return out.getvalue()


def number_rows(count, width):
    rng = random.Random(0)
    cells = [f"<c><v>{score}</v></c>" for score in range(1, 7)]
    return "".join(f"<row><c><v>{n % 1800}</v></c>{''.join(rng.choices(cells, k=width))}</row>" for n in range(count))


def chat(messages):
    days = [date(2021, 6, 19) + timedelta(days=n) for n in range(1800)]
    return "".join(
        f"{days[n * 1800 // messages]:%d/%m/%y}, 08:00 - P{n % 900}: "
        + (f"Wordle {n * 1800 // messages} 2/6\n\n⬛🟨🟩⬛⬛\n🟩🟩🟩🟩🟩\n" if n % 10 == 0 else "see you at eight 🎉\n")
        for n in range(messages)
    )


LARGE = {
    "900,000 rows": lambda: long_sheet(900_000),
    "900,000 rows with grids": lambda: long_sheet(900_000, grids=True),
    "a chat of 500,000 messages": lambda: chat(500_000),
}
OVER_LIMIT = {
    "1,050,000 results": lambda: long_sheet(1_050_000, grids=True),
    "5 million rows": lambda: "puzzle,score\n" + "5,\n" * 5_000_000,
    "10,001 players": lambda: long_sheet(990_000) + "".join(f"Q{n},5,4\n" for n in range(9101)),
    "18 million results, a column a player": lambda: wide_sheet(9999, 1800),
    "40 million empty cells": lambda: "puzzle,score\n5,4\n" + f"{',' * 400_000}\n" * 100,
    "one line of 99 MB": lambda: "🟩," * 19_800_000,
    "99 MB of line ends": lambda: "\n" * 99_000_000,
    "99 MB in Windows-1252": lambda: ("player,puzzle,score\n" + "Íñigo,1000,3\n" * 7_600_000).encode("cp1252"),
    "a workbook of 1,200,000 rows": lambda: workbook(["puzzle", "score"], number_rows(1_200_000, 1)),
    "a workbook of 9 million results": lambda: workbook(
        ["puzzle", *(f"P{n}" for n in range(5000))], number_rows(1800, 5000)
    ),
    "a chat of 1,100,000 messages": lambda: chat(1_100_000),
    "Telegram, 1,100,000 messages": lambda: (
        '{"messages":[' + '{"date":"2026-01-01T08:00:00","text":"hi"},' * 1_100_000 + "]}"
    ),
}
FILES = LARGE | OVER_LIMIT | {"29 MB": lambda: "puzzle,score,notes\n" + f"5,4,{'x' * 100_000}\n" * 290}


def large(folder):
    """Meanwhile another server writes every 20 ms or so, as the bot does, and notes how long each write waits."""
    (first := folder / "first.csv").write_text("puzzle,score\n5,4\n")
    start(folder, first).wait()
    with closing(sqlite3.connect(folder / "imports.db", 60, isolation_level=None)) as other:

        def write():
            time.sleep(random.uniform(0.01, 0.03))
            begun = time.perf_counter()
            other.execute("BEGIN IMMEDIATE")
            waits.append(time.perf_counter() - begun)
            other.execute("INSERT OR REPLACE INTO servers (server) VALUES (2)")
            other.execute("COMMIT")

        for case in LARGE:
            path = written(folder / "large", case)
            for undo in ([], ["--undo"]):
                waits = []
                report(f"{case}{', undone' * len(undo)}", start(folder, path, *undo), write)
                print(f"  another server's longest wait: {1000 * max(waits):.0f} ms")


def refusals(folder):
    for case in OVER_LIMIT:
        report(case, start(folder, written(folder / "over", case)))


async def _queue(folder):
    from benchmarks.speed import scene
    from tests.loopback import File

    data = FILES["29 MB"]().encode()
    async with scene(folder / "queue.db", 5) as live:
        bot = psutil.Process(live.bot.pid)
        peak = before = bot.memory_info().rss
        admins = [live.guild.member(f"admin{n}", manager=True) for n in range(30)]
        asked = [admin.run(live.guild.general, "import", file=File("s.csv", data)) for admin in admins]
        while not all(one.message and one.text for one in asked):
            peak = max(peak, bot.memory_info().rss)
            await asyncio.sleep(0.05)
        answers = sum("Read 1 Wordle" in one.text for one in asked)
        print(
            f"30 queued imports of 29 MB, {answers} done: the main process {before >> 20} MB, at most {peak >> 20} MB"
        )


def queue(folder):
    asyncio.run(_queue(folder))


if __name__ == "__main__":
    for part in sys.argv[1:] or ("large", "refusals", "queue"):
        with TemporaryDirectory() as name:
            {"large": large, "refusals": refusals, "queue": queue}[part](Path(name))
