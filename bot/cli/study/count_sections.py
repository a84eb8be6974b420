"""The sections on the table itself, its turnout and its hard mode."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from analytics.charts import turnout as turnout_chart
from analytics.study import diagnostics
from analytics.study.hard_mode import Term
from analytics.trends import share_course
from analytics.turnout import CANDIDATES, Choice, Turnout
from bot.cli.study.findings import Findings
from bot.cli.study.prose import day, p_value, paragraphs, table
from bot.cli.study.published import OURS, PAPER, PAPER_DAY, PUBLISHED
from bot.core.dates import written
from bot.core.wording import count, escape, listing
from bot.games.wordle.puzzles import date_of
from bot.replies.reply import Reply
from bot.replies.trends import hard_mode_picture, hard_mode_verdict, regression_figures

_SHOWN_DAYS = 200


def problems(found: Findings) -> Reply:
    first, last = found.days.puzzle[[0, -1]].tolist()
    missing = last - first + 1 - len(found.days)
    gaps = f", with {count(missing, 'day')} missing" if missing else ""
    span = f"The table covers {count(len(found.days), 'day')} from {day(date_of(first))} to {day(date_of(last))}{gaps}."
    checks = (
        "Words are checked against the vocabulary, counts against the days before and after, and percentages by their "
        "sum. A wrong value that looks plausible cannot be found this way."
    )
    if not found.problems:
        return Reply(paragraphs(f"**No problems found.** {span}", checks))
    listed = table(
        ["Row", "Date", "Puzzle", "Problem"],
        [
            (listing([*map(str, one.rows)], 30), written(one.date), one.puzzle, escape(one.reason))
            for one in found.problems
        ],
    )
    return Reply(paragraphs(f"**{count(len(found.problems), 'problem')} found.** {span}", listed, checks))


def _backtest(contest: diagnostics.Contest | None) -> str:
    if not contest:
        return "The table is too short to backtest these intervals."
    rows = [
        (name, f"{scored.coverage:.1%}", f"{scored.interval_score:,.0f}")
        for name, scored in (("ours", contest.pooled), ("ARIMA(1,1,1) on log counts", contest.baseline))
    ]
    return paragraphs(
        f"In a backtest, each model was chosen and fitted afresh at {count(len(contest.origins), 'origin')} in the "
        f"table's last third, from the days before alone, and forecast up to {contest.days} days. The forecasts "
        "overlap, so coverage is a rough figure. A lower interval score is better.",
        table(["Model", "Days inside the 90% interval", "Interval score"], rows),
    )


def _outlook(made: Turnout) -> tuple[str, str]:
    return f"{made.expected[-1]:,.0f}", f"{made.low[-1]:,.0f} to {made.high[-1]:,.0f}"


def reports(found: Findings, arima: diagnostics.PaperArima) -> Reply:
    counts, ours = found.days.daily_reports(), found.reports
    contest = diagnostics.contest(counts)
    expected, between = _outlook(ours)
    title = f"Expect about {expected} reports on {day(found.until)}"
    models = {
        f"{OURS}, led by {ours.model}": ours,
        f"The paper's method, rebuilt by us: {arima.forecast.model}": arima.forecast,
    }
    published = (
        f"{PUBLISHED} for {PAPER_DAY}: {PAPER.order}",
        f"{PAPER.reports:,}",
        f"{PAPER.low:,} to {PAPER.high:,}",
        "",
    )
    tests = {name: diagnostics.ljung_box(made.misses) for name, made in models.items()}
    text = paragraphs(
        f"**{title}**, with a 90% interval of {between}.",
        f"Ours pools the {Choice().pooled} of {len(CANDIDATES.level)} ARIMA models whose forecasts from earlier days "
        "had the best interval score. The paper's method takes the ARIMA of log counts with the lowest AICc. A "
        "Ljung-Box p-value under 0.05 means that a model's daily misses still hold a pattern.",
        table(
            ["Model", "Median", "90% interval", "Ljung-Box p"],
            [*((name, *_outlook(made), p_value(tests[name])) for name, made in models.items()), published],
        ),
        _backtest(contest),
        f"The augmented Dickey-Fuller p-value is {p_value(arima.adf_levels)} for the log counts and "
        f"{p_value(arima.adf_changes)} for their daily changes; under 0.05 speaks against a unit root.",
        table(
            ["Order", "AICc"],
            [(order, f"{arima.aicc[order]:.1f}") for order in sorted(arima.aicc, key=arima.aicc.__getitem__)],
        ),
    )
    footer = "Guesswork's own forecast."
    tomorrow = date_of(int(found.days.puzzle[-1]) + 1).toordinal()
    picture = turnout_chart.draw(title, footer, tomorrow, counts[-max(_SHOWN_DAYS, len(ours.low)) :], ours, "reports")
    figures = {"backtest": {"ours": asdict(contest.pooled), "baseline": asdict(contest.baseline)} if contest else None}
    return Reply(text, picture, f"Daily reports and their forecast. {title}, and probably {between}.", figures)


def _effects(terms: Sequence[Term]) -> str:
    rows = [
        (term.name, f"{100 * term.coefficient:+.3f}", f"{100 * term.standard_error:.3f}", p_value(term.p_value))
        for term in terms
    ]
    return table(["Term", "Effect", "Error", "p"], rows)


def hard_mode(found: Findings) -> Reply:
    fitted, days = found.regression, found.days.with_hard_share()
    if isinstance(fitted, str):
        return Reply(fitted)
    plain = diagnostics.plain_regression(days.words, days.hard_share)
    course = share_course(days.puzzle + date_of(0).toordinal(), days.hard_share, np.ones(len(days)))
    title, picture = hard_mode_picture(course, fitted)
    verdict = hard_mode_verdict(fitted)
    text = paragraphs(
        f"**{title}.** {verdict}",
        f"Time alone explains {fitted.time_explains:.1%} of the variation and the attributes a further "
        f"{fitted.words_explain:.1%}. Effects are in percentage points of the share: for frequency, of a word ten "
        "times as common, and for a part of speech, against the commonest. Time enters as Legendre polynomials. Errors "
        "are Newey-West, and the conclusion allows for the number of attributes tested.",
        _effects(fitted.drift + fitted.attributes),
        f"**{PUBLISHED}:** repeated letters ({PAPER.repeats:+}) and frequency ({PAPER.frequency:+}) move the share, in "
        "the paper's own units and on the contest's file.",
        "Below is that regression as we rebuilt it on this file, with no time term and ordinary errors. It explains "
        f"{plain.r_squared:.1%} of the variation. Its p-values assume that days are independent; the Ljung-Box p-value "
        f"for that is {p_value(diagnostics.ljung_box(plain.residuals))}, and with the time term "
        f"{p_value(diagnostics.ljung_box(fitted.residuals))}.",
        _effects(plain.terms),
    )
    alt = f"The share of reports in hard mode, and each attribute's effect. {title}. {verdict}"
    return Reply(text, picture, alt, {"without_time": regression_figures(plain.terms)})
