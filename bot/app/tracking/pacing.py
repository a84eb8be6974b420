"""discord.py takes every waiting gateway event before anything else may run, so a burst would hold up commands."""

import asyncio
from itertools import count
from typing import Any

import aiohttp
import discord

from bot.app.tracking.inbox import Inbox

EVENTS_A_TURN = 16
PAUSE = 0.005


def pace_gateway(client: discord.Client, inbox: Inbox) -> None:
    """Makes the client's gateway sockets give the event loop a turn every few events.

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
