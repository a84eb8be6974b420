"""`/compare game:crossword`: fair between people who solve different papers."""

import numpy as np

from analytics.charts import head_to_head as chart
from analytics.crosswords.ratings import Rates
from analytics.players.head_to_head import games_to_settle, record
from bot.core.periods import window
from bot.core.wording import count
from bot.replies import duels, names
from bot.replies.questions import Compare
from bot.replies.reply import Reply
from bot.replies.solvers import HOW_TO_LOG, logged, rate_solvers, within
from bot.results.group import Group, Solves


def crossword_compare(group: Group, question: Compare) -> Reply:
    span = window(question.period, group.today)
    when = "" if question.period == "all" else f" {span.label}"
    solves = logged(within(group.solves, span))
    seats = duels.rivals(group, question, solves.player, "counts of unsolved clues", when, HOW_TO_LOG)
    if isinstance(seats, Reply):
        return seats

    one, other = seats
    pair = group.players[one], group.players[other]
    own, theirs = (solves.where(solves.player == seat) for seat in seats)
    ratings = rate_solvers(group, solves)
    gap, p_better = ratings.gap(one, other), ratings.p_better(one, other)
    shared = record(own.crossword, own.unsolved, theirs.crossword, theirs.unsolved)
    more = games_to_settle(p_better, ratings.ratio_variance(one, other), ratings.puzzle_variance(one, other))
    curves = _curve(ratings.solvers, one), _curve(ratings.solvers, other)

    a, b = map(names.written, pair)
    lines = [
        f"**{duels.verdict(a, b, p_better)}** (crosswords{when})",
        f"On this server's average crossword {a} leaves {curves[0].estimate:.2f} clues unsolved "
        f"({count(len(own), 'crossword')}) and {b} {curves[1].estimate:.2f} ({count(len(theirs), 'crossword')}). "
        + duels.gap_text(a, b, gap.estimate, gap.low, gap.high),
        duels.record_text(a, b, shared, "crossword"),
        duels.settling(more, "shared crossword" if more else "crossword"),
    ]
    if not _linked(solves, own, theirs):
        lines.append("-# Nobody has tried a series from both their lists, so an easy paper is hard to tell from skill.")
    spread = chart.Curve(gap.values, gap.density, gap.estimate, gap.low, gap.high)
    return duels.Duel(pair, curves, spread, p_better, shared, "crossword", more).reply(
        lines,
        "Clues unsolved on average",
        f"Allows for how hard each series and crossword was. Bars are 95%. All crosswords{when}.",
    )


def _linked(solves: Solves, own: Solves, theirs: Solves) -> bool:
    """Whether anyone, the two included, has tried both a series that one solves and a series that the other does."""
    first, second = (np.bincount(solves.player, np.isin(solves.series, side.series)) > 0 for side in (own, theirs))
    return bool((first & second).any())


def _curve(skills: Rates, solver: int) -> chart.Curve:
    """Scaled to its own peak: a near-perfect solver's spike would flatten the other's curve."""
    (values, density), (low, high) = skills.curve(solver), skills.interval(solver)
    return chart.Curve(values, density / density.max(), float(skills.value[solver]), float(low), float(high))
