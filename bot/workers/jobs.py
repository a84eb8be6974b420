"""What worker processes run. The imports are inside, so that the bot's own process never loads a model."""

import asyncio
import gc
from datetime import datetime
from pathlib import Path

from bot.core.players import Player
from bot.replies.questions import Question
from bot.replies.reply import Reply
from bot.store.ledger import Imported, Ledger


def warm_up() -> None:
    from bot.replies import dispatch

    dispatch.rehearse()
    gc.freeze()


def answer(ledger: Ledger, question: Question, now: datetime) -> Reply:
    from bot.replies import dispatch
    from bot.results.counting import derive

    return dispatch.answer(derive(ledger, now), question)


def import_file(database: Path, server: int, data: bytes, filename: str, owner: Player, now: datetime) -> Imported:
    from bot import transfers

    return asyncio.run(transfers.import_file(database, server, data, filename, owner, now))


def undo_file(database: Path, server: int, data: bytes, filename: str, owner: Player, now: datetime) -> int:
    from bot import transfers

    return asyncio.run(transfers.undo_file(database, server, data, filename, owner, now))


def export_files(database: Path, server: int, player: Player | None, now: datetime) -> list[bytes]:
    from bot import transfers

    return transfers.uploads(asyncio.run(transfers.export(database, server, player, now)))
