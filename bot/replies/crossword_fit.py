"""`/crossword fit` and `/crossword estimate`: one solver's distribution of unsolved clues."""

from dataclasses import asdict

from analytics.charts import failures as chart
from analytics.crosswords.estimate import MAX_MEAN, estimate
from analytics.crosswords.failures import FailureFit, binned, fit_failures, shares_in
from analytics.crosswords.negative_binomial import NegativeBinomial, Plausible
from bot.core.wording import chance, chances, count, escape, listing, terse
from bot.figures.crosswords import find_series, series_name, solves_of
from bot.games.registry import CROSSWORD
from bot.replies import names
from bot.replies.crossword_puzzles import FLATTERING, series_menu
from bot.replies.dispatch import answers
from bot.replies.phrases import fitted
from bot.replies.players import no_results
from bot.replies.questions.players import CrosswordEstimate, CrosswordFit, Stats
from bot.replies.reply import Choice, Reply
from bot.results.group import Group


@answers
def crossword_fit(question: CrosswordFit, group: Group) -> Reply:
    index = group.find(question.player)
    series = find_series(group, question.series) if question.series else None
    if index is None:
        return Reply(no_results(group, CROSSWORD, [question.player]))
    player, solves, every = group.players[index], solves_of(group, series, index), group.results(CROSSWORD).of(index)
    scope = "" if series is None else f" in {escape(series_name(group, series))}"
    others = series_menu(group, every, series, lambda name: CrosswordFit(player, name))
    if not len(solves):
        text = f"No counts of unsolved clues for {names.written(player)}{scope} yet."
        if len(every) and series is None:
            text += " Completion shares only ever report success, so I fit them only if you name their `series`."
        return Reply(f"{text} {CROSSWORD.example}", controls=others)

    fit = fit_failures(solves.steps)
    law, outlook = fit.law, fit.outlook
    finding = f"finished {fit.tally[0]:,} of {count(fit.puzzles, 'crossword')}"
    headline = f"**{names.written(player)} {finding}**{scope}."
    clean = (
        f"Estimated chance of a clean solve, over all of them: {chance(outlook.clean)}{_range(outlook.clean_interval)}."
    )
    bad_day = _bad_day(outlook.bad_day) if law.mean else "Every one was clean."
    details = ["A perfect solver has p = 1 and any k, so there is nothing more to fit yet."]
    if law.limit != "perfect":
        details = [_parameters(law, fit.plausible), _favourite(fit), *_caveat(fit), *_small_print(fit)]

    edges = chart.bins_to(fit.reach + 1)
    counts = binned(fit.tally, edges)
    picture = chart.draw(
        f"{names.titled(player)} {finding}",
        clean,
        edges,
        counts / fit.puzzles,
        [f"{games:,}" if games else "" for games in counts.tolist()],
        fit.plausible.shares(edges),
        shares_in(law, edges),
    )
    tally = ", ".join(map("{}: {:,}".format, chart.bin_names(edges), counts))
    figures = {
        "name": player.name,
        "puzzles": fit.puzzles,
        **{name: getattr(law, name) for name in ("p", "k", "mean", "limit")},
        "log_likelihood": fit.models[0].log_likelihood,
        **_interval_figures(fit.plausible),
        **asdict(outlook),
        "outlier": fit.outlier and fit.outlier.unsolved,
        "moments": fit.by_moments and {"p": fit.by_moments.p, "k": fit.by_moments.k},
        "favoured": [model.name for model in fit.favoured],
        "models": {
            model.name: {"log_likelihood": model.log_likelihood, "goodness": model.goodness and asdict(model.goodness)}
            for model in fit.models
        },
    }
    return Reply(
        fitted(headline, [clean, FLATTERING if solves.completion.any() else bad_day])[0],
        picture,
        f"Bar chart of {names.spoken(player)}'s crosswords by clues unsolved, with the fitted law. {tally}.",
        figures,
        details="\n".join([*details, "Ranges are 95%."]),
        controls=(Choice("Card", Stats(player, CROSSWORD.key)), *others),
    )


@answers
def crossword_estimate(question: CrosswordEstimate, _: Group) -> Reply:
    found = estimate(question.puzzles, question.perfect, question.one_short)
    law = found.law
    given = f"{question.perfect:,} perfect and {question.one_short:,} one-short out of {question.puzzles:,}"
    figures = {"p": law.p, "k": law.k, "mean": law.mean, "bad_day": law.bad_day, **_interval_figures(found.plausible)}
    if law.limit == "perfect":
        return Reply(
            f"**A perfect record so far**: {question.perfect:,} out of {question.puzzles:,}. Your chance of a clean "
            f"solve is very likely {chance(found.plausible.clean[0])} or better.",
            figures=figures,
            details="A perfect solver has p = 1 and any k, so there is no distribution to draw until you miss a clue.",
        )
    title = f"You leave an estimated {_mean(law.mean)} clues unsolved on average"
    edges = chart.bins_to(law.quantile(0.98) + 1)
    shares = shares_in(law, edges)
    labels = chances(shares.tolist())
    spread = ", ".join(map("{} ({})".format, chart.bin_names(edges), labels))
    low, high = map(_mean, found.plausible.mean)
    return Reply(
        f"**{title}** ({low} to {high}), from {given}.\n{_bad_day(law.bad_day)}",
        chart.draw(title, f"From {given}.", edges, shares, list(map(terse, labels)), found.plausible.shares(edges)),
        f"Bar chart of the expected share of crosswords by clues unsolved. {spread}.",
        figures | {"bins": edges.tolist(), "shares": shares.tolist()},
        details=f"Naranan's method from three numbers. {_parameters(law, found.plausible)} Ranges are 95%.\n"
        f"By clues unsolved: {spread}.",
    )


def _interval_figures(plausible: Plausible) -> dict[str, list[float]]:
    return {"p_interval": plausible.p, "k_interval": plausible.k}


def _range(ends: list[float]) -> str:
    low, high = map(chance, ends)
    return "" if low == high else f" ({low} to {high})"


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


def _small_print(fit: FailureFit) -> list[str]:
    parts = []
    if fit.by_moments:
        parts.append(f"The paper's moment estimates: {_p_and_k(fit.by_moments)}.")
    tests = [
        f"{model.name} χ²({test.degrees}) = {test.chi_squared:,.1f}, P {_p_value(test.p_value)}"
        for model in fit.models
        if (test := model.goodness)
    ]
    return [*parts, *([f"Goodness of fit: {'; '.join(tests)}."] if tests else [])]


def _p_value(value: float) -> str:
    return f"= {value:.2f}" if value >= 0.01 else "below 0.01"
