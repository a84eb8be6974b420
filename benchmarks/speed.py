"""The real bot process against the loopback Discord: python -m benchmarks.speed [PART...]

The parts are commands, load, ingest and terminal. All four print one table.
"""

import asyncio
import io
import re
import shutil
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import psutil
from matplotlib.figure import Figure

from benchmarks import servers, terminal
from benchmarks.servers import FIRST_USER, TODAY
from bot.games.wordle.puzzles import puzzle_at
from tests.live import query, share
from tests.loopback import BotProcess, Discord, loopback_only

SERVER = 10**17
REPEATS = 15


def row(case, measured, target=""):
    print(f"| {case} | {measured} | {target} |", flush=True)


def yardstick():
    """One ordinary matplotlib picture."""
    times = []
    for _ in range(REPEATS + 1):
        start = perf_counter()
        figure = Figure(figsize=(12, 6.75), dpi=100, layout="constrained")
        left, right = figure.subplots(1, 2)
        left.bar(range(1, 8), [1, 6, 23, 33, 24, 11, 2])
        right.plot(np.sin(np.arange(100) / 9))
        figure.suptitle("Yardstick")
        figure.savefig(io.BytesIO(), format="png")
        times.append(perf_counter() - start)
    return median(times[1:])


def commands(other):
    plain = ("today", "stats", "form", "predict", "difficulty", "crossword fit", "crossword puzzles", "help")
    yield from ((name, name, {}) for name in plain)
    yield "predict word player", "predict", {"word": "eerie", "player": other}
    yield from ((f"leaderboard {by}", "leaderboard", {"by": by}) for by in ("skill", "average", "wins", "streak"))
    yield "leaderboard last-month", "leaderboard", {"period": "last-month"}
    yield "leaderboard crossword", "leaderboard", {"game": "crossword"}
    yield from ((f"compare {game}", "compare", {"player": other, "game": game}) for game in ("wordle", "crossword"))
    yield from ((f"trends {view}", "trends", {"view": view}) for view in ("turnout", "hard-mode", "words"))
    yield "crossword estimate", "crossword estimate", {"puzzles": 200, "perfect": 101, "one_short": 48}


class Scene:
    """A running bot with one server whose members are the database's players."""

    def __init__(self, discord, bot, guild, members):
        self.discord, self.bot, self.guild, self.members = discord, bot, guild, members
        self.commands, self._pasters, self._pastes = list(commands(members[1])), cycle(members), {}

    async def timed(self, command, options, member=None):
        """A command, just after a result has arrived or changed."""
        paster = next(self._pasters)
        if earlier := self._pastes.get(paster):
            earlier.delete()
        text = share(TODAY, len(self.discord.sent) % 6 + 1)
        paste = self._pastes[paster] = paster.post(self.guild.general, text)
        await self.discord.until(lambda: paste.reactions)
        answer = await (member or self.members[0]).run(self.guild.general, command, **options)
        assert answer.files, answer.text
        return answer.answered_in

    async def medians(self, repeats):
        times = {name: [] for name, *_ in self.commands}
        for turn in range(repeats):
            for name, command, options in self.commands:
                times[name].append(await self.timed(command, options, self.members[2 + turn % 8]))
        return {name: median(seconds) for name, seconds in times.items()}


@asynccontextmanager
async def scene(database, players, **process):
    async with Discord() as discord:
        guild = discord.guild(id=SERVER)
        members = [guild.member(f"p{n}", id=FIRST_USER + n, nick=f"Player {n}", manager=True) for n in range(players)]
        async with BotProcess(discord, database, env={"GUESSWORK_ANSWERS_URL": ""}, **process) as bot:
            await bot.ready()
            yield Scene(discord, bot, guild, members)
        assert "Traceback" not in bot.output, bot.output


def megabytes(bot):
    process = psutil.Process(bot.pid)
    return sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]) / 1e6


async def filled(folder, players):
    if not (path := folder / f"{players}.db").exists():
        await servers.fill(path, SERVER, servers.simulated_sheet(players))
    return path


async def time_commands(folder, unit):
    crowded = shutil.copy(await filled(folder, 50), folder / "crowded.db")
    servers.crowd(crowded, SERVER, 2500, 5_000_000)
    results = []
    for path, players, repeats in (
        (folder / "50.db", 50, REPEATS),
        (crowded, 50, REPEATS),
        (await filled(folder, 500), 500, 5),
    ):
        async with scene(path, players) as live:
            results.append(await live.medians(repeats))
            memory = megabytes(live.bot)
    small, inside, large = results
    for name, seconds in small.items():
        times = f"{seconds * 1000:.0f} ms = {seconds / unit:.2f}; {large[name] / unit:.2f}"
        row(f"`/{name}`, 50; 500 players", f"{times} yardsticks", "1.0, goal 0.5; 3")
    ratios = [inside[name] / small[name] for name in small]
    row(
        "50 players among 2,500 servers and 5 million results",
        f"{median(ratios) - 1:+.0%}, worst {max(ratios) - 1:+.0%}",
        "+20%",
    )
    row("memory, all processes, 500 players", f"{memory:.0f} MB", "350 MB")


async def time_load(folder, _):
    async with scene(await filled(folder, 50), 50) as live:
        first = await live.members[0].run(live.guild.general, "stats")
        row("first command after start", f"{first.answered_in:.2f} s", "1 s")
        # Only the first ten members do crosswords.
        asked = zip(live.members, cycle(one for one in live.commands if "crossword" not in one[0]))
        flood = [member.run(live.guild.general, command, **options) for member, (_, command, options) in asked]
        answers = await asyncio.gather(*(one.answered() for one in flood))
        assert all(answer.files or "Nobody has posted" in answer.text for answer in answers), answers
        acknowledged, answered = (
            max(getattr(one, name) for one in answers) for name in ("acknowledged_in", "answered_in")
        )
        row("50 commands at once", f"acknowledged in {acknowledged:.2f} s, answered in {answered:.2f} s", "1 s; all")
        flood = [live.members[0].run(live.guild.general, "stats") for _ in range(50)]
        polite = await live.members[1].run(live.guild.general, "stats")
        await asyncio.gather(*(one.answered() for one in flood))
        row("one command behind another member's 50", f"{polite.answered_in:.2f} s", "not starved")
        memory = []
        for number, (_, command, options) in enumerate(islice(cycle(live.commands), 2000), 1):
            await live.timed(command, options, live.members[2 + number % 8])
            if number in (200, 1000, 2000):
                memory.append(f"{megabytes(live.bot):.0f}")
        row("memory, all processes, after 200; 1,000; 2,000 commands", f"{'; '.join(memory)} MB", "350 MB, flat")


async def time_ingest(folder, _):
    database = folder / "ingest.db"
    async with scene(database, 2000, launcher="benchmarks.watched") as live:
        discord, general = live.discord, live.guild.general
        await asyncio.sleep(1)
        discord.delay("PUT", "/reactions/", seconds=0.25)
        seen, start = len(live.bot.output), perf_counter()
        for number in range(10_000):
            live.members[number % 2000].post(general, share(TODAY - number // 2000, number % 7 + 1))
        while query(database, "SELECT count(*) FROM wordles") != [(10_000,)]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        rate = 10_000 / (perf_counter() - start)
        stall = max(map(float, re.findall(r"stall (\S+)", live.bot.output[seen:])), default=0.003)
        row(
            "10,000 pastes, with slow reactions",
            f"{rate:,.0f} a second; longest stall {stall * 1000:.0f} ms",
            "2,000; 50 ms",
        )

    async with scene(folder / "backfill.db", 50) as live:
        archive, now = live.guild.channel("archive"), datetime.now(UTC)
        for number in range(100_000):
            at = now - timedelta(days=1010 - number // 100)
            text = share(puzzle_at(at, UTC), number % 7 + 1) if number % 2 else "that was a tough one today, well done"
            live.members[number // 2 % 50].post(archive, text, at=at, silent=True)
        start, memory = perf_counter(), []
        answer = await live.members[0].run(archive, "backfill")
        while not answer.text.startswith("Finished"):
            await asyncio.sleep(0.05)
            memory.append(megabytes(live.bot))
        rate = 100_000 / (perf_counter() - start)
        assert "50,000 results" in answer.text, answer.text
        growth = f"{memory[len(memory) // 5]:.0f} MB a fifth in, {memory[-1]:.0f} MB at the end"
        row("backfill of 100,000 messages, half of them shares", f"{rate:,.0f} a second; {growth}", "5,000; flat")


async def time_terminal(folder, _):
    for measured in terminal.measure(folder):
        row(*measured)


PARTS = {"commands": time_commands, "load": time_load, "ingest": time_ingest, "terminal": time_terminal}


async def main(parts):
    print("| case | measured | target |\n| --- | --- | --- |")
    unit = yardstick()
    row("the yardstick", f"{unit * 1000:.0f} ms")
    with TemporaryDirectory() as folder:
        for part in parts:
            await PARTS[part](Path(folder), unit)


if __name__ == "__main__":
    loopback_only()
    asyncio.run(main(sys.argv[1:] or PARTS))
