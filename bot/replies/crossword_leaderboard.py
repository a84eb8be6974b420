"""`/leaderboard game:crossword`."""

import numpy as np

from analytics.crosswords.tallies import clean_streaks, puzzle_wins
from analytics.players.standings import games_needed, rank
from bot.core.periods import Window
from bot.games.wordle.puzzles import date_of, oldest_live
from bot.replies.boards import Board, board_reply, streak_board, wins_board
from bot.replies.leaderboard import AVERAGE_GAMES, SKILL_GAMES
from bot.replies.questions import Leaderboard, Ranking
from bot.replies.reply import Reply
from bot.replies.solvers import HOW_TO_LOG, logged, rate_solvers, within
from bot.results.group import Group, Solves


def crossword_leaderboard(group: Group, question: Leaderboard) -> Reply:
    advice = HOW_TO_LOG
    if question.by != "streak" and group.solves.completion.any():
        advice += " Completion shares count only for `by:streak`."
    return board_reply(group, question, lambda span: _board(group, span, question.by), advice)


def _board(group: Group, span: Window, by: Ranking) -> Board:
    solves = within(group.solves, span)
    solves = solves if by == "streak" else logged(solves)
    tries = np.bincount(solves.player, minlength=len(group.players))
    if by == "streak":
        return _by_streak(group, span, solves, tries)
    if by == "wins":
        return _by_wins(solves, tries)
    return _by_skill(group, solves) if by == "skill" and len(solves) else _by_average(solves, tries)


def _by_skill(group: Group, solves: Solves) -> Board:
    ratings = rate_solvers(group, solves)
    skill = ratings.solvers
    return Board(
        rank(skill.value, skill.tries, games_needed(skill.tries, SKILL_GAMES)),
        skill.value,
        skill.tries,
        "Skill",
        "{:.2f} clues unsolved on an average crossword".format,
        "Clues unsolved on an average crossword.",
        "Allows for how hard each series and crossword was, and for luck. Bars are 95% intervals.",
        skill.interval,
        ratings.p_better,
        noun="puzzle",
    )


def _by_average(solves: Solves, tries: np.ndarray) -> Board:
    mean = np.bincount(solves.player, solves.unsolved, len(tries)) / np.maximum(tries, 1)
    return Board(
        rank(mean, tries, games_needed(tries, AVERAGE_GAMES)),
        mean,
        tries,
        "Average",
        "{:.2f} clues unsolved a crossword".format,
        "Clues unsolved a crossword.",
        "A plain average: it favours those who pick easy crosswords. The skill board does not.",
        noun="puzzle",
    )


def _by_wins(solves: Solves, tries: np.ndarray) -> Board:
    return wins_board(
        puzzle_wins(solves.player, solves.crossword, solves.unsolved, len(tries)),
        tries,
        "A win is the fewest unsolved on a crossword that two or more tried.",
        "All who tie for a crossword's best result win it.",
        noun="puzzle",
    )


def _by_streak(group: Group, span: Window, solves: Solves, tries: np.ndarray) -> Board:
    open_from = date_of(oldest_live(group.now)).toordinal()
    runs = clean_streaks(solves.player, solves.day, solves.unsolved, len(tries), open_from)
    return streak_board(
        runs.best,
        None if span.finished else runs.current,
        tries,
        "The longest run of days with a clean solve.",
        "A day without a clean solve ends a streak. Completion shares count.",
        noun="puzzle",
    )
