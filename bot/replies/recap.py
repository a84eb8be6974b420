"""The daily recap."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics import words
from analytics.charts import day as chart
from analytics.charts.theme import SCORES
from analytics.players.head_to_head import LIKELY
from bot.core.periods import Period, window
from bot.core.players import Player
from bot.core.wording import count, escape, listing
from bot.games.crossword.counts import title as crossword_title
from bot.games.wordle.puzzles import FAIL, date_of
from bot.replies import names
from bot.replies.leaderboard import wordle_board
from bot.replies.questions import Recap
from bot.replies.ratings import group_streaks, rate
from bot.replies.reply import Reply
from bot.replies.today import named, outlook, score_lines, winners
from bot.results.group import Games, Group, Solves

MOST_CHARACTERS = 2000
_MILESTONES = (7, 14, 30, 50)
_WORTH_SAYING = 0.5
"""Guesses under expectation."""
_PERIODS: dict[Period, str] = {"last-week": "the week", "last-month": "the month"}


@dataclass(frozen=True)
class _Expectation:
    shares: np.ndarray
    """Each of the day's players' chances of 1..6 and X, from the word's forecast or, without the word, any day's."""
    beaten: np.ndarray
    """By how many guesses each beat what their skill and the others' scores suggested."""


def recap(group: Group, question: Recap) -> Reply:
    puzzle, day = question.puzzle, date_of(question.puzzle)
    games = group.timely.between(puzzle, puzzle)
    solves = group.solves.where(group.solves.day == day.toordinal())
    if not (len(games) or len(solves)) or (question.patient and group.awaits_recap(puzzle)):
        return Reply("")
    when = f"{day:%A} {day.day} {day:%B}"
    rest = [*_crosswords(group, solves), *_champions(group, question), f"Today: {outlook(group, group.today)}"]
    if not len(games):
        picture, alt = _crossword_picture(group, solves, when)
        return Reply("\n".join([f"**{when}**", *rest]), picture, alt, {"played": 0})

    expectation = _expect(group, games, puzzle)
    verdict = _verdict(games, expectation, puzzle in group.answers)
    word = group.shown_word(puzzle)
    heading = f"Wordle {puzzle:,}{f' ({word.upper()})' if word else ''}, {when}"
    best = winners(games)
    first = f"**{heading}.** {_won(named(group, best), games, 250)}."
    rest = [verdict, *_surprise(group, games, expectation), *_milestones(group, games, puzzle), *rest]
    room = MOST_CHARACTERS - sum(len(line) + 1 for line in [first, *rest])
    scores = score_lines(group, games, room - 300)
    if sum(len(line) + 1 for line in scores) > room:
        scores = []
    rows = [
        chart.Row(
            label, named(group, games.player[games.score == score], _short), expected, score == games.score.min() < FAIL
        )
        for score, (label, expected) in enumerate(zip(SCORES, expectation.shares.sum(axis=0).tolist(), strict=True), 1)
    ]
    marks = "the word's forecast" if puzzle in group.answers else "an average day"
    footer = f"White marks: how many of these players {marks} would put on each score."
    picture = chart.draw(_won(named(group, best, _short), games, 36), f"{heading}. {verdict}", footer, rows)
    alt = f"Scores for Wordle {puzzle:,}. {'. '.join(score_lines(group, games, 700, lambda player: player.name[:32]))}."
    figures = {"played": len(games), "winners": named(group, best, lambda player: player.name)}
    return Reply("\n".join([first, *scores, *rest]), picture, alt, figures)


def _short(player: Player) -> str:
    return names.drawn(player, 20)


def _won(best: list[str], games: Games, room: int) -> str:
    return f"{listing(best, room)} won with {games.score.min()}/6" if best else "The word beat everyone"


def _expect(group: Group, games: Games, puzzle: int) -> _Expectation:
    skills = rate(group, group.timely.between(0, puzzle))
    [forecast] = words.expected_scores([group.answers.get(puzzle)])
    expected = skills.expected(games.player, puzzle, without=games.score)
    return _Expectation(skills.predict(games.player, None, forecast), expected - games.score)


def _verdict(games: Games, expectation: _Expectation, known: bool) -> str:
    """Harder or easier only when the gap is more than these few games would show by luck."""
    guesses = np.arange(1, FAIL + 1)
    means = expectation.shares @ guesses
    luck = np.sqrt((expectation.shares @ guesses**2 - means**2).sum()) / len(games)
    gap = games.score.mean() - means.mean()
    against = "forecast" if known else "usual"
    if abs(gap) >= max(1.3 * luck, 0.15):
        how = f"{'Harder' if gap > 0 else 'Easier'} than {against}"
    else:
        how = f"About as {against}" if abs(gap) < 0.3 else f"Within luck of the {against}"
    return f"{how}: {games.score.mean():.1f} guesses, against {means.mean():.1f}."


def _surprise(group: Group, games: Games, expectation: _Expectation) -> list[str]:
    beaten = expectation.beaten.round(1)
    if beaten.max() < _WORTH_SAYING:
        return []
    who = listing(named(group, games.player[beaten == beaten.max()]), 100)
    return [f"📈 {who} beat expectation by most: {beaten.max():.1f} guesses."]


def _milestones(group: Group, games: Games, puzzle: int) -> list[str]:
    days = group_streaks(group, puzzle).current[games.player]
    reached = np.flatnonzero((days > 0) & (np.isin(days, _MILESTONES) | (days % 100 == 0) | (days % 365 == 0)))
    reached = reached[np.argsort(-days[reached], kind="stable")]
    streaks = [
        f"{name} {days[row]:,} days" for name, row in zip(named(group, games.player[reached]), reached, strict=True)
    ]
    return [f"🔥 Streaks: {listing(streaks, 150)}."] if streaks else []


def _crosswords(group: Group, solves: Solves) -> list[str]:
    results = []
    for crossword in dict.fromkeys(solves.crossword.tolist()):
        own = solves.where(solves.crossword == crossword)
        own = own.where(np.argsort(own.unsolved, kind="stable"))
        name = crossword_title(group.series[own.series[0]], int(own.number[0]) or None, date.fromordinal(own.day[0]))
        counts = [f"{who} {left or 'clean'}" for who, left in zip(named(group, own.player), own.unsolved, strict=True)]
        results.append(f"{escape(name)} ({listing(counts, 100)})")
    return [f"✏️ Clues unsolved: {listing(results, 280)}."] if results else []


def _champions(group: Group, question: Recap) -> list[str]:
    lines = []
    for period, name in _PERIODS.items():
        span = window(period, question.puzzle + 1)
        if span.last > question.after and (champions := (board := wordle_board(group, span)).standings.champions):
            close = " It was too close to call." if board.p_lead is not None and board.p_lead < LIKELY else ""
            who, skill = listing(named(group, np.array(champions)), 150), board.describe(board.values[champions[0]])
            lines.append(f"🏆 **Champion{'s' * (len(champions) > 1)} of {name}: {who}**, {skill}.{close}")
    return lines


def _crossword_picture(group: Group, solves: Solves, when: str) -> tuple[bytes, str]:
    capped = np.minimum(solves.unsolved, 5)
    rows = [
        chart.Row(label, named(group, solves.player[capped == left], _short), best=left == capped.min())
        for left, label in enumerate(["0", "1", "2", "3", "4", "5+"][: capped.max() + 1])
    ]
    title = f"{len(rows[0].names):,} of {count(len(solves), 'crossword')} solved cleanly"
    return chart.draw(title, f"{when}. Clues left unsolved:", "Nobody posted a Wordle that day.", rows), f"{title}."
