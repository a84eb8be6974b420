"""`guesswork demo`: a simulated season through the real parser, store and replies."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import transfers
from bot.cli.pages import tour
from bot.cli.pages.html import Post, write_page
from bot.cli.pages.season import CAST, DAYS, Season
from bot.core.snowflakes import first_at
from bot.games.wordle.puzzles import puzzle_at
from bot.reading.messages import read_message
from bot.replies import questions
from bot.results.group import Group
from bot.store import answers, messages
from bot.store.database import open_database

NOW = datetime(2026, 6, 1, 18, tzinfo=UTC)
"""A Monday and the first of a month, so that the recap has both its champions."""
NOTICE = (
    f"Simulated data: {DAYS} days of made-up players and randomly drawn words, pasted as messages and read by the "
    "real parser, database and replies. Point at a spoiler to open it."
)
_SERVER = _CHANNEL = 1


async def _simulated_group() -> Group:
    season = Season(puzzle_at(NOW, UTC))
    events = [
        messages.Event(_SERVER, _CHANNEL, first_at(sent.timestamp()), 0, player, read_message(text, sent, UTC, {}))
        for sent, player, text in season.messages()
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder, "demo.db")
        async with open_database(path) as database:
            await answers.save(database, season.words)
            await messages.apply(database, events, NOW.timestamp())
        return (await transfers.load_group(path, _SERVER, NOW))[0]


def demo_posts() -> list[Post]:
    group = asyncio.run(_simulated_group())
    today, ben = group.today, CAST[1].player
    asked: list[tour.Asked] = [
        ("The daily recap", questions.Recap(today - 1, today - 2)),
        ("/today", questions.Today(today)),
        ("/leaderboard period:last-month", questions.Leaderboard(period="last-month", caller=ben)),
        (f"/predict puzzle:{today - 2} player:Ben", questions.Predict(today - 2, ben)),
        (f"/difficulty puzzle:{today - 2}", questions.Difficulty(today - 2)),
        ("/predict word:eerie", questions.Predict("eerie")),
        ("/difficulty", questions.Difficulty(today)),
        *tour.about_wordle(group, most=1),
        *tour.about_crosswords(group, most=1),
        ("/crossword estimate puzzles:200 perfect:101 one_short:48", questions.CrosswordEstimate(200, 101, 48)),
        ("/help", questions.Help()),
    ]
    return tour.answered(group, asked)


def write_demo(folder: Path) -> Path:
    return write_page(folder, "Guesswork demo: a simulated season", NOTICE, demo_posts())
