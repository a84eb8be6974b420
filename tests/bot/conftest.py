import logging
import os

import pytest

from tests.live import Clock, running
from tests.loopback import Discord, check_requests


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(tmp_path):
    return tmp_path / "guesswork.db"


@pytest.fixture
async def discord(clock, caplog, request):
    """Fails the test if the bot broke one of Discord's limits, or logged an error that the test did not ask for."""
    async with Discord(clock=clock) as discord:
        yield discord
    assert not discord.violations
    if description := os.environ.get("DISCORD_OPENAPI"):
        assert not check_requests(discord.requests, description)
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not [record.getMessage() for record in errors if not record.name.startswith("discord.shard")]


@pytest.fixture
def guild(discord, clock):
    return discord.guild(joined_at=clock.ago(days=20))


@pytest.fixture
def general(guild):
    return guild.general


@pytest.fixture
def ada(guild):
    return guild.member("ada", global_name="Ada", manager=True)


@pytest.fixture
def ben(guild):
    return guild.member("ben", nick="Ben Smith")


@pytest.fixture
async def live(discord, database, ada, ben):
    async with running(discord, database) as live:
        yield live
