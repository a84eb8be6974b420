"""Starting and stopping the bot, and saying in one line why it cannot start."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
import stamina

from analytics.errors import InputError
from bot.app.client import open_bot
from bot.app.retries import log_retry
from bot.core.settings import Settings

_PORTAL = "the Bot page of your application at https://discord.com/developers/applications"


class _WithoutToken(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def run(settings: Settings) -> None:
    token = settings.token.get_secret_value().strip()
    if not token:
        raise InputError(
            f"DISCORD_TOKEN is not set. Copy the token from {_PORTAL} into the environment or a .env file."
        )
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(token))
    # discord.py's debug level would log the text of messages.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # This warns of a missing intent that only prefix commands need.
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
    stamina.instrumentation.set_on_retry_hooks([log_retry])
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_until_stopped(settings, token))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


async def _until_stopped(settings: Settings, token: str) -> None:
    if task := asyncio.current_task():
        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    try:
        async with open_bot(settings) as bot:
            await bot.login(token)
            print(f"Invite Guesswork to a server: {bot.invite}", flush=True)
            # Full collections then skip everything imported so far, and stay too short to stall the loop.
            gc.freeze()
            await bot.connect()
    except discord.LoginFailure:
        raise InputError(
            f"Discord refused DISCORD_TOKEN. Press Reset Token on {_PORTAL} and use the new one."
        ) from None
    except discord.PrivilegedIntentsRequired:
        raise InputError(
            f"Switch on Message Content Intent on {_PORTAL}, or set GUESSWORK_MESSAGE_CONTENT=false to run without it."
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise InputError(
            "Discord's certificate could not be checked. Check the clock or, with python.org's Python on macOS, run "
            "Install Certificates.command in its folder under Applications."
        ) from None
    except (aiohttp.ClientError, discord.HTTPException, discord.ConnectionClosed, discord.GatewayNotFound) as error:
        reason = " ".join(str(error).replace(token, "[token]").split())[:200]
        raise InputError(f"Cannot connect to Discord ({reason}). Check the network and any shard settings.") from None
