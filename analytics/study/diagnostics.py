"""The paper's own ARIMA and regression, and the usual tests of them. Imports statsmodels, so it is for studies only."""

import itertools
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.diagnostic import acorr_ljungbox
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller

from analytics import turnout
from analytics.study.hard_mode import Term, attribute_columns

Order = tuple[int, int, int]
BASELINE: Order = (1, 1, 1)
LJUNG_BOX_LAGS = 10
_MEMORY = 730
"""ARIMA is fitted to this many of the latest days."""
_MOST_ORIGINS = 20


@dataclass(frozen=True)
class PaperArima:
    adf_levels: float | None
    adf_changes: float | None
    """Augmented Dickey-Fuller p-values of the log counts and their daily changes; None for a constant series."""
    aicc: dict[Order, float]
    order: Order
    forecast: turnout.Turnout


@dataclass(frozen=True)
class Contest:
    """The pooled forecast and ARIMA(1,1,1), backtested from the same origins."""

    origins: np.ndarray
    days: int
    pooled: turnout.Backtest
    baseline: turnout.Backtest


@dataclass(frozen=True)
class PlainRegression:
    terms: tuple[Term, ...]
    r_squared: float
    residuals: np.ndarray


def _varies(values: np.ndarray) -> bool:
    return bool(np.ptp(values) > 1e-9)


def ljung_box(residuals: np.ndarray) -> float | None:
    """The p-value of the residuals being uncorrelated; None if they are all the same."""
    lags = min(LJUNG_BOX_LAGS, len(residuals) // 3)
    return float(acorr_ljungbox(residuals, [lags]).lb_pvalue.iloc[0]) if _varies(residuals) else None


def _logs(counts: np.ndarray) -> np.ndarray:
    return np.log1p(counts[np.flatnonzero(~np.isnan(counts))[-_MEMORY:][0] :])


def _fit(counts: np.ndarray, order: Order) -> Any:
    with warnings.catch_warnings(action="ignore"):  # An order that suits the series badly shows in its AICc.
        return ARIMA(_logs(counts), order=order).fit(cov_type="none")


def _forecast(fitted: Any, days: int) -> turnout.Turnout:
    made = fitted.get_forecast(days)
    expected, low, high = turnout.to_counts(np.vstack([made.predicted_mean, made.conf_int(1 - turnout.LEVEL).T]), 1)
    misses = fitted.standardized_forecasts_error[0, ~np.isnan(fitted.resid)][1:]
    return turnout.Turnout(expected, low, high, "ARIMA({},{},{})".format(*fitted.model.order), misses)


def baseline(counts: np.ndarray, days: int) -> turnout.Turnout:
    """ARIMA(1,1,1) on log counts."""
    return _forecast(_fit(counts, BASELINE), days)


def _adf(values: np.ndarray) -> float | None:
    values = values[~np.isnan(values)]
    if len(values) < turnout.WEEK or not _varies(values):
        return None
    with warnings.catch_warnings(action="ignore"):  # A series with no noise fits exactly, and has no p-value.
        p_value = float(adfuller(values)[1])
    return p_value if np.isfinite(p_value) else None


def paper_arima(counts: np.ndarray, days: int) -> PaperArima:
    """ARIMA(p,1,q) on log counts, with p and q up to 2 by AICc. NaN is a day without a count."""
    fits = {(p, 1, q): _fit(counts, (p, 1, q)) for p, q in itertools.product(range(3), repeat=2)}
    aicc = {order: float(fitted.aicc) for order, fitted in fits.items() if np.isfinite(fitted.aicc)}
    order, logs = min(aicc, key=aicc.__getitem__), _logs(counts)
    return PaperArima(_adf(logs), _adf(np.diff(logs)), aicc, order, _forecast(fits[order], days))


def contest(counts: np.ndarray, days: int = 60) -> Contest | None:
    """Origins spread evenly over the last third of the known days. None if there are too few days for that."""
    known = np.flatnonzero(~np.isnan(counts))
    later = known[max(len(known) * 2 // 3 + 1, turnout.FEWEST_DAYS) : -turnout.WEEK]
    if not len(later):
        return None
    origins = later[:: -(-len(later) // _MOST_ORIGINS)]
    pooled, rival = (turnout.backtest(counts, origins, days, forecaster) for forecaster in (turnout.forecast, baseline))
    return Contest(origins, days, pooled, rival)


def plain_regression(words: Sequence[str], shares: np.ndarray) -> PlainRegression:
    """The hard-mode share on the attributes alone, with ordinary standard errors, as the paper has it."""
    columns = {"intercept": np.ones(len(words))} | attribute_columns(words)
    fitted = OLS(shares, np.column_stack(list(columns.values()))).fit()
    table = np.column_stack([fitted.params, fitted.bse, fitted.conf_int(), fitted.pvalues]).tolist()
    terms = tuple(Term(name, *row) for name, row in zip(columns, table, strict=True))
    return PlainRegression(terms, float(fitted.rsquared), fitted.resid)
