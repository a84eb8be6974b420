"""A group's games delivered to the real bot day by day. Games are (name, puzzle, score, grid, hard).

Each function returns the server's id and the names by user id.
"""

from collections import defaultdict
from contextlib import nullcontext
from datetime import UTC, datetime, time

from bot.games.wordle.puzzles import date_of, score_text
from tests.live import Clock, running, share
from tests.loopback import Discord, nyt


def _morning(puzzle):
    return datetime.combine(date_of(puzzle), time(8), UTC)


def _cast(discord, games):
    guild = discord.guild()
    members = {name: guild.member(name.lower(), nick=f"{name} O'Neil") for name in {game[0] for game in games}}
    return guild, members, {str(member.id): name for name, member in members.items()}


def _text(puzzle, score, grid, hard):
    return share(puzzle, score, grid, hard) if grid else share(puzzle, score, hard=hard).splitlines()[0]


async def paste_all(database, games, rng):
    clock = Clock(_morning(max(game[1] for game in games) + 1))
    async with Discord(clock=clock) as discord:
        guild, members, names = _cast(discord, games)
        async with running(discord, database) as live:
            for name, puzzle, *result in rng.sample(games, len(games)):
                members[name].post(guild.general, _text(puzzle, *result), at=_morning(puzzle))
            await live.settle()
    return guild.id, names


async def deliver_mixed(database, games, rng):
    """Some paste, some correct a paste by editing or deleting it, and some only appear in the official recap.

    One week in four the bot is offline throughout, and comes back with a fresh IDENTIFY.
    """
    days = defaultdict(list)
    for name, puzzle, *result in games:
        days[puzzle].append((name, *result))
    clock = Clock(_morning(min(days) - 1))
    async with Discord(clock=clock) as discord:
        guild, members, names = _cast(discord, games)
        channel, streak, in_app = guild.general, 0, {}

        def live_through(puzzle):
            nonlocal streak, in_app
            clock.now = _morning(puzzle)
            clock.advance(minutes=rng.randrange(-420, 420))
            streak = streak + 1 if set(in_app) - {"X"} else 0
            if in_app:
                nyt.recap(channel, in_app, streak=streak)
            in_app = defaultdict(list)
            for name, score, grid, hard in days[puzzle]:
                member, way, text = members[name], rng.random(), _text(puzzle, score, grid, hard)
                clock.advance(minutes=rng.randrange(1, 30))
                if way < 0.5:
                    in_app[score if score < 7 else score_text(score)].append(rng.choice([member, member.nick]))
                if 0.4 < way < 0.8:
                    member.post(channel, text)
                elif way >= 0.8:
                    wrong = member.post(channel, share(puzzle, score % 7 + 1))
                    clock.advance(minutes=1)
                    wrong.edit(text) if way < 0.9 else (member.post(channel, text), wrong.delete())
                member.post(channel, "Wordle was rough today, 3/10")

        async with running(discord, database) as live:
            for first in range(min(days), max(days) + 2, 7):
                async with discord.disconnected(resume=False) if rng.random() < 0.25 else nullcontext():
                    for puzzle in range(first, first + 7):
                        live_through(puzzle)
                await live.tick()
    return guild.id, names
