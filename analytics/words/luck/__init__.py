"""Skill and luck in a Wordle, from its words or from its colours alone. Needs numpy alone."""

from analytics.words.luck.colouring import grid_of
from analytics.words.luck.hindsight import better_guesses
from analytics.words.luck.judging import Judgement, RowLuck, judge, judge_all, rough_luck
from analytics.words.luck.plays import History, Play, play_of

__all__ = [
    "History",
    "Judgement",
    "Play",
    "RowLuck",
    "better_guesses",
    "grid_of",
    "judge",
    "judge_all",
    "play_of",
    "rough_luck",
]
