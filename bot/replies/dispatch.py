"""The one way from a question to its reply, for slash commands, the recap, the demo and reports."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from bot.replies import questions
from bot.replies.compare import compare
from bot.replies.crossword_compare import crossword_compare
from bot.replies.crossword_fit import crossword_estimate, crossword_fit
from bot.replies.crossword_leaderboard import crossword_leaderboard
from bot.replies.crossword_puzzles import crossword_puzzles
from bot.replies.form import form
from bot.replies.help import help_reply
from bot.replies.leaderboard import leaderboard
from bot.replies.predict import difficulty, predict
from bot.replies.questions import Question
from bot.replies.recap import recap
from bot.replies.reply import Reply
from bot.replies.stats import stats
from bot.replies.today import score, today
from bot.replies.trends import trends
from bot.results.counting import derive
from bot.results.group import Group
from bot.store.ledger import Ledger

_REPLIES: dict[type[Question], Callable[[Group, Any], Reply]] = {
    questions.Compare: lambda group, asked: (compare if asked.game == "wordle" else crossword_compare)(group, asked),
    questions.CrosswordEstimate: crossword_estimate,
    questions.CrosswordFit: crossword_fit,
    questions.CrosswordPuzzles: crossword_puzzles,
    questions.Difficulty: difficulty,
    questions.Form: form,
    questions.Help: help_reply,
    questions.Leaderboard: lambda group, asked: (leaderboard if asked.game == "wordle" else crossword_leaderboard)(
        group, asked
    ),
    questions.Predict: predict,
    questions.Recap: recap,
    questions.Score: score,
    questions.Stats: stats,
    questions.Today: today,
    questions.Trends: trends,
}


def answer(group: Group, question: Question) -> Reply:
    return _REPLIES[type(question)](group, question)


def rehearse() -> None:
    """Loads the word model and the fonts, so that the first member to ask does not wait for them."""
    answer(derive(Ledger(), datetime.fromtimestamp(0, UTC)), questions.Difficulty("guess"))
