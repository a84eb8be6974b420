"""The sections on words: their scores, their classes, the remarkable ones, and what the results hang on."""

from collections.abc import Iterable
from dataclasses import asdict

import numpy as np

from analytics.charts import class_spread, rival_forecasts, share_over_time, swings, theme, word_extremes
from analytics.errors import InputError
from analytics.study import class_check, sensitivity
from analytics.study.chain import states
from analytics.study.extremes import extremes
from analytics.study.holdout import holdout
from analytics.words.classes import difficulty_score
from analytics.words.forecasts import DIFFICULTIES
from analytics.words.scale import SCORES
from bot.cli.study.findings import Findings
from bot.cli.study.prose import day, paragraphs, table
from bot.cli.study.published import OURS, PAPER, PAPER_DAY, PUBLISHED, REBUILT
from bot.core.wording import count, listing
from bot.games.wordle.puzzles import date_of, puzzle_on
from bot.replies.reply import Reply
from bot.replies.trends import extremes_title

_LISTED = 5
_PAIRS = ((0, 1), (1, 2), (0, 2))


def _points(shares: Iterable[float]) -> list[str]:
    return [f"{100 * share:.1f}" for share in shares]


def scores(found: Findings, at: int) -> Reply:
    ours, paper = found.forecasts[at], found.chain_forecasts[at]
    title = f"{ours.word.upper()} should take {ours.mean:.2f} guesses"
    headline = f"(90% range {ours.mean_low:.2f} to {ours.mean_high:.2f}), and its class is {ours.difficulty}."
    ranges = map("{} to {}".format, _points(ours.low), _points(ours.high))
    columns = {
        OURS: [*_points(ours.distribution), f"{ours.mean:.2f}"],
        "Our 90% range": [*ranges, f"{ours.mean_low:.2f} to {ours.mean_high:.2f}"],
        "Our rebuild of the chain": [*_points(paper), f"{paper @ SCORES:.2f}"],
    }
    if ours.word == PAPER.word:
        printed = [f"{100 * share:.2f}" for share in PAPER.distribution]
        columns[PUBLISHED] = [*printed, f"{PAPER.distribution @ SCORES:.2f}"]
    text = paragraphs(
        f"**{title}** among this table's players {headline}",
        "" if ours.familiar else "The word is unfamiliar, so the forecast is less sure than usual.",
        table(["Percent", *columns], zip([*theme.SCORES, "Mean"], *columns.values(), strict=True)),
    )
    picture = rival_forecasts.draw(title, "Both are for this table's players. X counts as 7.", ours, paper)
    return Reply(text, picture, f"The share of players on each score. {title} {headline}")


def accuracy(found: Findings) -> Reply:
    held = holdout(found.days.scored())
    rows = [(name, f"{errors.share_error:.2f}", f"{errors.mean_rmse:.3f}") for name, errors in held.errors.items()]
    text = paragraphs(
        f"Each forecast was fitted to the table's first two thirds and judged on its last {count(held.days, 'day')}. "
        "Share error is the mean absolute miss over the seven shares, in percentage points.",
        table(["Forecast", "Share error", "RMSE of the mean score"], rows),
        f"The recalibrated 90% range held the day's mean score on {held.mean_coverage:.1%} of those days. Our forecast "
        "is itself fitted to NYT's players from 29 March 2023 to 31 March 2025, so days in that span flatter it. "
        "The paper published no such error.",
    )
    return Reply(text, figures=asdict(held))


def strategies(found: Findings) -> Reply:
    chain, puzzles = found.chain, found.days.scored().puzzle
    course = np.linspace(puzzles[0], puzzle_on(found.until), 200)
    mixes, deviations = chain.mix(course)
    at_ends = float(np.mean(np.abs(chain.mixes - 0.5) > 0.499))
    mix = f"{mixes[-1]:.2f}"
    text = paragraphs(
        f"**In our rebuild of the paper's chain, the mix of common words first is {mix} on {day(found.until)}**; the "
        f"rest put information first. The paper published {PAPER.mix}, for {PAPER_DAY} on the contest's file.",
        f"The chain has {len(states())} states, which count the greens, yellows and greys known. The answer affects "
        f"only its first step. A later step has weight 2^(−{chain.reluctance:.3f} × bits gained), with that constant "
        "fitted to the table. Each day's mix has the least cross-entropy, and a Gaussian process carries it forward.",
        f"On {at_ends:.1%} of days the best mix is all one strategy or all the other. The higher that is, the more the "
        "mix reflects the chain's misses and the less it says about how people play.",
    )
    launch = date_of(0).toordinal()
    caption = "Players who put common words first, by day"
    drawn = share_over_time.Course(caption, puzzles + launch, chain.mixes, course + launch, mixes, 1.645 * deviations)
    title = f"Our rebuild's mix is {mix}; the paper published {PAPER.mix}"
    picture = share_over_time.draw(title, "The band is the 90% range of a run of days' average.", drawn)
    figures = {"mix": float(mixes[-1]), "reluctance": chain.reluctance, "at_ends": at_ends}
    return Reply(text, picture, f"Each day's mix of the two strategies, and its trend. {title}.", figures)


def paper_classes(found: Findings) -> class_check.Checked | str:
    """The paper's clustering, or why there is none."""
    try:
        return class_check.by_attributes(found.days.scored(), [ours.word for ours in found.forecasts])
    except InputError as error:
        return str(error)


def _class_column(checked: class_check.Checked) -> list[str]:
    divergences = (checked.divergence[pair] for pair in _PAIRS)
    return [
        " / ".join(map(str, np.bincount(checked.labels, minlength=len(DIFFICULTIES)))),
        f"{checked.agreement.right:.1%}",
        f"{checked.agreement.two_off:.1%}",
        *("a class is empty" if np.isnan(nats) else f"{nats:.2f}" for nats in divergences),
        *checked.asked,
    ]


def classes(found: Findings, theirs: class_check.Checked | str) -> Reply:
    if isinstance(theirs, str):
        return Reply(theirs)
    days, asked = found.days.scored(), [ours.word for ours in found.forecasts]
    ours = class_check.by_forecast(days, asked)
    names = [
        "easy / medium / hard words",
        "in the right class",
        "two classes off",
        *(f"divergence of {DIFFICULTIES[one]} from {DIFFICULTIES[other]}" for one, other in _PAIRS),
        *map(str.upper, asked),
    ]
    right = [round(checked.agreement.right * len(days)) for checked in (ours, theirs)]
    title = f"Our method classes {right[0]:,} of {len(days):,} words rightly, and the rebuilt one {right[1]:,}"
    text = paragraphs(
        f"**{title}.**",
        "The paper's method takes K-Prototypes clusters of six attributes, ranked by their words' scores. We rebuilt "
        f"it with our own dictionaries; **the paper itself published {PAPER.word.upper()} as {PAPER.difficulty}**. Our "
        "own classes come from simulated play and take nothing from the table. "
        "A word's right class is its observed difficulty "
        "(mean guesses, with X as 8) cut into classes of the same sizes. The Kullback-Leibler divergence between two "
        "classes' scores, in nats, is larger the better they are told apart.",
        table(["", OURS, REBUILT], zip(names, _class_column(ours), _class_column(theirs), strict=True)),
    )
    ways = {"Ours, from play": ours.labels, "Our rebuild, from attributes": theirs.labels}
    picture = class_spread.draw(title, "Each dot is a day's word.", difficulty_score(days.shares), ways)
    return Reply(text, picture, f"How hard the words of each class really were. {title}.")


def remarkable(found: Findings) -> Reply:
    days = found.days.scored()
    picked = extremes(days.words, days.means, days.luck, _LISTED)
    if not picked.hardest or not picked.easiest:
        return Reply("Every word in the table was equally hard.")
    lists = {"hardest": picked.hardest, "easiest": picked.easiest, "most unexpected": picked.unexpected}
    rows = [
        (kind, one.word.upper(), date_of(int(days.puzzle[one.row])), f"{one.mean:.2f}", f"{one.expected:.2f}")
        for kind, standouts in lists.items()
        for one in standouts
    ]
    title = extremes_title(picked)
    text = paragraphs(
        f"**{title}.** An unexpected word is one far from its forecast; it can also be a row with the wrong word.",
        table(["", "Word", "Day", "Mean score", "Forecast"], rows),
    )
    alt = " ".join(
        f"{kind.capitalize()}: {listing([one.word.upper() for one in some]) or 'none'}." for kind, some in lists.items()
    )
    return Reply(text, word_extremes.draw(title, "The forecast is moved to this table's average", picked), alt)


def sensitivities(found: Findings, theirs: class_check.Checked | str) -> Reply:
    scored = found.days.scored()
    tried = sensitivity.of_turnout(found.days.daily_reports(), found.reports)
    if not isinstance(found.regression, str):
        tried += sensitivity.of_hard_mode(found.days.with_hard_share(), found.regression)
    tried += sensitivity.of_scores(scored, found.chain, found.forecasts[0].word, puzzle_on(found.until))
    if not isinstance(theirs, str):
        tried += sensitivity.of_classes(scored, theirs)
    rows = [
        (
            swing.constant,
            " / ".join(f"{value:.3g}" for value in swing.values),
            swing.result,
            " / ".join(f"{result:,.0f}" if abs(result) >= 100 else f"{result:.3g}" for result in swing.results),
        )
        for swing in tried
    ]
    largest = max(tried, key=lambda swing: swing.reach)
    title = f"No constant moves its result by over {np.ceil(100 * largest.reach):,.0f}%"
    text = paragraphs(
        f"**{title}**; the {largest.constant} matters most. Each was halved and doubled in turn.",
        table(["Constant", "Halved / used / doubled", "Result", "Its values"], rows),
    )
    changes = [(swing.constant, *swing.changes) for swing in tried]
    picture = swings.draw(title, "One constant at a time, each against the result that it feeds", changes)
    return Reply(
        text, picture, f"How far each constant moves its result. {title}.", {"swings": list(map(asdict, tried))}
    )
