from collections import Counter

import numpy as np
import pandas as pd
import pytest

from analytics.errors import InputError
from analytics.words import forecast, vocabulary
from analytics.words.artifact import load
from analytics.words.feedback import encode, patterns
from analytics.words.scale import SCORES, calibrated, log_odds, shares_of
from analytics.words.training.building import Budget, build
from analytics.words.training.calibration import calibrate
from analytics.words.training.days import OUTCOMES, read_record
from analytics.words.training.dictionaries import read_dictionaries
from analytics.words.training.members import Played

PLAYERS, DAYS, FITTED = 300, 80, 60


def write_record(folder, words):
    """People who open with one of 20 words and then pick any word that fits, the commoner the likelier."""
    rng, table = np.random.default_rng(0), patterns(encode(words), encode(words))
    liking, days, guesses = np.linspace(1, 0.1, len(words)) ** 2, [], []
    for puzzle, answer in enumerate(rng.choice(np.arange(20, len(words)), DAYS, replace=False)):
        days.append({"date": f"day {puzzle}", "puzzle": puzzle, "word": words[answer]})
        for mode in ("normal", "hard"):
            guess, fits, scores = rng.integers(20, size=PLAYERS), True, np.full(PLAYERS, 7)
            for number in range(1, 7):
                played = Counter(guess[scores == 7]).most_common(50)
                guesses += [(puzzle, mode, number, words[word], 100 * count) for word, count in played]
                scores[(scores == 7) & (guess == answer)] = number
                fits = fits & (table[guess] == table[guess, answer][:, None])
                guess = np.argmax(fits * liking / rng.exponential(size=fits.shape), axis=1)
            counts = 100 * np.bincount(scores, minlength=8)[1:] + 30
            days[-1] |= {f"{mode}_{end}": count for end, count in zip(OUTCOMES, counts, strict=True)}
    pd.DataFrame(days).to_csv(folder / "nyt_daily.csv")
    pd.DataFrame(guesses, columns=["puzzle", "mode", "round", "guess", "count"]).to_csv(
        folder / "nyt_top_guesses.csv.gz"
    )
    opened = np.where(np.arange(len(words)) < 20, 10**6, 1)
    pd.DataFrame({"word": words, "normal": opened, "hard": opened}).to_csv(folder / "nyt_openers_2023.csv")


def test_training_learns_simulated_players_and_is_reproducible(tmp_path):
    lexicon = read_dictionaries(set(vocabulary().words[:3200]))
    write_record(tmp_path, list(lexicon.index[:900]))
    record, stages = read_record(tmp_path), {}
    past, future = (record.only(rows) for rows in (record.days.index < FITTED, record.days.index >= FITTED))

    def trained():
        budget = Budget((2, 1), 0.3, 0.5, 0.5)
        return build(past, lexicon, lambda stage, *done: stages.update({stage: done}), budget, set(future.days["word"]))

    trained().save(tmp_path / "model.npz")
    model = load(tmp_path / "model.npz")
    means, observed = [forecast(word, model).mean for word in future.days["word"]], future.shares @ SCORES
    assert np.sqrt(np.mean((means - observed) ** 2)) < 0.7 * observed.std()
    assert np.array_equal(trained()["distribution"], model["distribution"])
    assert len(stages) == 2 and all(done == total for done, total in stages.values())


def test_calibration_undoes_a_known_bias_and_sizes_the_misses():
    rng = np.random.default_rng(0)
    odds = np.array([-5.5, -2.8, -0.9, 0.6, 1.9, 3.4]) + rng.normal(0, 0.6, (600, 1))
    observed, chain = shares_of(odds + rng.normal(0, 0.1, (600, 1))), Played(shares_of(1.2 * odds - 0.3), np.ones(600))
    fitted = calibrate(np.arange(600), observed, chain, chain, 400)
    assert np.abs(log_odds(calibrated(fitted.lines, chain.shares)) - odds).mean() < 0.05
    assert fitted.doubt(chain.shares, chain.exposure).mean() * fitted.misses[:, 2:4].std() == pytest.approx(
        0.1, rel=0.2
    )


def test_a_folder_without_the_data_names_what_is_missing(tmp_path):
    with pytest.raises(InputError, match=r"nyt_daily\.csv"):
        read_record(tmp_path)
    (tmp_path / "nyt_daily.csv").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="columns date, word"):
        read_record(tmp_path)
