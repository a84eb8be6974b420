"""What the bot relies on beyond discord.py's documented interface. These fail when a release changes it."""

import inspect

import pytest
from discord import AutoShardedClient, backoff, http

from bot.app import client
from tests.groups import TODAY
from tests.live import share


async def test_the_private_names_are_still_there_and_still_used(live, discord, monkeypatch):
    bot = live.bot
    assert {"READY", "GUILD_DELETE"} <= bot._connection.parsers.keys()
    shard = bot.get_shard(0)._parent
    assert shard.ws._discord_parsers is bot._connection.parsers
    assert "_handled_exceptions" in inspect.getsource(type(shard).reconnect)
    assert "self._try_clear_expired_ratelimits()" in inspect.getsource(http.HTTPClient.get_ratelimit)
    assert list(inspect.signature(AutoShardedClient.launch_shard).parameters)[1:] == ["gateway", "shard_id", "initial"]
    assert shard.ws.socket.receive.__name__ == "paced_receive"

    reads, receive = [], shard.ws.socket.receive
    monkeypatch.setattr(shard.ws.socket, "receive", lambda **how: reads.append(how) or receive(**how))
    discord.guild()
    await discord.until(lambda: reads)


@pytest.mark.parametrize("refusals", [[503, "close"], ["close", "close", 503]])
async def test_it_outlasts_a_failing_gateway(live, discord, guild, general, ada, monkeypatch, refusals):
    monkeypatch.setattr(backoff.ExponentialBackoff, "delay", lambda _: 0.01)
    discord.gateway.refusals += refusals
    discord.gateway.drop()
    paste = ada.post(general, share(TODAY, 3))
    await discord.until(lambda: paste.reactions)
    assert not discord.gateway.refusals and await live.scores(guild) == {("ada", TODAY): 3}


async def test_the_overall_rate_limit_is_not_run_into_again_and_again(live, discord):
    discord.rate_limits = True
    for _ in range(60):
        discord.guild()
    await live.settle()
    statuses = [request.status for request in discord.requests]
    assert statuses.count(200) > 180 and 429 not in statuses[-60:]


def test_a_proxy_is_taken_from_the_environment(monkeypatch):
    monkeypatch.setattr(http.Route, "BASE", "https://127.0.0.1/api")
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:3128")
    for exempt, expected in (("", "http://127.0.0.1:3128"), ("127.0.0.1", None)):
        monkeypatch.setenv("no_proxy", exempt)
        assert client._proxy() == expected
