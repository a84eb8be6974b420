"""`guesswork demo`: a simulated season through the real parser, store and replies."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from analytics.charts import theme
from bot.cli.pages.html import write_page
from bot.cli.pages.season import CAST, DAYS, Season
from bot.core.seasons import OVERALL
from bot.core.snowflakes import first_at
from bot.figures.luck import day_luck
from bot.games.registry import GAMES, WORDLE
from bot.games.wordle.puzzles import puzzle_at
from bot.reading.messages import read_message
from bot.replies.dispatch import answer
from bot.replies.questions import Question, contests, players
from bot.replies.questions.luck import Luck
from bot.replies.reply import Reply
from bot.results.group import Group
from bot.store import answers, messages
from bot.store.database import open_database
from bot.store.events import Event
from bot.store.snapshot import open_snapshot

NOW = datetime(2026, 5, 22, 18, tzinfo=UTC)
"""A Friday late in a month, so that the week's race and the month's are both on."""
_SERVER = _CHANNEL = 1
_SQUARES = {
    "⬛": theme.GRID,
    "⬜": theme.MUTED,
    "🟨": theme.YELLOW,
    "🟩": theme.GREEN,
    "🟦": theme.BLUE,
    "🟪": theme.PURPLE,
}
"""Painted by the page, since not every machine has a font of emoji."""


@dataclass(frozen=True)
class Paste:
    name: str
    text: str
    recorded: str


@dataclass(frozen=True)
class Demo:
    pastes: list[Paste]
    """The latest message in each game."""
    chapters: dict[str, list[tuple[str, Reply]]]
    """By heading: what a member typed, and the answer."""


async def _record(path: Path) -> list[Paste]:
    season, events, pastes = Season(puzzle_at(NOW, UTC)), [], {}
    for sent, player, text in season.messages():
        reading = read_message(text, sent, UTC, {})
        events.append(Event(_SERVER, _CHANNEL, first_at(sent.timestamp()), 0, player, reading))
        [claim] = reading.claims
        game = GAMES[claim.game]
        pastes[game] = Paste(
            player.name, text, f"{game.write(claim.score)} in {game.title(claim.number, claim.day, claim.series)}"
        )
    async with open_database(path) as database:
        await answers.save(database, season.words)
        await messages.apply(database, events, NOW.timestamp())
    return [pastes[game] for game in GAMES.values() if game in pastes]


def _questions(group: Group) -> dict[str, dict[str, Question]]:
    """By chapter, and by what a member would type. The best come first."""
    ada, ben, chloe, dev = (habits.player for habits in CAST[:4])
    yesterday = group.today - timedelta(days=1)
    ended = WORDLE.calendar.number_on(yesterday) or 0
    luckiest = day_luck(group, ended).luckiest
    lucky = group.players[luckiest.player] if luckiest else ada
    return {
        "The best of it": {
            "The daily recap": contests.Recap(yesterday, yesterday - timedelta(days=1)),
            "/leaderboard game:overall period:week": contests.Leaderboard(OVERALL, "week", caller=ben),
            f"/luck player:{lucky.name} puzzle:{ended}": Luck(lucky, ended),
            "/compare player:Ada other:Chloé": players.Compare(ada, chloe),
        },
        "Contests": {
            "/today": contests.Today(caller=dev),
            "/leaderboard game:wordle period:month": contests.Leaderboard(WORDLE.key, "month", caller=ben),
            "A month's champion": contests.Champion(OVERALL, "last-month"),
            "/records": contests.Records(caller=ben),
        },
        "Players": {
            "/stats player:Ben game:wordle": players.Stats(ben, WORDLE.key),
            "/stats player:Chloé game:nyt-mini": players.Stats(chloe, "nyt-mini"),
            "/leaderboard by:skill": contests.Leaderboard(by="skill"),
            "/form player:Ada": players.Form(ada),
        },
        "Words and trends": {
            "/predict word:eerie": players.Predict("eerie"),
            f"/difficulty puzzle:{ended}": players.Difficulty(ended),
            "/difficulty": players.Difficulty(ended + 1),
            "/trends view:words": players.Trends("words"),
            "/trends view:turnout": players.Trends("turnout"),
            "/trends view:hard-mode": players.Trends("hard-mode"),
        },
        "Crosswords": {
            "/crossword fit player:Chloé": players.CrosswordFit(chloe),
            "/crossword puzzles": players.CrosswordPuzzles(),
            "/crossword estimate puzzles:200 perfect:101 one_short:48": players.CrosswordEstimate(200, 101, 48),
        },
        "Every command": {"/help": players.Help()},
    }


def demo() -> Demo:
    with TemporaryDirectory() as folder:
        pastes = asyncio.run(_record(path := Path(folder, "demo.db")))
        with open_snapshot(path, _SERVER) as snapshot:
            group = Group(snapshot, NOW)
            chapters = {
                heading: [(typed, answer(group, question)) for typed, question in questions.items()]
                for heading, questions in _questions(group).items()
            }
    return Demo(pastes, chapters)


def write_demo(folder: Path) -> Path:
    return write_page(folder, "demo.html", **vars(demo()), days=DAYS, other_games=len(GAMES) - 1, squares=_SQUARES)
