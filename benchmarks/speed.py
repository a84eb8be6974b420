"""The real bot process against the loopback Discord: python -m benchmarks.speed [--small] [PART...]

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
from bot.core.clock import system_clock
from bot.games.wordle.puzzles import date_of, puzzle_at
from bot.replies.questions.contests import Recap
from bot.store.database import open_database
from bot.workers.pool import Pool, open_workers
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
    """Each with its options and, for a control, the label of the one to use on its answer."""
    plain = ("today", "stats", "form", "luck", "records", "predict", "difficulty", "crossword fit", "crossword puzzles")
    yield from ((name, {}, None) for name in (*plain, "help", "results", "leaderboard"))
    yield "predict", {"word": "eerie", "player": other}, None
    yield from (("leaderboard", {"by": by}, None) for by in ("points", "average", "wins", "streak"))
    yield from (("leaderboard", {"period": period}, None) for period in ("week", "last-month"))
    yield from (("leaderboard", {"game": "overall", "period": period}, None) for period in ("month", "all"))
    for game in ("connections", "nyt-mini", "strands", "crossword"):
        yield from ((name, {"game": game}, None) for name in ("leaderboard", "stats"))
    yield from (("compare", {"player": other, "game": game}, None) for game in ("wordle", "nyt-mini", "crossword"))
    yield from (("trends", {"view": view}, None) for view in ("turnout", "hard-mode", "words"))
    yield "crossword estimate", {"puzzles": 200, "perfect": 101, "one_short": 48}, None
    yield from (("leaderboard", {}, control) for control in ("Details", "Connections"))
    yield "compare", {"player": other}, "Details"


def title(command, options, control):
    words = " ".join([command, *(value for value in options.values() if isinstance(value, str))])
    return f"`/{words}`" + (f" → {control}" if control else "")


class Scene:
    """A running bot with one server whose members are the database's players."""

    def __init__(self, discord, bot, guild, members):
        self.discord, self.bot, self.guild, self.members = discord, bot, guild, members
        self.commands, self._pasters, self._pastes = list(commands(members[1])), cycle(members), {}

    async def timed(self, command, options, control=None, member=None):
        """A command or a control on its answer, just after a result has arrived or changed."""
        member, paster = member or self.members[0], next(self._pasters)
        shown = control and await member.run(self.guild.general, command, **options)
        if earlier := self._pastes.get(paster):
            earlier.delete()
        paste = self._pastes[paster] = paster.post(self.guild.general, share(TODAY, len(self.discord.sent) % 5 + 2))
        await self.discord.until(lambda: paste.reactions)
        if control:
            answer = await (member.click if control == "Details" else member.pick)(shown, control)
        else:
            answer = await member.run(self.guild.general, command, **options)
        assert answer.files or control == "Details" or command == "results", answer.text
        return answer.answered_in

    async def medians(self, repeats):
        times = {title(*one): [] for one in self.commands}
        for turn in range(repeats):
            for one in self.commands:
                times[title(*one)].append(await self.timed(*one, self.members[2 + turn % 8]))
        return {name: median(seconds) for name, seconds in times.items()}


@asynccontextmanager
async def scene(database, players, workers=1, **process):
    async with Discord() as discord:
        guild = discord.guild(id=SERVER)
        members = [guild.member(f"p{n}", id=FIRST_USER + n, nick=f"Player {n}", manager=True) for n in range(players)]
        env = {"GUESSWORK_ANSWERS_URL": "", "GUESSWORK_WORKERS": workers}
        async with BotProcess(discord, database, env=env, **process) as bot:
            await bot.ready()
            yield Scene(discord, bot, guild, members)
        assert "Traceback" not in bot.output, bot.output


def megabytes(bot):
    process = psutil.Process(bot.pid)
    return sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]) / 1e6


async def filled(folder, players):
    if not (path := folder / f"{players}.db").exists():
        await servers.fill(path, SERVER, servers.simulated_results(players))
    return path


async def time_recap(path):
    """In a warm worker, without the upload, just after a result has changed."""
    day = date_of(TODAY - 1)
    async with open_workers(1) as workers, open_database(path) as database:
        pool, times = Pool(workers, path, system_clock), []
        await pool.ready()
        for _ in range(7):
            sql = "UPDATE submissions SET hard = NOT hard WHERE server = ? AND game = 'wordle' AND day = ?"
            await database.run(sql, (SERVER, day.toordinal()))
            start = perf_counter()
            assert (await pool.ask(SERVER, None, Recap(day, day - timedelta(days=1)))).picture
            times.append(perf_counter() - start)
    return median(times)


async def time_commands(folder, unit, size):
    crowded, many = shutil.copy(await filled(folder, 50), folder / "crowded.db"), max(size(500), 60)
    servers.copy(crowded, SERVER, [SERVER + step for step in range(-size(1250), size(1250)) if step], most=2000)
    results, memory = [], []
    for path, players, repeats in (
        (folder / "50.db", 50, max(size(REPEATS), 3)),
        (crowded, 50, size(REPEATS)),
        (await filled(folder, many), many, size(5)),
    ):
        async with scene(path, players) as live:
            results.append(await live.medians(repeats))
            memory.append(megabytes(live.bot))
        results[-1]["the recap"] = await time_recap(path)
    small, inside, large = results
    for name, seconds in small.items():
        times = f"{seconds * 1000:.0f} ms = {seconds / unit:.2f}; {large[name] / unit:.2f}"
        heavy = any(word in name for word in ("luck", "records", "overall", "recap"))
        row(f"{name}, 50; {many} players", f"{times} yardsticks", "1; 3" if heavy else "0.5; 3")
    ratios = [inside[name] / small[name] for name in small]
    row(
        f"50 players among {2 * size(1250):,} servers of 2,000 results",
        f"{median(ratios) - 1:+.0%}, worst {max(ratios) - 1:+.0%}",
        "+20%",
    )
    row(f"memory with one worker, 50; {many} players", f"{memory[0]:.0f}; {memory[2]:.0f} MB", "350 MB")


async def time_load(folder, _, size):
    async with scene(await filled(folder, 50), 50) as live:
        first = await live.members[0].run(live.guild.general, "stats")
        row("first command after start", f"{first.answered_in:.2f} s", "1 s")
        # Only the first ten members do crosswords.
        asked = zip(live.members, cycle(one for one in live.commands if "crossword" not in title(*one)))
        flood = [member.run(live.guild.general, command, **options) for member, (command, options, _) in asked]
        answers = await asyncio.gather(*(one.answered() for one in flood))
        assert not any(answer.text.startswith("Sorry") for answer in answers), answers
        acknowledged, answered = (
            max(getattr(one, name) for one in answers) for name in ("acknowledged_in", "answered_in")
        )
        row("50 commands at once", f"acknowledged in {acknowledged:.2f} s, answered in {answered:.2f} s", "1 s; all")
        flood = [live.members[0].run(live.guild.general, "stats") for _ in range(50)]
        polite = await live.members[1].run(live.guild.general, "stats")
        await asyncio.gather(*(one.answered() for one in flood))
        row("one command behind another member's 50", f"{polite.answered_in:.2f} s", "not starved")
        memory = {size(number): "" for number in (200, 1000, 2000)}
        for number, one in enumerate(islice(cycle(live.commands), max(memory)), 1):
            await live.timed(*one, live.members[2 + number % 8])
            if number in memory:
                memory[number] = f"{megabytes(live.bot):.0f}"
        counts = "; ".join(f"{number:,}" for number in memory)
        row(f"memory with one worker, after {counts} commands", f"{'; '.join(memory.values())} MB", "350 MB, flat")


async def time_ingest(folder, _, size):
    pastes, history = size(10_000), size(100_000)
    database = folder / "ingest.db"
    async with scene(database, 2000, launcher="benchmarks.watched") as live:
        discord, general = live.discord, live.guild.general
        await asyncio.sleep(1)
        discord.delay("PUT", "/reactions/", seconds=0.25)
        seen, start = len(live.bot.output), perf_counter()
        for number in range(pastes):
            live.members[number % 2000].post(general, share(TODAY - number // 2000, number % 7 + 1))
        while query(database, "SELECT count(*) FROM submissions") != [(pastes,)]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        rate = pastes / (perf_counter() - start)
        stall = max(map(float, re.findall(r"stall (\S+)", live.bot.output[seen:])), default=0.003)
        row(
            f"{pastes:,} pastes, with slow reactions",
            f"{rate:,.0f} a second; longest stall {stall * 1000:.0f} ms",
            "2,000; 50 ms",
        )

    async with scene(folder / "backfill.db", 50) as live:
        archive, now = live.guild.channel("archive"), datetime.now(UTC)
        for number in range(history):
            at = now - timedelta(days=1010 - number // 100)
            text = share(puzzle_at(at, UTC), number % 7 + 1) if number % 2 else "that was a tough one today, well done"
            live.members[number // 2 % 50].post(archive, text, at=at, silent=True)
        start, memory = perf_counter(), []
        answer = await live.members[0].run(archive, "backfill")
        while not answer.text.startswith("Finished"):
            await asyncio.sleep(0.05)
            memory.append(megabytes(live.bot))
        rate = history / (perf_counter() - start)
        assert f"{history // 2:,} results" in answer.text, answer.text
        growth = f"{memory[len(memory) // 5]:.0f} MB a fifth in, {memory[-1]:.0f} MB at the end"
        row(f"backfill of {history:,} messages, half of them shares", f"{rate:,.0f} a second; {growth}", "5,000; flat")


async def time_terminal(folder, _, size):
    for measured in terminal.measure(folder, size):
        row(*measured)


def run_parts(parts):
    """Runs those named on the command line, or all. `--small` tries them at a twentieth of their size."""
    loopback_only()
    shrink = 20 if "--small" in sys.argv else 1
    print("| case | measured | target |\n| --- | --- | --- |")
    unit = yardstick()
    row("the yardstick", f"{unit * 1000:.0f} ms")
    with TemporaryDirectory() as folder:
        for part in [name for name in sys.argv[1:] if name != "--small"] or parts:
            asyncio.run(parts[part](Path(folder), unit, lambda full: max(full // shrink, 1)))


if __name__ == "__main__":
    run_parts({"commands": time_commands, "load": time_load, "ingest": time_ingest, "terminal": time_terminal})
