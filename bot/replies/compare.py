"""`/compare` in any game: the real record first, and then the judgement of who is better."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from analytics.charts import head_to_head as chart
from analytics.charts.lettering import drawable
from analytics.players.dirichlet import DirichletComparison, Posterior
from analytics.players.head_to_head import HeadToHead, Record
from analytics.players.interface import Curve
from bot.core.wording import chance, chances, count, escape, plain
from bot.figures.cards import LATEST
from bot.figures.periods import period_named
from bot.figures.rivalries import Rivalry, rivalry_of, rivals_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies import names
from bot.replies.dispatch import answers
from bot.replies.menus import game_menu, period_menu
from bot.replies.phrases import fitted
from bot.replies.players import heading, level, no_results, played, rival_menu
from bot.replies.questions.players import Compare
from bot.replies.reply import Reply
from bot.results.group import Group

_UNLINKED = "Nobody has tried a series from both their lists, so an easy paper is hard to tell from skill."


@answers
def compare(question: Compare, group: Group) -> Reply:
    one, other = group.find(question.player), group.find(question.other)
    if question.player.key == question.other.key or (one is not None and one == other):
        return Reply("That is the same player twice: a certain draw. Pick two different people, or try `/stats`.")
    game, period = group.game(question.game), period_named(group, question.period)
    question = replace(question, game=game.key, period=period.key)
    when = "" if period.unit == "all" else period.label
    menus = (
        *game_menu(group, game.key, lambda key: replace(question, game=key)),
        *period_menu(group, period, lambda key: replace(question, period=key)),
    )
    results = group.logged(game, period.dates)
    missing = [who for who, at in ((question.player, one), (question.other, other)) if not len(results.of(at))]
    if missing or one is None or other is None:
        known = one is not None and other is not None
        return Reply(no_results(group, game, missing, escape(when)), controls=menus if known else ())

    found, pair = rivalry_of(group, game, one, other, period.dates), (group.players[one], group.players[other])
    written, titled, drawn, spoken = (
        (name(pair[0]), name(pair[1])) for name in (names.written, names.titled, names.drawn, names.spoken)
    )
    judged, record = found.judged, found.judged.record
    scope, basis = (
        f"{'crosswords' if game.has_series else game.name} {when}".strip(),
        "on these games" if when else "now",
    )
    averages = [game.figure(summary.average) for summary in found.summaries]
    real = f"{'Median times' if game.scale.kind == 'time' else 'Averages'}: {{}} {averages[0]}, {{}} {averages[1]}."
    # Only all the games forecast the next, so that it has one forecast.
    closing = real.format(*written) if when else _next(*written, judged)
    text, left = fitted(
        f"**{_standing(*written, record)}** at {escape(scope)}{_draws(record)}.",
        [f"{_verdict(*written, judged, basis)}.", closing if found.linked else _UNLINKED],
    )
    verdict, games = _verdict(*titled, judged, basis), _games(game, record, drawable(when) if when else "so far")
    if min(summary.games for summary in found.summaries) > LATEST:
        estimates = game.figure(judged.one.estimate), game.figure(judged.other.estimate)
        first, second = chances([judged.p_better, 1 - judged.p_better])
        shown = chart.Levels(judged, game.scale, game.mark, estimates, (first, second))
        picture = chart.draw(verdict, games, drawn, record, shown)
    else:
        title, subtitle = _standing(*titled, record), f"{games} {verdict}."
        picture = chart.draw(title, subtitle, drawn, record, _meetings(group, game, found))
    alt = f"Head to head in {plain(scope)}. {_standing(*spoken, record)}{_draws(record)}. {real.format(*spoken)}"
    rivals = rivals_of(group, game, one, period.dates)
    return Reply(
        text,
        picture,
        f"{alt} {_verdict(*spoken, judged, basis)}.",
        {"a": pair[0].name, "b": pair[1].name, "game": game.key} | _figures(found),
        details="\n".join([*left, *_details(game, *written, found)]),
        controls=(*menus, *rival_menu(group, rivals, other, lambda rival: replace(question, other=rival))),
    )


def _standing(a: str, b: str, record: Record) -> str:
    if not record.shared:
        return f"{a} and {b} have not met"
    if record.drawn == record.shared:
        return f"{a} and {b} are level"
    if record.won == record.lost:
        return f"{a} and {b} are level at {record.won:,}–{record.lost:,}"
    if record.won < record.lost:
        return f"{b} leads {a} {record.lost:,}–{record.won:,}"
    return f"{a} leads {b} {record.won:,}–{record.lost:,}"


def _draws(record: Record) -> str:
    return f", with {count(record.drawn, 'draw')}" if record.drawn else ""


def _games(game: Game, record: Record, when: str) -> str:
    return f"{played(game, record.shared)} in common {when}."


def _verdict(a: str, b: str, judged: HeadToHead, basis: str) -> str:
    """The favourite comes first, whichever way it was asked."""
    if round(judged.p_better, 2) == 0.5:
        return "Too close to call who is better: 50% each"
    favourite, sure = (a, chance(judged.p_better)) if judged.p_better > 0.5 else (b, chance(1 - judged.p_better))
    if judged.verdict == "close":
        return f"Too close to call: {sure} that {favourite} is better {basis}"
    return f"{favourite} is {'probably' if judged.verdict == 'likely' else 'very likely'} better {basis}: {sure}"


def _next(a: str, b: str, judged: HeadToHead) -> str:
    """The favourite comes first here too."""
    coming = judged.next_puzzle
    (best, a), (worst, b) = sorted([(coming.win, a), (coming.loss, b)], key=lambda side: -round(side[0], 6))
    win, draw, loss = chances([best, coming.draw, worst])
    return f"Next puzzle: {a} {win}, {f'a draw {draw}, ' * (draw != 'under 1%')}{b} {loss}."


def _meetings(group: Group, game: Game, found: Rivalry) -> list[chart.Meeting]:
    """Their latest puzzles: those that both played, if there are any."""
    rows = [{puzzle: row for row, puzzle in enumerate(side.puzzle.tolist())} for side in found.results]
    days = {puzzle: side.day[row] for side, own in zip(found.results, rows, strict=True) for puzzle, row in own.items()}
    meetings = []
    puzzles = sorted(rows[0].keys() & rows[1].keys() or days, key=lambda one: (days[one], one))[-LATEST:]
    for puzzle in puzzles:
        sides = [(side, own[puzzle]) for side, own in zip(found.results, rows, strict=True) if puzzle in own]
        scores = np.array([side.score[row] for side, row in sides])
        marks, badness = iter(map(game.mark, scores.tolist())), game.scale.badness(scores)
        first, second = (next(marks) if puzzle in own else "–" for own in rows)
        winner = int(badness.argmin()) if badness[0] != badness[-1] else None
        meetings.append(chart.Meeting(heading(group, *sides[0], len(puzzles)), (first, second), winner))
    return meetings


def _details(game: Game, a: str, b: str, found: Rivalry) -> list[str]:
    usual = "median" if game.scale.kind == "time" else "average"
    real = [
        f"{name}'s {usual} is {game.describe(one.average)} over {count(one.games, 'game')}"
        for name, one in zip((a, b), found.summaries, strict=True)
    ]
    judged = found.judged
    levels = [f"{name} {level(game, curve)}" for name, curve in ((a, judged.one), (b, judged.other))]
    lead = round(judged.one.estimate, game.decimals) - round(judged.other.estimate, game.decimals)
    return [
        f"**Real scores**: {'; '.join(real)}.",
        f"**Estimated levels**, as of the latest game, on an average puzzle, with 95% ranges: {', '.join(levels)}. "
        "They allow for luck, for how hard each puzzle was and for change over time, so they can disagree with "
        "the record." + " Recent grids count too: they show how well each game was played." * (game is WORDLE),
        f"So {_gap(game, a, b, lead, judged.gap)}. {_settling(judged.games_to_settle)}",
        *([_published(a, b, found.published)] if found.published else []),
    ]


def _gap(game: Game, a: str, b: str, lead: float, gap: Curve | Posterior) -> str:
    """The first's level less the second's, and its interval, without a minus sign."""
    lower, higher = (b, a) if game.scale.higher_is_better else (a, b)
    low, high, size = (game.figure(abs(value)) for value in (gap.low, gap.high, lead))
    finding = "they are level" if size == game.figure(0) else f"{lower if lead < 0 else higher} is ahead by {size}"
    if gap.low < 0 < gap.high:
        return f"{finding} (95% range: from {lower} ahead by {low} to {higher} ahead by {high})"
    return f"{finding} (95% range: {low} to {high})" if gap.low >= 0 else f"{finding} (95% range: {high} to {low})"


def _settling(games: int | None) -> str:
    if games is None:
        return "They are so evenly matched that no number of games is likely to settle it."
    if not games:
        return "That is enough games to call it settled."
    return f"About {count(games, 'more game')} each would give an even chance of settling it."


def _published(a: str, b: str, answer: DirichletComparison) -> str:
    favourite, p_better = (a, answer.p_better) if answer.p_better >= 0.5 - 1e-9 else (b, 1 - answer.p_better)
    return (
        "**The published Dirichlet-multinomial method** answers a narrower question, since it ignores fails, hard days "
        f"and change over time: {chance(p_better)} that {favourite} is better; "
        f"{_gap(WORDLE, a, b, answer.difference.mean, answer.difference)}."
    )


def _figures(found: Rivalry) -> dict[str, Any]:
    judged, gap = found.judged, found.judged.gap
    figures: dict[str, Any] = {"gap": gap.estimate, "low": gap.low, "high": gap.high, "p_a_better": judged.p_better}
    figures |= {"record": asdict(judged.record), "tomorrow": asdict(judged.next_puzzle)}
    figures["games_to_settle"] = judged.games_to_settle
    if published := found.published:
        ends = {"low": published.difference.low, "high": published.difference.high}
        figures["dirichlet"] = {"gap": published.difference.mean, **ends, "p_a_better": published.p_better}
    return figures
