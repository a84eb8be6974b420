"""Groups that only play in NYT's app: python -m benchmarks.official_app DATA [replay] [backfill] [loading]"""

import asyncio
import csv
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.replay import cells, exported
from benchmarks.timing import milliseconds
from bot.core.periods import ALWAYS, Period
from bot.core.snowflakes import first_at
from bot.games.registry import WORDLE
from bot.results.group import Group
from tests.app_seasons import HABITS, deliver
from tests.groups import NOW, SERVER, TODAY, group_of, random_grid
from tests.loopback import BotProcess, Discord, loopback_only, nyt

RECAPS = 1000
COLUMNS = ["player", "puzzle", "score", "grid"]


async def replay(data):
    """Each real group's first year. The few games that were published without a grid cannot be drawn."""
    print("| group | play | read | results | exported identically | invented |\n" + "| --- " * 6 + "|")
    for path in sorted((data / "groups").glob("*.csv")):
        rows = [row for row in csv.DictReader(path.read_text().splitlines()) if row.get("grid")]
        first = min((int(row["puzzle"]) for row in rows), default=0)
        rows = [row for row in rows if int(row["puzzle"]) < first + 365]
        games = [(row["player"], int(row["puzzle"]), int(row["score"]), row["grid"], None) for row in rows]
        for habit, backfill in product(HABITS, (False, True)) if rows else ():
            result = cells(await exported(partial(deliver, habit=habit, backfill=backfill), games), COLUMNS)
            source, way = cells(rows, COLUMNS), "by /backfill" if backfill else "as posted"
            same, invented = len(source & result), len(result - source)
            print(f"| {path.stem} | {habit} | {way} | {len(source):,} | {same:,} | {invented} |")


async def backfill(_):
    """How long a command takes in the real process, alone and while pictures of nine players are read."""
    rng, now = np.random.default_rng(0), datetime.now(UTC)
    async with Discord() as discord:
        guild = discord.guild()
        members = [guild.member(f"p{number}", manager=True) for number in range(9)]
        for days in range(RECAPS, 0, -1):
            scores, sent = np.sort(rng.integers(2, 7, 9)).tolist(), now - timedelta(days=days)
            listed = {score: [m for m, own in zip(members, scores, strict=True) if own == score] for score in scores}
            shown = nyt.picture(WORDLE.calendar.number_on(sent.date()) - 1, [random_grid(rng, one) for one in scores])
            nyt.recap(guild.general, listed, streak=RECAPS + 1 - days, files=[shown], at=sent, silent=True)

        async def times(over):
            taken = []
            while not over(taken):
                taken.append((await members[0].run(guild.general, "leaderboard")).answered_in)
                await asyncio.sleep(0.1)
            return f"{len(taken)} | " + " | ".join(f"{1000 * one:.0f}" for one in np.percentile(taken, [50, 95, 100]))

        with TemporaryDirectory() as folder:
            async with BotProcess(
                discord, database := Path(folder, "guesswork.db"), env={"GUESSWORK_WORKERS": 2}
            ) as bot:
                await bot.ready()
                answer, began = await members[1].run(guild.general, "backfill"), datetime.now(UTC)
                during = await times(lambda _: answer.text.startswith("Finished"))
                seconds = (datetime.now(UTC) - began).total_seconds()
                after = await times(lambda taken: len(taken) == 60)
            with closing(sqlite3.connect(database)) as connection:
                [(grids,)] = connection.execute("SELECT count(grid) FROM recap_entries")
    print(f"{RECAPS:,} recaps gave {grids:,} grids in {seconds:.0f} s.\n")
    print("| /leaderboard | commands | median ms | 95th percentile | slowest |\n" + "| --- " * 5 + "|")
    print(f"| during the backfill | {during} |\n| after it | {after} |")


async def loading(_):
    """Three years of recaps for 50 players, of whom ten also have each game from another source."""
    days, week = range(TODAY - 1095, TODAY), Period(NOW.date() - timedelta(days=7), NOW.date())
    score = np.random.default_rng(0).integers(2, 7, (TODAY, 50)).tolist()
    pasted = [(f"P{who}", day, score[day][who]) for day in days for who in range(50) if who < 10 or day == days[0]]
    message = {day: first_at((NOW - timedelta(days=TODAY - day - 1)).timestamp()) for day in days}
    entries = ",".join(f"({SERVER},{message[day]},{who},{score[day][who]})" for day in days for who in range(50))
    print("| recaps with a picture | a week, CPU ms | three years |\n| --- | --- | --- |")
    for name, number in {"all": "{}", "one in ten": "iif({0} % 10, NULL, {0})", "none": "NULL"}.items():
        recaps = ",".join(f"({SERVER},{message[day]},1,{day},{number.format(day)})" for day in days)
        snapshot = group_of(
            pasted,
            sql=f"""INSERT INTO recaps (server, message, channel, streak, number) VALUES {recaps};
            INSERT INTO recap_entries (server, message, player, score) VALUES {entries}""",
        ).snapshot
        times = [
            milliseconds(lambda s=snapshot, p=period: Group(s, NOW).results(WORDLE, p)) for period in (week, ALWAYS)
        ]
        print(f"| {name} | {times[0]:.1f} | {times[1]:.1f} |")


if __name__ == "__main__":
    loopback_only()
    for part in (replay, backfill, loading):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            asyncio.run(part(Path(sys.argv[1])))
