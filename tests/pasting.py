"""A group's results in any games, pasted as shares to the real bot."""

from collections import defaultdict
from datetime import UTC, datetime, time, timedelta

from tests.live import Clock, running
from tests.loopback import Discord
from tests.shares import share_text


async def paste_results(database, results, rng):
    """Results are (name, game, day, score). Returns the server's id and the names by user id.

    Each is pasted on its day, alone or in one message with others of its player's.
    """
    shares = defaultdict(list)
    for name, game, day, score in results:
        shares[datetime.combine(day, time(15), UTC), name].append(share_text(game, day, score))
    async with Discord(clock=Clock(max(shares)[0] + timedelta(hours=1))) as discord:
        guild = discord.guild()
        members = {name: guild.member(name.lower()) for name in sorted({name for _, name in shares})}
        async with running(discord, database) as live:
            for (at, name), texts in sorted(shares.items()):
                while texts:
                    together = [texts.pop() for _ in range(rng.randint(1, min(len(texts), 4)))]
                    members[name].post(guild.general, "\n\n".join(together), at=at)
                await live.settle()
    return guild.id, {str(member.id): name for name, member in members.items()}
