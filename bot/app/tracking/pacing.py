"""Pacing what discord.py does as fast as it can: reading the gateway, and sending requests."""

import asyncio
import time
from itertools import count
from typing import Any

import aiohttp
import discord

from bot.app.tracking.inbox import Inbox

EVENTS_A_TURN = 16
PAUSE = 0.005
REQUESTS_A_SECOND = 48
_CAREFUL_SECONDS = 60


def pace_gateway(client: discord.Client, inbox: Inbox) -> None:
    """Makes the gateway's sockets give the event loop a turn every few events, or a burst would hold up commands.

    They pause while the inbox is behind, since a long queue makes garbage collection slow. They never wait for it to
    clear: commands must still arrive while the database is locked.
    """
    connect, events = client.http.ws_connect, count()

    async def paced_connect(*args: Any, **kwargs: Any) -> aiohttp.ClientWebSocketResponse:
        socket = await connect(*args, **kwargs)
        receive = socket.receive

        async def paced_receive(*args: Any, **kwargs: Any) -> Any:
            if next(events) % EVENTS_A_TURN == 0:
                await asyncio.sleep(PAUSE if inbox.behind else 0)
            return await receive(*args, **kwargs)

        socket.receive = paced_receive  # type: ignore[method-assign]
        return socket

    client.http.ws_connect = paced_connect  # type: ignore[method-assign]


def pace_requests() -> aiohttp.TraceConfig:
    """Keeps under Discord's overall limit for a while after any 429. Interactions are exempt.

    discord.py would run into that limit again every second, and 10,000 such answers get the address blocked.
    """
    careful_until = next_start = 0.0

    async def starting(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        nonlocal next_start
        now = time.monotonic()
        if now < careful_until and not {"interactions", "webhooks"} & set(request.url.parts):
            next_start = max(now, next_start + 1 / REQUESTS_A_SECOND)
            await asyncio.sleep(next_start - now)

    async def ended(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        nonlocal careful_until
        if request.response.status == 429:
            careful_until = time.monotonic() + _CAREFUL_SECONDS

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(starting)
    trace.on_request_end.append(ended)
    return trace
