"""Real groups' scores through the real bot and back out: python -m benchmarks.replay DATA [GROUP...]"""

import asyncio
import csv
import io
import random
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Discord, loopback_only
from tests.pasting import paste_results
from tests.seasons import deliver_mixed, paste_all


async def exported(deliver, games):
    with TemporaryDirectory() as folder:
        database = Path(folder, "guesswork.db")
        server, names = await deliver(database, games, random.Random(0))
        async with (
            Discord() as discord,
            BotProcess(discord, database, args=["export", "--server", str(server)]) as export,
        ):
            await export.wait()
    return [row | {"player": names[row["player"]]} for row in csv.DictReader(io.StringIO(export.output))]


def cells(rows, columns):
    """Export keeps `score` for Wordle and has other games' under `result`. Some groups write a Wordle's X as 7."""
    scores = ((row["score"] or row["result"], row.get("game", "wordle")) for row in rows)
    marks = ("X" if score == ("7", "wordle") else score[0] for score in scores)
    return {tuple((row | {"score": mark})[column] for column in columns) for row, mark in zip(rows, marks, strict=True)}


def ways_to_deliver(rows):
    """Each way's name, its function and what that takes, and the columns that should come back."""
    if "game" in rows[0]:
        results = [
            (r["player"], r["game"], date.fromisoformat(r["date"]), None if r["score"] == "X" else float(r["score"]))
            for r in rows
        ]
        yield "pasted shares", paste_results, results, ["player", "date", "game", "score"]
        return
    games = [
        (r["player"], int(r["puzzle"]), int(r["score"]), r.get("grid") or None, r.get("hard") == "1") for r in rows
    ]
    if "grid" in rows[0]:
        yield "pastes with grids", paste_all, games, list(rows[0])
    yield "pastes, recaps, edits and downtime", deliver_mixed, games, ["player", "puzzle", "score"]


async def main(files):
    print("| group | delivered as | results | exported identically | invented |\n| --- | --- | --- | --- | --- |")
    for name, rows in files.items():
        for way, deliver, games, columns in ways_to_deliver(rows):
            source, result = cells(rows, columns), cells(await exported(deliver, games), columns)
            print(f"| {name} | {way} | {len(source):,} | {len(source & result):,} | {len(result - source)} |")


if __name__ == "__main__":
    loopback_only()
    paths = [path for folder in ("groups", "games") for path in sorted(Path(sys.argv[1], folder).glob("*.csv"))]
    paths = [path for path in paths if path.stem in sys.argv[2:]] or paths
    asyncio.run(main({path.stem: list(csv.DictReader(path.read_text().splitlines())) for path in paths}))
