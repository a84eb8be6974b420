"""Real groups' scores through the real bot and back out: python -m benchmarks.replay DATA"""

import asyncio
import csv
import io
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Discord, loopback_only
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
    return {
        tuple(row[column].replace("X", "7") if column == "score" else row[column] for column in columns) for row in rows
    }


async def main(files):
    print("| group | delivered as | results | exported identically | invented |\n| --- | --- | --- | --- | --- |")
    for name, rows in files.items():
        games = [
            (r["player"], int(r["puzzle"]), int(r["score"]), r.get("grid") or None, r.get("hard") == "1") for r in rows
        ]
        ways = [("pastes, recaps, edits and downtime", deliver_mixed, ["player", "puzzle", "score"])]
        if "grid" in rows[0]:
            ways.insert(0, ("pastes with grids", paste_all, list(rows[0])))
        for way, deliver, columns in ways:
            source, result = cells(rows, columns), cells(await exported(deliver, games), columns)
            print(f"| {name} | {way} | {len(source):,} | {len(source & result):,} | {len(result - source)} |")


if __name__ == "__main__":
    loopback_only()
    paths = sorted(Path(sys.argv[1], "groups").glob("*.csv"))
    asyncio.run(main({path.stem: list(csv.DictReader(path.read_text().splitlines())) for path in paths}))
