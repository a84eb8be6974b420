"""`/leaderboard` for Wordle. Only timely games count."""

import numpy as np
from scipy.special import ndtr

from analytics.players.standings import games_needed, rank
from analytics.players.tallies import averages, day_wins
from bot.core.periods import Window
from bot.replies.boards import Board, board_reply, streak_board, wins_board
from bot.replies.questions import Leaderboard, Ranking
from bot.replies.ratings import group_streaks, rate
from bot.replies.reply import Reply
from bot.results.group import Games, Group

SKILL_GAMES = 10
AVERAGE_GAMES = 30
"""The most games that a rank can take. An average is not pooled, so luck lasts longer in it."""


def leaderboard(group: Group, question: Leaderboard) -> Reply:
    how_to_join = "Paste your Wordle share in this server to be counted."
    if group.games.archive.any():
        how_to_join += " Archive games stay off the boards."
    return board_reply(group, question, lambda span: wordle_board(group, span, question.by), how_to_join)


def wordle_board(group: Group, span: Window, by: Ranking = "skill") -> Board:
    """A window's standings. Its winners, all who tied, are `standings.champions`."""
    games = group.timely.between(span.first, span.last)
    if by == "skill":
        return _by_skill(group, games)
    if by == "average":
        return _by_average(group, games)
    played = np.bincount(games.player, minlength=len(group.players))
    return _by_wins(games, played) if by == "wins" else _by_streak(group, span, played)


def _by_skill(group: Group, games: Games) -> Board:
    skills = rate(group, games)
    return Board(
        rank(skills.skill, skills.games, games_needed(skills.games, SKILL_GAMES)),
        skills.skill,
        skills.games,
        "Skill",
        "{:.2f} guesses on an average day".format,
        "Expected guesses on an average day.",
        "Allows for how hard each day was, and for luck. Bars are 95% intervals. X counts as 7.",
        skills.interval,
        lambda one, other: skills.gap(one, other).p_better,
    )


def _by_average(group: Group, games: Games) -> Board:
    skills = rate(group, games)
    difficulty = skills.expected(None, skills.puzzles)
    mean = averages(games.player, games.puzzle, games.score, difficulty, len(group.players))
    fair, error = mean.fair, mean.error
    adjusted = bool((np.abs(fair - mean.plain) > 0.005).any())
    return Board(
        rank(fair, skills.games, games_needed(skills.games, AVERAGE_GAMES)),
        fair,
        skills.games,
        "Average",
        f"{{:.2f}} guesses a game{', allowing for missed days' if adjusted else ''}".format,
        "Guesses a game.",
        "Allows for how hard any missed days were. Bars are 95% intervals. X counts as 7.",
        lambda rows: (np.maximum(fair[rows] - 1.96 * error[rows], 1), np.minimum(fair[rows] + 1.96 * error[rows], 7)),
        lambda one, other: float(ndtr((fair[other] - fair[one]) / np.hypot(error[one], error[other]))),
        {"Plain": mean.plain} if adjusted else {},
    )


def _by_wins(games: Games, played: np.ndarray) -> Board:
    return wins_board(
        day_wins(games.player, games.puzzle, games.score, len(played)),
        played,
        "A win is the best score of a day on which two or more played.",
        "All who tie for a day's best score win it. An X never wins.",
    )


def _by_streak(group: Group, span: Window, played: np.ndarray) -> Board:
    return streak_board(
        group_streaks(group, span.last, span.first).best,
        None if span.finished else group_streaks(group, first=span.first).current,
        played,
        "The longest run of puzzles solved.",
        "An X or a missed day ends a streak. Archive games do not count.",
    )
