"""`/compare` for Wordle. Archive games count."""

import numpy as np

from analytics.charts import head_to_head as chart
from analytics.players.dirichlet import DirichletComparison, dirichlet_compare
from analytics.players.head_to_head import games_to_settle, record
from analytics.players.skill import Skills
from bot.core.periods import window
from bot.core.wording import chance, count
from bot.replies import duels, names
from bot.replies.questions import Compare
from bot.replies.ratings import rate
from bot.replies.reply import Reply
from bot.results.group import Group


def compare(group: Group, question: Compare) -> Reply:
    span = window(question.period, group.today)
    when = "" if question.period == "all" else f" {span.label}"
    games = group.games.between(span.first, span.last)
    seats = duels.rivals(group, question, games.player, "Wordle results", when, "Paste a share in this server.")
    if isinstance(seats, Reply):
        return seats

    one, other = seats
    pair = group.players[one], group.players[other]
    own, theirs = (games.where(games.player == seat) for seat in seats)
    skills = rate(group, games)
    gap, tomorrow = skills.gap(one, other), skills.duel(one, other)
    days = record(own.puzzle, own.score, theirs.puzzle, theirs.score)
    published = dirichlet_compare(*(np.bincount(side.score, minlength=8)[1:7] for side in (own, theirs)))
    more = games_to_settle(gap.p_better, float(gap.posterior.variance), tomorrow.variance)
    curves = _curve(skills, one), _curve(skills, other)

    a, b = map(names.written, pair)
    lines = [
        f"**{duels.verdict(a, b, gap.p_better)}**{when and f' (games{when})'}",
        f"On an average day {a} needs {curves[0].estimate:.2f} guesses ({count(len(own), 'game')}) and "
        f"{b} {curves[1].estimate:.2f} ({count(len(theirs), 'game')}). "
        + duels.gap_text(a, b, gap.mean, gap.low, gap.high),
        f"{duels.record_text(a, b, days, 'day')} Tomorrow: {a} wins {chance(tomorrow.win)}, "
        f"a draw {chance(tomorrow.draw)}, {b} wins {chance(tomorrow.loss)}.",
        duels.settling(more),
        f"-# {_published(a, b, published)}",
    ]
    spread, difference = chart.Curve(*gap.curve(), gap.mean, gap.low, gap.high), published.difference
    return duels.Duel(pair, curves, spread, gap.p_better, days, "day", more).reply(
        lines,
        "Guesses on an average day",
        f"Allows for how hard each day was, and for luck. Bars are 95% intervals. All games{when}.",
        tomorrow={"win": tomorrow.win, "draw": tomorrow.draw, "loss": tomorrow.loss},
        dirichlet=duels.gap_figures(difference.mean, difference.low, difference.high, published.p_better),
    )


def _curve(skills: Skills, player: int) -> chart.Curve:
    low, high = skills.interval(player)
    return chart.Curve(*skills.curve(player), float(skills.skill[player]), float(low), float(high))


def _published(a: str, b: str, answer: DirichletComparison) -> str:
    gap = answer.difference
    favourite, p_better = (a, answer.p_better) if answer.p_better >= 0.5 - 1e-9 else (b, 1 - answer.p_better)
    return (
        f"The published Dirichlet-multinomial method, which ignores fails and hard days: {chance(p_better)} that "
        f"{favourite} is better; {duels.lead_text(a, b, gap.mean)} ({duels.range_text(a, b, gap.low, gap.high)})."
    )
