"""Mends for discord.py's faults. They use its private names, which tests/bot/app/test_mends.py watches."""

import time
from typing import Any

import discord
from discord.gateway import ReconnectWebSocket

_PRUNE_SECONDS = 60


def survive_early_close(client: discord.AutoShardedClient, shard_id: int) -> None:
    """A socket that closes before HELLO during a reconnect would end the client. This has it back off and try again."""
    if shard := client.get_shard(shard_id):
        shard._parent._handled_exceptions += (ReconnectWebSocket,)


def notice_removals(client: discord.AutoShardedClient) -> None:
    """The sharded client would keep a server that removed the bot between two sessions, and say nothing."""
    parsers = client._connection.parsers
    ready = parsers["READY"]

    def ready_with_removals(data: Any) -> None:
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                parsers["GUILD_DELETE"]({"id": guild.id})
        ready(data)

    parsers["READY"] = ready_with_removals


def prune_buckets_seldom(client: discord.Client) -> None:
    """Each first request to a channel would look through every rate-limit bucket, which is quadratic in servers."""
    prune, last = client.http._try_clear_expired_ratelimits, time.monotonic()

    def prune_if_due() -> None:
        nonlocal last
        if time.monotonic() - last >= _PRUNE_SECONDS:
            last = time.monotonic()
            prune()

    client.http._try_clear_expired_ratelimits = prune_if_due  # type: ignore[method-assign]
