import numpy as np
import pytest
from statsmodels.tsa.statespace.sarimax import SARIMAX

from analytics import turnout
from analytics.errors import InputError


def test_the_smoothing_form_is_the_arima_that_it_is_named_for():
    level, trend, damping = 0.35, 0.05, 0.9
    values = np.cumsum(np.random.default_rng(0).normal(0, 0.05, 300))
    models = turnout.Models(*np.array([[level], [trend], [damping], [0]]))
    states = turnout.smooth(values, models, freak=np.inf)
    coefficients = [damping, level + damping * trend - 1 - damping, (1 - level) * damping, 1]
    exact = SARIMAX(values, order=(1, 1, 2)).filter(coefficients).get_forecast(30)
    assert models.name(0) == "ARIMA(1,1,2)"
    assert states.level[-1] + states.trend[-1] * models.reach(30)[:, 0] == pytest.approx(exact.predicted_mean, abs=1e-5)
    assert models.growth(30)[:, 0] == pytest.approx(exact.se_mean, rel=1e-4)


def test_the_interval_score_charges_width_and_twenty_times_a_miss():
    assert turnout.interval_score([5, 1, 9], np.array(4.0), np.array(7.0)) == pytest.approx([3, 63, 43])


@pytest.mark.parametrize("drift", [0, -0.006])
def test_intervals_cover_about_nine_days_in_ten(drift):
    rng = np.random.default_rng(1)
    logs = 10 + np.cumsum(rng.normal(drift, 0.012, (40, 170)), axis=1) + rng.normal(0, 0.05, (40, 170))
    assert 0.85 < np.mean([turnout.backtest(np.exp(series), [110, 140], 30).coverage for series in logs]) < 0.95


def test_a_backtest_shows_a_forecaster_only_the_past_and_skips_unknown_days():
    counts, seen = np.array([1, 2, 3, np.nan, 5, 50]), []

    def forecaster(past, days):
        seen.append((len(past), days))
        return turnout.Turnout(np.ones(days), np.zeros(days), np.full(days, 10), "", np.zeros(0))

    assert turnout.backtest(counts, [2, 4], 3, forecaster) == turnout.Backtest(2, 4, 0.75, pytest.approx(210))
    assert seen == [(2, 3), (4, 2)]


def test_quiet_weekends_are_forecast_on_the_right_days():
    chance = np.where(np.arange(164) % 7 < 2, 0.4, 0.8)
    made = turnout.forecast(np.random.default_rng(2).binomial(50, chance[:150]), 14)
    assert "weekly" in made.model
    assert made.expected == pytest.approx(50 * chance[150:], abs=4)


def test_gaps_and_one_freak_day_hardly_move_the_forecast():
    rng = np.random.default_rng(3)
    counts = np.exp(10 - 0.004 * np.arange(200) + rng.normal(0, 0.03, 200))
    spoilt = np.where(rng.random(200) < 0.2, np.nan, counts)
    spoilt[[0, -1]], spoilt[-20] = np.nan, 0
    assert turnout.forecast(spoilt, 30).expected == pytest.approx(turnout.forecast(counts, 30).expected, rel=0.05)


@pytest.mark.parametrize("seed", range(12))
def test_any_counts_give_ordered_finite_intervals_from_zero_up(seed):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.choice([0, 0.2, 3, 1e6]) * rng.random(rng.integers(21, 90)) ** rng.choice([0, 8]))
    made = turnout.forecast(counts, 3000)
    assert np.all((made.low >= 0) & (made.low <= made.expected) & (made.expected <= made.high) & (made.high < np.inf))


def test_too_few_days_says_how_many_are_needed():
    with pytest.raises(InputError, match=r"needs 21 days.*there are 20"):
        turnout.forecast([5] * 20 + [np.nan], 7)
