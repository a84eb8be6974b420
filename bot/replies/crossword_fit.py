"""`/crossword fit` and `/crossword estimate`: one solver's distribution of unsolved clues."""

from dataclasses import asdict
from typing import Any

import numpy as np

from analytics.charts import failures as chart
from analytics.crosswords import negative_binomial as nb
from analytics.crosswords.estimate import MAX_MEAN, estimate
from analytics.crosswords.failures import FailureFit, Law, binned, fit_failures
from analytics.crosswords.negative_binomial import NegativeBinomial, Plausible
from bot.core.wording import chance, count, escape, listing
from bot.replies import names
from bot.replies.questions import CrosswordEstimate, CrosswordFit
from bot.replies.reply import Reply
from bot.replies.solvers import FLATTERING, HOW_TO_LOG, find_series, logged, series_name
from bot.results.group import Group

_SHORT = {"negative binomial": "Neg. binomial", "Poisson": "Poisson", "shifted lognormal": "Lognormal"}


def crossword_fit(group: Group, question: CrosswordFit) -> Reply:
    seat = group.find(question.player)
    own = group.solves.where(group.solves.player == (-1 if seat is None else seat))
    series = find_series(group, question.series) if question.series else None
    solves = logged(own) if series is None else own.where(own.series == series)
    scope = "" if series is None else f" in {escape(series_name(group, series))}"
    if seat is None or not len(solves):
        text = f"No counts of unsolved clues for {names.written(question.player) or 'that member'}{scope} yet."
        if len(own) and series is None:
            text += " Completion shares only ever report success, so I fit them only if you name their `series`."
        return Reply(f"{text} {HOW_TO_LOG}")

    player, fit = group.players[seat], fit_failures(solves.unsolved)
    law, outlook, size = fit.law, fit.outlook, count(fit.puzzles, "crossword")
    finding = f"chance of a clean solve is {chance(outlook.clean)}"
    lines = [f"**{names.written(player)}'s {finding}**{_range(outlook.clean_interval)}, from {size}{scope}."]
    if law.limit == "perfect":
        lines.append("Every one was clean. A perfect solver has p = 1 and any k, so there is nothing more to fit yet.")
    else:
        lines += [_bad_day(outlook.bad_day), _parameters(law, fit.plausible), _favourite(fit), *_caveat(fit)]
    if solves.completion.any():
        lines.append(FLATTERING)
    if small_print := _small_print(fit):
        lines.append(f"-# {small_print}")

    edges = chart.bins_to(int(np.quantile(solves.unsolved, 0.98, method="lower")) + 1)
    models = fit.models if fit.can_choose else fit.models[:1]
    picture = chart.draw(
        f"{names.titled(player)}'s {finding}",
        f"{size}. " + (_bad_day(outlook.bad_day) if law.mean else "Every one was clean."),
        f"Negative binomial by maximum likelihood: {_p_and_k(law)}. Whiskers: 95%.",
        edges,
        ("Observed", binned(fit.tally, edges) / fit.puzzles),
        [(_SHORT[model.name], _shares(model.law, edges)) for model in models],
        fit.plausible.shares(edges),
    )
    tally = ", ".join(map("{}: {:,}".format, chart.bin_names(edges), binned(fit.tally, edges)))
    alt = f"Bar chart of {player.name[:60]}'s crosswords by clues unsolved, with the fitted law. {tally}."
    figures = _figures(player.name, fit.tally, law) | _interval_figures(fit.plausible)
    figures |= {
        **asdict(outlook),
        "outlier": fit.outlier and fit.outlier.unsolved,
        "moments": fit.by_moments and {"p": fit.by_moments.p, "k": fit.by_moments.k},
        "favoured": [model.name for model in fit.favoured],
        "models": {
            model.name: {"log_likelihood": model.log_likelihood, "goodness": model.goodness and asdict(model.goodness)}
            for model in fit.models
        },
    }
    return Reply("\n".join(lines), picture, alt, figures)


def crossword_estimate(group: Group, question: CrosswordEstimate) -> Reply:
    found = estimate(question.puzzles, question.perfect, question.one_short)
    law = found.law
    given = f"{question.perfect:,} perfect and {question.one_short:,} one-short out of {question.puzzles:,}"
    figures = {"p": law.p, "k": law.k, "mean": law.mean, "bad_day": law.bad_day, **_interval_figures(found.plausible)}
    if law.limit == "perfect":
        return Reply(
            f"**A perfect record so far**: {question.perfect:,} out of {question.puzzles:,}. A perfect solver has "
            "p = 1 and any k, so there is no distribution to draw until you miss a clue. Your chance of a clean solve "
            f"is very likely {chance(found.plausible.clean[0])} or better.",
            figures=figures,
        )
    title = f"You average {_mean(law.mean)} unsolved clues"
    edges = chart.bins_to(law.quantile(0.98) + 1)
    shares = _shares(law, edges)
    picture = chart.draw(
        title,
        f"From {given}.",
        f"Naranan's negative binomial from three numbers: {_p_and_k(law)}. Whiskers: 95%.",
        edges,
        ("Share of your crosswords", shares),
        [],
        found.plausible.shares(edges),
    )
    spread = ", ".join(map("{} ({})".format, chart.bin_names(edges), map(chance, shares)))
    low, high = map(_mean, found.plausible.mean)
    lines = [
        f"**{title}** (95% range {low} to {high}), from {given}.",
        _bad_day(law.bad_day),
        _parameters(law, found.plausible),
        f"-# By clues unsolved: {spread}.",
    ]
    alt = f"Bar chart of the expected share of crosswords by clues unsolved. {spread}."
    return Reply("\n".join(lines), picture, alt, figures | {"bins": edges.tolist(), "shares": shares.tolist()})


def crossword_figures(group: Group) -> list[dict[str, Any]]:
    """The report's `crosswords`: each solver's maximum-likelihood fit."""
    solves = logged(group.solves)
    tallies = {seat: nb.tally_of(solves.unsolved[solves.player == seat]) for seat in np.unique(solves.player).tolist()}
    return [_figures(group.players[seat].name, tally, nb.by_likelihood(tally)) for seat, tally in tallies.items()]


def _figures(name: str, tally: np.ndarray, law: NegativeBinomial) -> dict[str, Any]:
    fitted = {"p": law.p, "k": law.k, "log_likelihood": nb.log_likelihood(tally, law)}
    return {"name": name, "puzzles": int(tally.sum()), **fitted, "mean": law.mean, "limit": law.limit}


def _interval_figures(plausible: Plausible) -> dict[str, list[float]]:
    return {"p_interval": plausible.p, "k_interval": plausible.k}


def _shares(law: Law, edges: np.ndarray) -> np.ndarray:
    return -np.diff(law.at_least(edges), append=0)


def _range(chances: list[float]) -> str:
    low, high = map(chance, chances)
    return "" if low == high else f" (95% range {low} to {high})"


def _mean(mean: float) -> str:
    if mean < 1:
        return f"{mean:.2f}" if mean >= 0.005 else "under 0.01"
    return f"{mean:.1f}" if mean <= MAX_MEAN else f"over {MAX_MEAN}"


def _bad_day(unsolved: int) -> str:
    if not unsolved:
        return "At most one crossword in ten has any clue unsolved."
    return f"A bad day, about one in ten, leaves {unsolved:,} or more unsolved."


def _p_and_k(law: NegativeBinomial) -> str:
    return {"perfect": "p = 1", "poisson": "the Poisson limit", None: f"p = {law.p:.3f}, k = {_k(law.k)}"}[law.limit]


def _k(k: float) -> str:
    return f"{k:.3f}" if k < 100 else f"{k:,.0f}" if k < 10_000 else "no limit"


def _parameters(law: NegativeBinomial, plausible: Plausible) -> str:
    (p_low, p_high), (k_low, k_high) = plausible.p, plausible.k
    if law.limit == "poisson":
        return (
            f"The counts vary no more than chance alone would make them, so the fit is a Poisson of mean "
            f"{law.mean:.2f}: p = 1 (at least {p_low:.3f}) and k has no limit (at least {_k(k_low)})."
        )
    return (
        f"Negative binomial: p = {law.p:.3f} ({p_low:.3f} to {p_high:.3f}), "
        f"k = {_k(law.k)} ({_k(k_low)} to {_k(k_high)})."
    )


def _favourite(fit: FailureFit) -> str:
    if not fit.can_choose:
        return "These are too few crosswords to choose between it and its rivals."
    best, *rivals = fit.favoured
    text = f"The data favour the {best.name}"
    text += f", but {listing([f'the {model.name}' for model in rivals])} would do about as well." if rivals else "."
    return text + (" Even so it fits poorly." if best.fits_poorly else "")


def _caveat(fit: FailureFit) -> list[str]:
    counted = "the clean-solve chance and the bad day are counted from the log instead"
    if fit.outlier:
        return [
            f"The crossword with {fit.outlier.unsolved:,} unsolved is far beyond the rest and bends the fit, so "
            f"{counted}. Without it: {_p_and_k(fit.outlier.rest)}, and a mean of {fit.outlier.rest.mean:.1f}."
        ]
    return [f"The negative binomial does not describe this solver well, so {counted}."] if fit.outlook.counted else []


def _small_print(fit: FailureFit) -> str:
    parts = []
    if fit.by_moments:
        parts.append(f"The paper's moment estimates: {_p_and_k(fit.by_moments)}.")
    tests = [
        f"{model.name} χ²({test.degrees}) = {test.chi_squared:,.1f}, P {_p_value(test.p_value)}"
        for model in fit.models
        if (test := model.goodness)
    ]
    return " ".join([*parts, *([f"Goodness of fit: {'; '.join(tests)}."] if tests else [])])


def _p_value(value: float) -> str:
    return f"= {value:.2f}" if value >= 0.01 else "below 0.01"
