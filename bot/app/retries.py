"""Which failures can pass, and how long to wait before trying again."""

import logging
from collections.abc import AsyncIterable

import aiohttp
import discord
import stamina

from bot.store.database import Unavailable

log = logging.getLogger(__name__)

FIRST_WAIT = 2.0
LONGEST_WAIT = 900.0


def can_pass(error: BaseException) -> bool:
    """A refusal is never repeated: Discord blocks an address that collects thousands."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, Unavailable | aiohttp.ClientError | OSError)


def attempts(what: str) -> AsyncIterable[stamina.Attempt]:
    """For `async for attempt in attempts(...): with attempt: ...`, until it works or fails for good."""
    waits = {"wait_initial": FIRST_WAIT, "wait_max": LONGEST_WAIT, "wait_jitter": FIRST_WAIT}
    return stamina.retry_context(can_pass, attempts=None, timeout=None, name=what, wait_exp_base=2, **waits)


def log_retry(details: stamina.instrumentation.RetryDetails) -> None:
    """Other errors can quote an address, which may hold a puzzle's word."""
    error = details.caused_by
    cause = str(error)[:200] if isinstance(error, discord.HTTPException | Unavailable) else type(error).__name__
    log.warning("%s failed (%s), and will be tried again in %.0f s", details.name, cause, details.wait_for)
