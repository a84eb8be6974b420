"""`/trends`: a group's turnout, its hard-mode share, and its most remarkable words."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from analytics import turnout
from analytics.charts import share_over_time, word_extremes
from analytics.charts import turnout as turnout_chart
from analytics.players.fitting import day_starts
from analytics.study import hard_mode
from analytics.study.extremes import Extremes, Standout, extremes
from bot.core.wording import count, listing
from bot.games.wordle.puzzles import date_of, oldest_live
from bot.replies.questions import Trends
from bot.replies.ratings import rate
from bot.replies.reply import Reply
from bot.results.group import Group

_AHEAD = 14
_SHOWN_DAYS = 84
_FEWEST_DRAWN = 3
_LONG_SILENCE = 30
_FEWEST_WORDS = 4
_LISTED = 3
_MOST_DOTS = 80
_GAME_VARIANCE = 0.95
"""Of one game's score about its player's and its day's level."""
_MORE = "Keep sharing, or bring in older results with `/backfill`."
_ATTRIBUTES = {
    "frequency": ("commoner", "commoner words"),
    "repeats": ("repetitive", "repeated letters"),
    "syllables": ("longer to say", "more syllables"),
    "polarity": ("more positive", "more positive words"),
    "subjectivity": ("more emotive", "more emotive words"),
    "other": ("a minor word", "minor parts of speech"),
}


def trends(group: Group, question: Trends) -> Reply:
    return {"turnout": _turnout, "hard-mode": _hard_mode, "words": _words}[question.view](group)


def _needs(what: str, days: int, kind: str, have: int) -> str:
    return f"{what} needs {days} {kind}, and this server has {have}: {days - have} more to go. {_MORE}"


def turnout_figures(made: turnout.Turnout, first: int) -> list[dict[str, Any]]:
    """One entry a day, from puzzle `first`."""
    rows = np.column_stack([made.expected, made.low, made.high]).tolist()
    return [
        {"date": date_of(puzzle).isoformat(), "expected": expected, "low": low, "high": high}
        for puzzle, (expected, low, high) in enumerate(rows, first)
    ]


def _daily_players(group: Group) -> np.ndarray:
    """From the end of the last long silence to yesterday, which is NaN while its results are still coming in."""
    puzzles = group.timely.between(0, group.today - 1).puzzle
    puzzles = puzzles[np.flatnonzero(np.diff(puzzles) > _LONG_SILENCE).max(initial=-1) + 1 :]
    first = int(puzzles[0]) if len(puzzles) else group.today
    counts = np.bincount(puzzles - first, minlength=group.today - first).astype(float)
    if group.is_live(group.today - 1) or group.awaits_recap(group.today - 1):
        counts[-1:] = np.nan
    return counts


def _turnout(group: Group) -> Reply:
    counts = _daily_players(group)
    known = counts[~np.isnan(counts)]
    played = int(np.count_nonzero(known))
    made = turnout.forecast(counts, _AHEAD) if played >= turnout.FEWEST_DAYS else None
    waiting = _needs("A turnout forecast", turnout.FEWEST_DAYS, "finished days with games", played)
    if len(known) < _FEWEST_DRAWN:
        return Reply(waiting)

    recent = known[-turnout.WEEK :]
    lately = f"Over the last {len(recent)} days, {recent.mean():,.1f} played a day on average."
    if made:
        daily = round(float(made.expected.mean()))
        title = f"Expect about {count(daily, 'player')} a day" if daily else "Expect most days to have no players"
        ranges = [
            f"{when}: about {made.expected[day]:,.0f} ({_between(made.low[day], made.high[day])})."
            for when, day in (("Today", 0), ("A week from today", turnout.WEEK))
        ]
        outlook = " ".join([*ranges, "Nine days in ten should fall within such a range."])
        footer = f"{made.model}, pooled with the runners-up in a backtest on this server"
    else:
        title, outlook, footer = f"{known.mean():,.1f} players a day so far", waiting, "Finished days only"
    today = date_of(group.today).toordinal()
    return Reply(
        f"**{title}.** {lately}\n{outlook}",
        turnout_chart.draw(title, footer, today, counts[-_SHOWN_DAYS:], made, "players"),
        f"Players on each day{', and the next two weeks' if made else ''}. {title}. {lately}",
        {"days": len(counts), "forecast": turnout_figures(made, group.today) if made else []},
    )


def _between(low: float, high: float) -> str:
    return f"{low:,.0f} to {high:,.0f}" if round(low) < round(high) else "with little doubt"


def _phrases(attribute: str) -> tuple[str, str]:
    """What fits after "the word is", and before "go with". Any attribute not listed is a part of speech."""
    return _ATTRIBUTES.get(attribute, (f"{'an' if attribute[0] in 'aeiou' else 'a'} {attribute}", f"{attribute}s"))


def hard_mode_verdict(fitted: hard_mode.Regression) -> str:
    if not fitted.linked:
        return "Once the drift over time is allowed for, no attribute of the word moves the share beyond chance."
    links = [
        f"{_phrases(term.name)[1]} go with {'more' if term.coefficient > 0 else 'less'} hard mode"
        for term in fitted.linked
    ]
    explained = f"{fitted.words_explain:.0%}" if fitted.words_explain >= 0.01 else "under 1%"
    return (
        f"Beyond the drift over time, {listing(links)}; the words explain {explained} of the variation. Players choose "
        "the mode before they see the word, so this is probably about who shares a result."
    )


def _percent(share: float) -> str:
    return "over 99%" if share >= 0.995 else f"{share:.0%}"


def hard_mode_picture(
    puzzles: np.ndarray, shares: np.ndarray, weights: np.ndarray, fitted: hard_mode.Regression | None
) -> tuple[str, bytes]:
    """The finding, and its picture."""
    trend, days = hard_mode.trend(puzzles, shares, weights), puzzles + date_of(0).toordinal()
    start, end = _percent(trend.shares[0]), _percent(trend.shares[-1])
    title = f"Hard mode is {end} of games lately"
    if trend.moved and start != end:
        title = f"Hard mode {'rose' if trend.shares[-1] > trend.shares[0] else 'fell'} from {start} to {end}"
    blocks = np.arange(0, len(days), -(-len(days) // _MOST_DOTS))
    dots = (np.add.reduceat(weights * values, blocks) / np.add.reduceat(weights, blocks) for values in (days, shares))
    course = share_over_time.Course("Games in hard mode", next(dots), next(dots), days, trend.shares)
    if not fitted or not fitted.attributes:
        return title, share_over_time.draw(title, "The line is a least-squares trend", course)
    effects = [
        share_over_time.Effect(_phrases(term.name)[0], 100 * spread * term.coefficient, 100 * spread * margin)
        for term, spread, margin in zip(fitted.attributes, fitted.spreads, fitted.margins, strict=True)
    ]
    footer = "Regression with a time term; points per standard deviation, joint 95% Newey-West ranges"
    heading = f"{title}; the word {'plays a part' if fitted.linked else 'makes no clear difference'}"
    return title, share_over_time.draw(heading, footer, course, effects)


def regression_figures(terms: Sequence[hard_mode.Term]) -> list[dict[str, Any]]:
    return [
        {"term": term.name} | {key: value for key, value in asdict(term).items() if key != "name"} for term in terms
    ]


def _shown_words(group: Group, puzzles: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Which of the puzzles have a word that may be shown, and those words."""
    words = [group.shown_word(puzzle) for puzzle in puzzles.tolist()]
    return np.array([word is not None for word in words], bool), [word for word in words if word is not None]


def _hard_mode(group: Group) -> Reply:
    games = group.timely.between(0, group.today - 1)
    starts = day_starts(games.puzzle)
    played, hard = (np.add.reduceat(games.hard >= least, starts, dtype=np.int32) for least in (0, 1))
    puzzles, hard, played = (column[played > 0] for column in (games.puzzle[starts], hard, played))
    if len(puzzles) < _FEWEST_DRAWN:
        return Reply(_needs("The hard-mode trend", _FEWEST_DRAWN, "finished days of shared results", len(puzzles)))
    figures: dict[str, Any] = {"games": int(played.sum()), "hard": int(hard.sum()), "regression": []}
    if hard.sum() in (0, played.sum()):
        which = "Every one" if hard.any() else "None"
        text = f"{which} of this server's {count(figures['games'], 'game')} was in hard mode, so there is no trend yet."
        return Reply(f"{text} A share shows hard mode with a \\* after its score.", figures=figures)

    shares, (shown, words), fitted = hard / played, _shown_words(group, puzzles), None
    if len(words) < hard_mode.FEWEST_DAYS:
        kind = "finished days with a known word"
        verdict = _needs("Testing whether the word matters", hard_mode.FEWEST_DAYS, kind, len(words))
    elif np.ptp(shares[shown]) == 0:
        verdict = "The share is the same whatever the word."
    else:
        fitted = hard_mode.regress(puzzles[shown], words, shares[shown], played[shown])
        verdict, figures["regression"] = hard_mode_verdict(fitted), regression_figures(fitted.drift + fitted.attributes)
    title, picture = hard_mode_picture(puzzles, shares, played, fitted)
    overall = f"In all, {hard.sum():,} of {count(figures['games'], 'game')} were in hard mode."
    alt = f"The share of games in hard mode over time. {title}. {verdict if fitted else overall}"
    return Reply(f"**{title}.** {overall}\n{verdict}", picture, alt, figures)


def extremes_title(found: Extremes) -> str:
    return f"{found.hardest[0].word.upper()} was the hardest word, and {found.easiest[0].word.upper()} the easiest"


def _words(group: Group) -> Reply:
    games = group.games.between(0, oldest_live(group.now) - 1)
    starts = day_starts(games.puzzle)
    shown, words = _shown_words(group, games.puzzle[starts])
    if len(words) < _FEWEST_WORDS:
        needs = _needs("Ranking the words", _FEWEST_WORDS, "finished days with a known word", len(words))
        return Reply(f"{needs} A word counts once its puzzle has ended in every time zone.")

    handicaps = rate(group, games).skill[games.player]
    played = np.diff(starts, append=len(games))[shown]
    means, levels = (np.add.reduceat(values, starts)[shown] / played for values in (games.score, handicaps))
    found = extremes(words, means, _GAME_VARIANCE / played, _LISTED, levels - handicaps.mean())
    if not found.hardest or not found.easiest:
        return Reply(f"All {count(len(words), 'word')} so far have been equally hard here. {_MORE}")

    def result(one: Standout) -> str:
        return f"{one.word.upper()} ({means[one.row]:.1f} in {count(int(played[one.row]), 'game')})"

    surprises = [
        f"{one.word.upper()} ({means[one.row]:.1f}, where {one.expected:.1f} was forecast)" for one in found.unexpected
    ]
    lists = {
        "Hardest": listing([result(one) for one in found.hardest]),
        "Easiest": listing([result(one) for one in found.easiest]),
        "Most unexpected": listing(surprises) or "none so far",
    }
    text = [f"**{heading}:** {entries}." for heading, entries in lists.items()]
    footer = "Ranked allowing for who played and how many; bars show what luck can do (90%)"
    return Reply(
        "\n".join(
            [
                *text,
                f"Average guesses, among {count(len(words), 'word')}. The order allows for who played and how many.",
            ]
        ),
        word_extremes.draw(extremes_title(found), footer, found),
        " ".join(text).replace("**", ""),
        {name: [asdict(one) for one in getattr(found, name)] for name in ("hardest", "easiest", "unexpected")},
    )
