"""A group that never pastes and sets no time zone: its games reach the bot as the official app's messages alone."""

from collections import defaultdict
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from bot.games.registry import WORDLE
from tests.live import Clock, running
from tests.loopback import Discord, nyt

HABITS = {
    "evenings in Los Angeles": (ZoneInfo("America/Los_Angeles"), 19),
    "mornings in Auckland": (ZoneInfo("Pacific/Auckland"), 6),
}


def _at(puzzle, habit):
    zone, hour = HABITS[habit]
    return datetime.combine(WORDLE.calendar.day_of(puzzle), time(hour), zone).astimezone(UTC)


def _recap(channel, puzzle, games, streak, rng, silent):
    """Whether the recap of a day that nobody solved has a picture is not known, so here it has none."""
    games, scores = sorted(games, key=lambda game: game[1]), defaultdict(list)
    for member, score, _ in games:
        scores["X" if score == 7 else score].append(member if rng.random() < 0.9 else member.nick)
    files = [nyt.picture(puzzle, [grid for _, _, grid in games])] if streak else []
    nyt.recap(channel, scores, streak=streak, files=files, silent=silent)


def _play(channel, puzzle, games, rng, silent):
    """Half of the games share a message with the next, except on a day that nobody solves."""
    clock, boards = channel.discord.clock, {}
    solved = any(score < 7 for _, score, _ in games)
    for member, _, grid in games:
        boards[member] = grid
        if not solved or member is games[-1][0] or len(boards) == 9 or rng.random() < 0.5:
            clock.advance(minutes=rng.randrange(1, 15))
            message = nyt.live(channel, puzzle, {one: rows[:5] for one, rows in boards.items()}, silent=silent)
            clock.advance(minutes=4)
            nyt.play_on(message, puzzle, boards, over=True, silent=silent)
            boards = {}


async def deliver(database, games, rng, habit, backfill=False):
    """Games are (name, puzzle, score with X as 7, grid, hard). Returns the server's id and the names by user id."""
    puzzles = [game[1] for game in games]
    clock = Clock(_at(min(puzzles) - 1, habit))
    async with Discord(clock=clock) as discord:
        guild, days, streak = discord.guild(), defaultdict(list), 0
        members = {name: guild.member(name.lower(), nick=f"{name} O'Neil") for name in sorted({g[0] for g in games})}
        for name, puzzle, score, grid, _ in games:
            days[puzzle].append((members[name], score, grid))
        async with running(discord, database) as live:
            for puzzle in range(min(puzzles), max(puzzles) + 2):
                clock.now = _at(puzzle, habit)
                clock.advance(minutes=rng.randrange(150))
                streak = streak + 1 if any(score < 7 for _, score, _ in days[puzzle - 1]) else 0
                if days[puzzle - 1]:
                    _recap(guild.general, puzzle - 1, days[puzzle - 1], streak, rng, backfill)
                _play(guild.general, puzzle, days[puzzle], rng, backfill)
                if puzzle % 7 == 0:
                    await live.settle()
            if backfill:
                await guild.member("admin", manager=True).run(guild.general, "backfill")
            await discord.until(lambda: not live.bot._tasks, timeout=300)
            await live.settle()
    return guild.id, {str(member.id): name for name, member in members.items()}
