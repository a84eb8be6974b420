"""`/compare` for Wordle. Archive games count."""

from dataclasses import asdict
from typing import Any

import numpy as np

from analytics.charts import head_to_head as chart
from analytics.players.dirichlet import DirichletComparison, dirichlet_compare
from analytics.players.head_to_head import Record, games_to_settle, record
from analytics.players.skill import Gap, Skills
from bot.periods import window
from bot.questions import Compare
from bot.replies import names
from bot.replies.duels import settling, verdict
from bot.replies.ratings import rate
from bot.replies.reply import Reply
from bot.replies.wording import chance, count, listing
from bot.results.group import Group


def compare(group: Group, question: Compare) -> Reply:
    if question.player.key == question.other.key:
        return Reply("That is the same player twice: a certain draw. Pick two different people, or try `/stats`.")
    span = window(question.period, group.today)
    when = "" if question.period == "all" else f" {span.label}"
    games = group.games.between(span.first, span.last)
    seats, missing = [], []
    for player in (question.player, question.other):
        seat = group.find(player)
        if seat is not None and (games.player == seat).any():
            seats.append(seat)
        else:
            missing.append(names.written(player if seat is None else group.players[seat]) or "that member")
    if missing:
        advice = "Try a longer period, or paste" if when else "Paste"
        return Reply(f"No Wordle results for {listing(missing)}{when or ' yet'}. {advice} a share in this server.")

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
        f"**{verdict(a, b, gap.p_better)}**{when and f' (games{when})'}",
        f"On an average day {a} needs {curves[0].estimate:.2f} guesses ({count(len(own), 'game')}) and "
        f"{b} {curves[1].estimate:.2f} ({count(len(theirs), 'game')}). {_gap(a, b, gap)}",
        f"{_record(a, b, days)} Tomorrow: {a} wins {chance(tomorrow.win)}, a draw {chance(tomorrow.draw)}, "
        f"{b} wins {chance(tomorrow.loss)}.",
        settling(more),
        f"-# {_published(a, b, published)}",
    ]
    drawn = names.titled(pair[0]), names.titled(pair[1])
    picture = chart.draw(
        verdict(*drawn, gap.p_better),
        _record(*drawn, days),
        f"Allows for how hard each day was, and for luck. Bars are 95% intervals. All games{when}.",
        (names.drawn(pair[0]), names.drawn(pair[1])),
        curves,
        chart.Curve(*gap.curve(), gap.mean, gap.low, gap.high),
        (chance(gap.p_better), chance(1 - gap.p_better)),
        ("Guesses on an average day", "Who is better, by how much"),
    )
    plain = pair[0].name[:60], pair[1].name[:60]
    alt = f"Curves of each player's likely skill, and of the gap. {verdict(*plain, gap.p_better)}. {_gap(*plain, gap)}"
    difference = published.difference
    figures = {
        "a": pair[0].name,
        "b": pair[1].name,
        **_gap_figures(gap.mean, gap.low, gap.high, gap.p_better),
        "record": asdict(days),
        "tomorrow": {"win": tomorrow.win, "draw": tomorrow.draw, "loss": tomorrow.loss},
        "games_to_settle": more,
        "dirichlet": _gap_figures(difference.mean, difference.low, difference.high, published.p_better),
    }
    return Reply("\n".join(lines), picture, alt, figures)


def _gap_figures(gap: float, low: float, high: float, p_better: float) -> dict[str, Any]:
    return {"gap": gap, "low": low, "high": high, "p_a_better": p_better}


def _curve(skills: Skills, player: int) -> chart.Curve:
    low, high = skills.interval(player)
    return chart.Curve(*skills.curve(player), float(skills.skill[player]), float(low), float(high))


def _range(a: str, b: str, low: float, high: float) -> str:
    """An interval of a's skill less b's, without a minus sign."""
    if high <= 0 or low >= 0:
        return "{:.2f} to {:.2f}".format(*sorted([abs(low), abs(high)]))
    return f"from {a} ahead by {-low:.2f} to {b} ahead by {high:.2f}"


def _lead(a: str, b: str, gap: float) -> str:
    return "they are level" if abs(gap) < 0.005 else f"{a if gap < 0 else b} is ahead by {abs(gap):.2f}"


def _gap(a: str, b: str, gap: Gap) -> str:
    return f"So {_lead(a, b, gap.mean)} (95% range: {_range(a, b, gap.low, gap.high)})."


def _record(a: str, b: str, days: Record) -> str:
    if not days.shared:
        return "They have not played the same puzzle."
    return f"On {count(days.shared, 'shared day')}: {a} won {days.won:,}, {days.drawn:,} drawn, {b} won {days.lost:,}."


def _published(a: str, b: str, answer: DirichletComparison) -> str:
    gap = answer.difference
    favourite, p_better = (a, answer.p_better) if answer.p_better >= 0.5 - 1e-9 else (b, 1 - answer.p_better)
    return (
        f"The published Dirichlet-multinomial method, which ignores fails and hard days: {chance(p_better)} that "
        f"{favourite} is better; {_lead(a, b, gap.mean)} ({_range(a, b, gap.low, gap.high)})."
    )
