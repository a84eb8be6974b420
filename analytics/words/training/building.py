"""From the public record to the arrays of the shipped model."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from analytics.errors import InputError
from analytics.words import classes
from analytics.words.artifact import Model
from analytics.words.explanations import opening_colour
from analytics.words.feedback import encode
from analytics.words.lexicon import attributes
from analytics.words.play import FITTING, Habits
from analytics.words.scale import SCORES, calibrated
from analytics.words.training.calibration import calibrate
from analytics.words.training.days import Record
from analytics.words.training.evidence import gather_evidence, usual_openers
from analytics.words.training.members import Plan, Progress, average, fit_members
from analytics.words.training.traits import word_traits

FEWEST_DAYS = 30
_ATTRIBUTES = {"part_of_speech": str, "frequency": float, "syllables": int, "polarity": float, "subjectivity": float}
_USE_AND_GRAMMAR = r"^(?:frequency|spoken)_|^(?:common_root|listed|name|plural|past|inflected|pronounced|ends_in_s)$"
_USUAL = [0.25, 0.75]


@dataclass(frozen=True)
class Budget:
    """How much work goes into a model. These defaults were chosen on days before October 2024."""

    passes: tuple[int, int] = (7, 3)
    day_effort: float = 1
    least_effort: float = 0.3
    most_effort: float = 4.5
    """For the likeliest answers."""


def build(
    record: Record, lexicon: pd.DataFrame, progress: Progress, budget: Budget, only: Collection[str] | None = None
) -> Model:
    """The model. To save time in a benchmark, words outside `only` can be left as an average day."""
    record = record.only(record.days.index.isin(record.guesses["puzzle"]) & np.isin(record.days["word"], lexicon.index))
    if len(record.days) < FEWEST_DAYS:
        raise InputError(f"Training needs at least {FEWEST_DAYS} days with their scores and most played words.")
    words, answers = lexicon.index, record.days["word"].tolist()
    weight = _answer_weights(lexicon, answers)
    effort = budget.most_effort * np.sqrt(weight / np.quantile(weight, 0.85))
    effort = effort.clip(budget.least_effort, budget.most_effort)
    evidence = gather_evidence(record, words)
    wanted = np.ones(len(words), bool) if only is None else words.isin(list(only))
    plan = Plan(lexicon, usual_openers(record, words), evidence, effort, wanted, budget.day_effort, budget.passes)

    members = fit_members(plan, progress)
    days, table = average([one.days for one in members]), average([one.words for one in members])
    rehearsal = average([one.rehearsal for one in members])
    calibration = calibrate(record.days.index.to_numpy(), record.shares, days, rehearsal, plan.early)
    shares = calibrated(calibration.lines, table.shares)
    arrays = {
        # One row for each word.
        "words": words.to_numpy(str),
        **{name: lexicon[name].to_numpy(kind) for name, kind in _ATTRIBUTES.items()},
        "answer_weight": weight,
        "distribution": shares,
        "mean": shares @ SCORES,
        "doubt": calibration.doubt(shares, table.exposure),
        # For all words.
        "average_day": np.average(shares, axis=0, weights=weight),
        "lines": calibration.lines,
        "misses": calibration.misses,
        **_habits(members[0].habits, lexicon, weight),
    }
    forecasts = calibrated(calibration.lines, days.shares)
    features = classes.play_features(attributes(answers, Model(arrays)), forecasts)
    found = classes.cluster(features, classes.difficulty_score(record.shares))
    return Model(arrays | {"cuts": np.array(classes.forecast_cuts(forecasts @ SCORES, found.labels))})


def _answer_weights(lexicon: pd.DataFrame, answers: list[str]) -> np.ndarray:
    """A logistic regression on use and grammar alone, so it says nothing of which words have been answers."""
    traits = word_traits(lexicon).filter(regex=_USE_AND_GRAMMAR)
    weight = LogisticRegression(max_iter=1000).fit(traits, lexicon.index.isin(answers)).predict_proba(traits)[:, 1]
    return weight / weight.max()


def _habits(habits: Habits, lexicon: pd.DataFrame, weight: np.ndarray) -> dict[str, np.ndarray]:
    """What it takes to play an unfamiliar word, and to say why any word is easy or hard."""
    appeal, letters = habits.appeal[:, :, :-1], encode(list(lexicon.index))
    rarest = (lexicon["frequency"] <= lexicon["frequency"].quantile(0.2)) & ~lexicon["plural"] & ~lexicon["past"]
    recall = appeal[1:4, FITTING].mean(axis=(0, 1))
    colour = opening_colour(habits.openers, letters, letters)
    return vars(habits) | {
        "appeal": habits.appeal.astype(np.float16),
        "unfamiliar_appeal": np.median(appeal[:, :, rarest.to_numpy()], axis=-1),
        "recall": recall,
        "usual_recall": np.quantile(recall, _USUAL, weights=weight, method="inverted_cdf"),
        "usual_colour": np.quantile(colour, _USUAL, weights=weight, method="inverted_cdf"),
    }
