"""The word forecast on days that it was not fitted to, beside its rivals.

python -m benchmarks.words DATA [FIRST_DAY [LAST_DAY]]

It fits on the days before FIRST_DAY, by default the validation split's 2024-10-01. Choose between models with an
earlier window, such as 2024-04-01 to 2024-09-30.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor

from analytics.study import paper
from analytics.study.holdout import errors_of
from analytics.words import attributes, classes, forecast
from analytics.words.artifact import SHIPPED
from analytics.words.forecasts import DIFFICULTIES
from analytics.words.scale import SCORES
from analytics.words.training.building import Budget, build
from analytics.words.training.days import Record, read_record
from analytics.words.training.dictionaries import read_dictionaries
from benchmarks.timing import milliseconds


def rivals(past: Record, future: Record) -> dict[str, np.ndarray]:
    known, asked = past.days["word"].tolist(), future.days["word"].tolist()
    features = classes.paper_features(attributes(known + asked))
    table = np.column_stack([features.numeric, pd.get_dummies(features.categorical[:, 0])])
    forest = RandomForestRegressor(300, min_samples_leaf=8, random_state=0).fit(table[: len(known)], past.shares)
    return {
        "the average day": past.shares.mean(axis=0),
        "attribute regression (random forest)": forest.predict(table[len(known) :]),
        "the paper's chain": paper.fit(past.days.index, known, past.shares).predict(asked, future.days.index),
    }


def class_table(past: Record, future: Record, ours: np.ndarray) -> pd.DataFrame:
    known, asked = (classes.paper_features(attributes(part.days["word"].tolist())) for part in (past, future))
    theirs = classes.cluster(known, classes.difficulty_score(past.shares)).assign(asked)
    score, rows = classes.difficulty_score(future.shares), {}
    for name, labels in (("ours", ours), ("attributes alone", theirs)):
        agreed, nats = classes.agreement(labels, score), classes.divergence(labels, score)
        rows[name] = {"right %": 100 * agreed.right, "two off %": 100 * agreed.two_off}
        rows[name] |= {f"{kind} %": 100 * np.mean(labels == label) for label, kind in enumerate(DIFFICULTIES)}
        rows[name] |= {"KL easy|medium": nats[0, 1], "KL medium|hard": nats[1, 2], "KL easy|hard": nats[0, 2]}
    return pd.DataFrame(rows).T


def main(data: str, first: str = "2024-10-01", last: str = "9999") -> None:
    record = read_record(Path(data))
    dates = record.days["date"].to_numpy()
    past, future = record.only(dates < first), record.only((dates >= first) & (dates <= last))
    lexicon = read_dictionaries(set(record.openers.index))
    model = build(past, lexicon, lambda *_: None, Budget(), only=set(future.days["word"]))
    ours = pd.DataFrame(vars(forecast(word, model)) for word in future.days["word"])

    forecasts = rivals(past, future) | {"ours": np.stack(ours["distribution"])}
    errors = {name: vars(errors_of(shares, future.shares)) for name, shares in forecasts.items()}
    print(f"Fitted on {len(past.days)} days, measured on {len(future.days)}", pd.DataFrame(errors).T.round(3), sep="\n")
    means = future.shares @ SCORES
    inside = (np.stack(ours["low"]) <= future.shares) & (future.shares <= np.stack(ours["high"]))
    print(f"\n90% ranges hold {np.mean((ours['mean_low'] <= means) & (means <= ours['mean_high'])):.1%} of means")
    print(f"and {inside.mean():.1%} of shares:", *(f"{share:.0%}" for share in inside.mean(axis=0)))
    labels = ours["difficulty"].map(DIFFICULTIES.index).to_numpy()
    print("\nClasses", class_table(past, future, labels).round(2).to_string(), sep="\n")
    known, other = (milliseconds(partial(forecast, word)) for word in ("eerie", "blorp"))
    print(f"\nShipped: {SHIPPED.stat().st_size / 1e6:.1f} MB; {known:.2f} ms a known word, {other:.0f} ms any other")


if __name__ == "__main__":
    main(*sys.argv[1:])
