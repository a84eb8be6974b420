import pytest

from tests.loopback import Discord
from tests.loopback.toy import Clock, running


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def discord(clock):
    async with Discord(clock=clock) as discord:
        yield discord


@pytest.fixture
def guild(discord):
    return discord.guild()


@pytest.fixture
def ada(guild):
    return guild.member("ada", global_name="Ada L", nick="Countess")


@pytest.fixture
async def bot(discord, ada):
    async with running(discord) as bot:
        yield bot


@pytest.fixture
def general(bot, guild):
    """The server's first channel as discord.py sees it."""
    return bot.get_channel(guild.general.id)
