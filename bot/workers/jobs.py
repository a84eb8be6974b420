"""What worker processes run. The imports are inside, so that the bot's own process never loads a model."""

import asyncio
import ctypes
import gc
import logging
import multiprocessing
import os
import sys
import threading
import time
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from inspect import iscoroutine
from multiprocessing.process import BaseProcess
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from bot.replies.questions import Question
from bot.replies.reply import Reply

if TYPE_CHECKING:
    from bot.results.group import Group

log = logging.getLogger(__name__)

_LARGE_SECONDS = 0.25


@dataclass(frozen=True)
class Answer(Reply):
    """A reply that knows what was asked, so that its Details button can ask again."""

    question: Question = field(kw_only=True)
    part: int = field(default=0, kw_only=True)
    """0 for the reply itself, and from 1 up for its followers."""


def begin(warm: bool) -> None:
    """Makes the process end with its parent, even one that is killed."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    if warm:
        _warm_up()
    elif hasattr(os, "nice"):
        os.nice(10)


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def _warm_up() -> None:
    """Loads the replies, the word model and the fonts, so that the first member to ask does not wait for them."""
    from bot.core.players import Player
    from bot.replies.questions.luck import Luck
    from bot.replies.questions.players import Difficulty

    # A process whose start fails would be started again without end.
    try:
        for question in Difficulty("guess"), Luck(Player.named("A"), 0, "Y..../GGGGG", "adieu paths"):
            with_group(f"{__name__}:answer", None, None, datetime.fromtimestamp(0, UTC), question)
    except Exception:
        log.exception("A worker could not warm up")
    gc.freeze()


def call(job: str, *arguments: Any) -> Any:
    """Runs the function, plain or async, that is named as `package.module:function`."""
    result = resolve_name(job)(*arguments)
    return asyncio.run(result) if iscoroutine(result) else result


def with_group(job: str, database: Path | None, server: int | None, now: datetime, *arguments: Any) -> Any:
    from bot.results.group import Group
    from bot.store.snapshot import open_snapshot

    start = time.process_time()
    with open_snapshot(database, server) as snapshot:
        result = call(job, Group(snapshot, now), *arguments)
    if time.process_time() - start > _LARGE_SECONDS:
        _give_memory_back()
    return result


def _give_memory_back() -> None:
    """glibc would keep the room that a large server's arrays took for as long as the worker lives."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def answer(group: "Group", question: Question) -> Answer:
    from bot.replies import dispatch

    reply = dispatch.answer(group, question)
    first, *followers = (
        Answer(**vars(replace(one, figures={}, followers=())), question=question, part=part)
        for part, one in enumerate((reply, *reply.followers))
    )
    return replace(first, followers=tuple(followers))
