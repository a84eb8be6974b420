"""`/trends`: a group's turnout, its hard-mode share, and its most remarkable words."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date, timedelta
from typing import Any

import numpy as np

from analytics import turnout
from analytics.charts import share_over_time, word_extremes
from analytics.charts import turnout as turnout_chart
from analytics.study import hard_mode
from analytics.study.extremes import Extremes, Standout
from analytics.trends import ShareCourse
from bot.core.wording import count, listing
from bot.figures.trends import FEWEST_DAYS, FEWEST_WORDS, attendance_of, hard_mode_of, word_ranking
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies.dispatch import answers
from bot.replies.menus import game_menu
from bot.replies.questions.players import Trends, View
from bot.replies.reply import Choice, Reply
from bot.results.group import Group

_SHOWN_DAYS = 84
_VIEWS: dict[View, str] = {"turnout": "Turnout", "hard-mode": "Hard mode", "words": "Words"}
_MORE = "Keep sharing, or bring in older results with `/backfill`."
_ATTRIBUTES = {
    "frequency": ("commoner", "commoner words"),
    "repeats": ("repetitive", "repeated letters"),
    "syllables": ("longer to say", "more syllables"),
    "polarity": ("more positive", "more positive words"),
    "subjectivity": ("more emotive", "more emotive words"),
    "other": ("a minor word", "minor parts of speech"),
}


@answers
def trends(question: Trends, group: Group) -> Reply:
    plays_wordle = WORDLE in group.games or not group.games
    views = tuple(Choice(label, Trends(view), view == question.view) for view, label in _VIEWS.items())
    if question.view == "turnout":
        game = group.game(question.game)
        games = game_menu(group, game.key, lambda key: Trends("turnout", key))
        return replace(_turnout(group, game), controls=(*views * plays_wordle, *games))
    if not plays_wordle:
        return Reply(
            "That view is about Wordle's words and modes, and this server plays other games.", controls=views[:1]
        )
    return replace(_hard_mode(group) if question.view == "hard-mode" else _words(group), controls=views)


def _needs(what: str, days: int, kind: str, have: int) -> str:
    return f"{what} needs {days} {kind}, and this server has {have}: {days - have} more to go. {_MORE}"


def turnout_figures(made: turnout.Turnout, first: date) -> list[dict[str, Any]]:
    """One entry a day."""
    rows = np.column_stack([made.expected, made.low, made.high]).tolist()
    return [
        {"date": (first + timedelta(days=ahead)).isoformat(), "expected": expected, "low": low, "high": high}
        for ahead, (expected, low, high) in enumerate(rows)
    ]


def _turnout(group: Group, game: Game) -> Reply:
    found, today = attendance_of(group, game)
    waiting = _needs("A turnout forecast", turnout.FEWEST_DAYS, "finished days with games", found.days_played)
    if found.days < FEWEST_DAYS:
        return Reply(waiting)

    made, details = found.forecast, ""
    lately = f"{game.name} had {found.lately:,.1f} players a day over the last {min(found.days, turnout.WEEK)} days"
    title, outlook = f"{found.average:,.1f} {game.name} players a day so far", waiting
    if made:
        daily = round(found.expected)
        title = f"Expect about {count(daily, 'player')} a day" if daily else "Expect most days to have no players"
        ranges = [
            f"{when}: about {made.expected[day]:,.0f} ({_between(made.low[day], made.high[day])})."
            for when, day in (("Today", 0), ("A week from today", turnout.WEEK))
        ]
        outlook = f"{title}.\n{' '.join(ranges)}"
        details = (
            f"{made.model}, pooled with the runners-up in a backtest on this server's {found.days:,} finished days. "
            "Nine days in ten should fall within their range."
        )
    return Reply(
        f"**{lately}.** {outlook}",
        turnout_chart.draw(title, "", today.toordinal(), found.counts[-_SHOWN_DAYS:], made, f"{game.name} players"),
        f"Players on each day{', and the next two weeks' if made else ''}. {lately}. {title}.",
        {"days": len(found.counts), "forecast": turnout_figures(made, today) if made else []},
        details=details,
    )


def _between(low: float, high: float) -> str:
    return f"{low:,.0f} to {high:,.0f}" if round(low) < round(high) else "with little doubt"


def _phrases(attribute: str) -> tuple[str, str]:
    """What fits after "the word is", and before "go with". Any attribute not listed is a part of speech."""
    return _ATTRIBUTES.get(attribute, (f"{'an' if attribute[0] in 'aeiou' else 'a'} {attribute}", f"{attribute}s"))


def _link(term: hard_mode.Term) -> str:
    return f"{_phrases(term.name)[1]} go with {'more' if term.coefficient > 0 else 'less'} hard mode"


def hard_mode_verdict(fitted: hard_mode.Regression) -> str:
    if not fitted.linked:
        return "Once the drift over time is allowed for, no attribute of the word moves the share beyond chance."
    explained = f"{fitted.words_explain:.0%}" if fitted.words_explain >= 0.01 else "under 1%"
    return (
        f"Beyond the drift over time, {listing([_link(term) for term in fitted.linked])}; the words explain "
        f"{explained} of the variation. Players choose the mode before they see the word, so this is "
        "probably about who shares a result."
    )


def _percent(share: float) -> str:
    return "over 99%" if share >= 0.995 else f"{share:.0%}"


def hard_mode_picture(found: ShareCourse, fitted: hard_mode.Regression | None) -> tuple[str, bytes]:
    """The finding, and its picture."""
    trend = found.trend
    start, end = _percent(trend.shares[0]), _percent(trend.shares[-1])
    title = f"Hard mode is {end} of games lately"
    if trend.moved and start != end:
        title = f"Hard mode {'rose' if trend.shares[-1] > trend.shares[0] else 'fell'} from {start} to {end}"
    course = share_over_time.Course(
        "Games in hard mode", found.block_days, found.block_shares, found.days, trend.shares
    )
    if not fitted or not fitted.attributes:
        return title, share_over_time.draw(title, "The line is the trend.", course)
    effects = [
        share_over_time.Effect(_phrases(term.name)[0], 100 * spread * term.coefficient, 100 * spread * margin)
        for term, spread, margin in zip(fitted.attributes, fitted.spreads, fitted.margins, strict=True)
    ]
    footer = "The line is the trend. A bar that crosses zero is no clear effect."
    heading = f"{title}; the word {'plays a part' if fitted.linked else 'makes no clear difference'}"
    return title, share_over_time.draw(heading, footer, course, effects)


def regression_figures(terms: Sequence[hard_mode.Term]) -> list[dict[str, Any]]:
    return [
        {"term": term.name} | {key: value for key, value in asdict(term).items() if key != "name"} for term in terms
    ]


def _hard_mode(group: Group) -> Reply:
    found = hard_mode_of(group)
    (hard, games), fitted, days = found.days.totals, found.regression, len(found.days.puzzles)
    if days < FEWEST_DAYS:
        return Reply(_needs("The hard-mode trend", FEWEST_DAYS, "finished days of shared results", days))
    terms = fitted.drift + fitted.attributes if fitted else ()
    figures = {"games": games, "hard": hard, "regression": regression_figures(terms)}
    if not found.course:
        text = (
            f"{'Every one' if hard else 'None'} of this server's {count(games, 'game')} was in hard mode, so there is"
        )
        return Reply(f"{text} no trend yet. A share shows hard mode with a \\* after its score.", figures=figures)

    verdict, details = "The share is the same whatever the word.", ""
    if found.words < hard_mode.FEWEST_DAYS:
        kind = "finished days with a known word"
        verdict = _needs("Testing whether the word matters", hard_mode.FEWEST_DAYS, kind, found.words)
    elif fitted:
        verdict = f"{_link(fitted.linked[0]).capitalize()}." if fitted.linked else "The word makes no clear difference."
        table = [
            f"- {term.name}: {term.coefficient:+.4f} ({term.low:+.4f} to {term.high:+.4f})"
            for term in fitted.attributes
        ]
        method = "A linear regression of the share on the word and on time, with 95% Newey-West intervals:"
        details = "\n".join([hard_mode_verdict(fitted), *([method, *table] if table else [])])
    title, picture = hard_mode_picture(found.course, fitted)
    overall = f"In all, {hard:,} of {count(games, 'game')} were in hard mode."
    alt = f"The share of games in hard mode over time. {title}. {verdict if fitted else overall}"
    return Reply(f"**{title}.** {overall}\n{verdict}", picture, alt, figures, details=details)


def extremes_title(found: Extremes) -> str:
    return f"{found.hardest[0].word.upper()} was the hardest word, and {found.easiest[0].word.upper()} the easiest"


def _words(group: Group) -> Reply:
    ranking = word_ranking(group)
    found, words = ranking.extremes, count(len(ranking.games), "word")
    if not found:
        needs = _needs("Ranking the words", FEWEST_WORDS, "finished days with a known word", len(ranking.games))
        return Reply(f"{needs} A word counts once its puzzle has ended in every time zone.")
    if not found.hardest or not found.easiest:
        return Reply(f"All {words} so far have been equally hard here. {_MORE}")

    def result(one: Standout) -> str:
        return f"{one.word.upper()} ({one.mean:.1f} in {count(int(ranking.games[one.row]), 'game')})"

    surprises = [
        f"{one.word.upper()} ({one.mean:.1f}, where {one.expected:.1f} was forecast)" for one in found.unexpected
    ]
    lists = {
        "Hardest": [result(one) for one in found.hardest],
        "Easiest": [result(one) for one in found.easiest],
        "Most unexpected": surprises or ["none so far"],
    }
    full = [f"**{heading}:** {listing(entries)}." for heading, entries in lists.items()]
    method = (
        f"Average guesses with X as 7, among {words}. The order allows for who played and how many (empirical Bayes)."
    )
    return Reply(
        "\n".join(f"**{heading}:** {entries[0]}." for heading, entries in lists.items()),
        word_extremes.draw(extremes_title(found), "Dots are real averages. Bars show what luck can do.", found),
        " ".join(full).replace("**", ""),
        {name: [asdict(one) for one in getattr(found, name)] for name in ("hardest", "easiest", "unexpected")},
        details="\n".join([*full, method]),
    )
