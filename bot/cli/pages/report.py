"""`guesswork report`: a sheet through the real store and replies."""

from dataclasses import replace
from datetime import UTC, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from analytics.errors import InputError
from bot import transfers
from bot.cli.pages import tour
from bot.cli.pages.html import write_page
from bot.core.players import Player
from bot.core.wording import count
from bot.games.wordle.puzzles import date_of
from bot.replies.crossword_fit import crossword_figures
from bot.replies.ratings import player_figures
from bot.results.group import Group

_SERVER = 1
CARDS = 12
"""How many of the keenest players get pictures of their own. The JSON has everyone."""


async def read_group(data: bytes, filename: str, now: datetime) -> Group:
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.db")
        await transfers.import_file(path, _SERVER, data, filename, Player.named(Path(filename).stem), now)
        group, _ = await transfers.load_group(path, _SERVER, now)
    if not group.players:
        raise InputError("The sheet holds no results.")
    if not len(group.games):
        return group
    # An old sheet is seen from just after its last game, or its calendars and trends would be empty.
    return replace(group, now=min(now, datetime.combine(date_of(int(group.games.puzzle[-1]) + 1), time(12), UTC)))


def figures(group: Group) -> dict[str, Any]:
    return {**player_figures(group), "crosswords": crossword_figures(group)}


def write_report(group: Group, filename: str, folder: Path) -> Path:
    posts = tour.answered(group, [*tour.about_wordle(group, CARDS), *tour.about_crosswords(group, CARDS)])
    notice = (
        f"{count(len(group.games), 'Wordle result')} and {count(len(group.solves), 'crossword')} "
        f"from {count(len(group.players), 'player')}, as the bot would show them."
    )
    return write_page(folder, f"Guesswork report: {filename}", notice, posts)
