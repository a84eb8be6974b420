"""Whether one server slows another, and a public bot's morning: python -m benchmarks.fairness [--small] [PART...]

The parts are neighbours, queues and morning. All three print one table.
"""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from statistics import median
from time import perf_counter

import psutil

from benchmarks import servers
from benchmarks.servers import FIRST_USER, TODAY, simulated_results
from benchmarks.speed import SERVER, megabytes, row, run_parts, scene
from bot.games.wordle.puzzles import puzzle_at
from tests.live import Clock, running, share
from tests.loopback import BotProcess, Discord

LATENCY = 0.04
"""Seconds that each request takes in the queues part, where waiting on Discord is what counts."""


async def time_neighbours(folder, unit, size):
    large = {
        f"{size(9000):,} members of one name": simulated_results(size(9000), 10, ["wordle"], name="Sam"),
        f"{size(2000):,} crossword solvers": simulated_results(size(2000), 100, ["crossword"], solvers=size(2000)),
        f"{size(10_000):,} players, {size(10_000) * 100:,} results": simulated_results(size(10_000), 111, ["wordle"]),
    }
    for number, (name, results) in enumerate(large.items()):
        path = folder / f"neighbour-{number}.db"
        await servers.fill(path, SERVER, simulated_results(6, 60))
        await servers.fill(path, SERVER + 1, results)
        for workers in (2, 1):
            async with scene(path, 6, workers) as small:
                alone, beside, slowest = await _beside(small, small.discord.guild(id=SERVER + 1))
            more = f"{(max(beside) - median(alone)) / unit:+.1f} yardsticks at worst"
            row(f"a small server's `/today` beside {name}, {workers} worker(s)", more, "+2" if workers > 1 else "")
            if workers > 1:
                row("that server's slowest command", f"`/{slowest[1]}`, {slowest[0]:.2f} s", "1 s")


async def _beside(small, guild):
    asker, rival, own, beside = guild.admit(small.members[0].user), guild.admit(small.members[1].user), [], []
    alone = [await small.timed("today", {}) for _ in range(9)]
    asked = [(name, {}) for name in ("leaderboard", "stats", "today", "records", "form", "crossword puzzles")]
    asked += [
        ("leaderboard", {"game": "overall"}),
        ("leaderboard", {"period": "month"}),
        ("compare", {"player": rival}),
    ]
    for command, options in asked:
        own.append(((await asker.run(guild.general, command, **options)).answered_in, command))
        flood = [asker.run(guild.general, command, **options) for _ in range(3)]
        await asyncio.sleep(0.01)
        beside.append((await small.members[2].run(small.guild.general, "today")).answered_in)
        await asyncio.gather(*(one.answered() for one in flood))
    return alone, beside, max(own)


async def time_queues(folder, _, size):
    async with Discord(clock=Clock(datetime.now(UTC).replace(hour=12))) as discord:
        guilds = [discord.guild(joined_at=discord.clock.ago(days=1)) for _ in range(5)]
        *large, small = guilds
        for guild in large:
            for number in range(size(200) - 1):
                guild.channel(f"channel{number}")
        admin, last = large[0].member("admin", manager=True), small.member("last")
        crowd = [large[0].member(f"member{number}") for number in range(size(100))]
        async with running(discord, folder / "queues.db") as live:
            for member in (*crowd, last):
                await member.run(member.guild.general, "remind", time="13:00")
            discord.delay("*", "^/(channels|guilds|users)/", LATENCY)

            async with discord.disconnected(resume=False):
                missed = last.post(small.general, share(TODAY - 1, 3))
            start = perf_counter()
            await discord.until(lambda: missed.reactions, 120)
            row(
                f"catch-up behind four servers of {size(200)} channels",
                f"{perf_counter() - start:.2f} s",
                "a fair turn",
            )
            await discord.until(lambda: not live.bot.catching_up, 300)

            discord.clock.advance(hours=1)
            start, tick = perf_counter(), asyncio.create_task(live.tick())
            await discord.until(lambda: last.dm.sent, 120)
            row(f"a reminder behind {len(crowd)} others", f"{perf_counter() - start:.2f} s", "a fair turn")
            await tick

            await admin.run(large[0].general, "setup", track=large[0].general)
            before = len(discord.requests)
            large[0].go_down()
            large[0].come_back()
            await live.settle()
            paths = [request.path for request in discord.requests[before:]]
            others = sum(f"/{large[0].general.id}/" not in path for path in paths)
            row(
                f"catch-up with 1 of {size(200)} channels tracked",
                f"{len(paths)} requests, {others} for others",
                "none",
            )


async def time_morning(folder, _, size):
    """Each server has 6 players, 3 games and 60 days. Discord's rate limits are on from the moment of the recaps."""
    path, count = folder / "morning.db", size(10_000)
    async with Discord(shards=-(-count // 2500)) as discord:
        guilds = [discord.guild() for _ in range(count)]
        asker = guilds[0].member("p0", id=FIRST_USER)
        await servers.fill(path, guilds[0].id, simulated_results(6, 60, servers.FIVE_GAMES[:3], last=TODAY))
        servers.copy(path, guilds[0].id, [guild.id for guild in guilds[1:]])
        due = (datetime.now(UTC) + timedelta(seconds=75 + count / 80)).replace(second=0, microsecond=0)
        assert puzzle_at(due, UTC) - 1 <= TODAY
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.executemany(
                "UPDATE servers SET (recap_channel, recap_minute, recap_done, seen_until) = (?, ?, ?, ?) "
                "WHERE server = ?",
                [
                    (g.general.id, due.hour * 60 + due.minute, due.toordinal() - 2, due.timestamp() - 600, g.id)
                    for g in guilds
                ],
            )
        async with BotProcess(discord, path, env={"GUESSWORK_ANSWERS_URL": "", "GUESSWORK_WORKERS": None}) as bot:
            await bot.ready(timeout=300)
            await asyncio.sleep((due - datetime.now(UTC)).total_seconds())
            assert len(discord.requested("GET", "/private$")) >= count, "Catching up had not finished."
            discord.rate_limits, start, waits, memory = True, perf_counter(), [], 0
            processes = [psutil.Process(bot.pid), *psutil.Process(bot.pid).children()]
            cpu = -sum(sum(process.cpu_times()[:2]) for process in processes)
            while len(discord.nonces.keys() & {f"{g.id:x}-{puzzle_at(due, UTC) - 1}-0" for g in guilds}) < count:
                assert perf_counter() - start < 3600 and "Traceback" not in bot.output, bot.output[-3000:]
                await asyncio.sleep(2)
                waits.append((await asker.run(guilds[0].general, "today")).answered_in)
                memory = max(memory, megabytes(bot))
                for sent in discord.requests[-1000:]:
                    for file in sent.files:
                        file.data = b""
            seconds = perf_counter() - start
            cpu += sum(sum(process.cpu_times()[:2]) for process in processes)
        assert "Traceback" not in bot.output, bot.output
    row(f"{count:,} recaps due in one minute", f"all sent in {seconds:.0f} s; {memory:.0f} MB", "600 s")
    row("commands meanwhile: median; worst", f"{median(waits):.2f} s; {max(waits):.2f} s", "1 s")
    row(
        "CPU for one recap; so recaps in ten minutes of one core",
        f"{1000 * cpu / count:.0f} ms; {600 * count / cpu:,.0f}",
    )


if __name__ == "__main__":
    run_parts({"neighbours": time_neighbours, "queues": time_queues, "morning": time_morning})
