from dataclasses import replace

import numpy as np
import pytest

from analytics.study.checks import check
from tests.analytics.study.samples import FIRST, sample_days


def reasons(days):
    return {problem.puzzle - FIRST: problem.reason for problem in check(days)[1]}


@pytest.mark.parametrize("whole", [1, 100, 5000])
def test_sound_days_pass_in_any_order_and_unit(whole):
    days = sample_days()
    typed = replace(
        days, shares=days.shares.round(2) * whole, word=np.array([f" {w.upper()}" for w in days.word], object)
    )
    clean, problems = check(typed.where(np.random.default_rng(0).permutation(90)))
    assert problems == []
    assert clean.words == days.words
    assert clean.shares == pytest.approx(days.shares, abs=0.02)


@pytest.mark.parametrize(
    ("typed", "read", "said"),
    [
        ("hous", "", "perhaps house"),
        ("hhouse", "", "perhaps house"),
        ("houxe", "", "not a known word"),
        ("huose", "", "perhaps house"),
        ("12345", "", "not five letters"),
        ("", "", "missing"),
        ("house ", "house", "stray space"),
        ("hóuse", "house", "accent"),
    ],
)
def test_a_misspelt_word_is_listed_and_never_guessed(typed, read, said):
    days = sample_days(30)
    days.word[7] = typed
    assert list(reasons(days)) == [7]
    assert said in reasons(days)[7]
    assert check(days)[0].word[7] == read


@pytest.mark.parametrize("row", [0, 40, 89])
@pytest.mark.parametrize(("factor", "said"), [(0.1, "lost a digit"), (10, "gained a digit")])
def test_a_count_out_by_a_digit_is_set_aside(row, factor, said):
    days = sample_days()
    days.reports[row] = round(days.reports[row] * factor)
    assert list(reasons(days)) == [row]
    assert said in reasons(days)[row]
    assert np.flatnonzero(np.isnan(check(days)[0].reports)).tolist() == [row]


def test_impossible_figures_are_set_aside():
    days = sample_days()
    days.hard[[10, 20, 30]] = days.reports[10] + 1, round(days.hard[20] * 1.5), -1
    days.shares[40, 5] += 0.2
    days.shares[50] = [-0.1, 0.2, 0.3, 0.3, 0.2, 0.1, 0]
    days.shares[60], days.reports[70] = np.nan, np.nan
    said = {
        10: "more than",
        20: "among days",
        30: "not a count",
        40: "sum to 120",
        50: "negative",
        60: "missing",
        70: "missing",
    }
    assert {row: said[row] in reason for row, reason in reasons(days).items()} == dict.fromkeys(said, True)
    clean = check(days)[0]
    assert (len(clean.scored()), len(clean.with_hard_share())) == (87, 86)


def test_a_lasting_change_a_holiday_and_a_small_groups_luck_are_no_problem():
    days, rng = sample_days(300), np.random.default_rng(1)
    days.reports[150:] *= 5
    days.reports[60], days.hard[60] = days.reports[60] * 3 // 5, days.hard[60] * 3 // 5
    assert reasons(days) == {}
    few = rng.poisson(5, 300)
    assert reasons(replace(days, reports=few * 1.0, hard=rng.binomial(few, 0.2) * 1.0)) == {}


def test_repeated_and_stray_days():
    days = sample_days(30).where(np.r_[:30, 3, 5])
    days.reports[-1] += 1
    days.puzzle[9] += 3650
    said = reasons(days)
    assert list(said) == [3, 5, 3659]
    assert ("repeated" in said[3], "disagree" in said[5], "mistyped" in said[3659]) == (True, True, True)
    assert np.flatnonzero(np.isnan(check(days)[0].daily_reports())).tolist() == [5, 9]


def test_a_table_of_nothing_but_stray_days_leaves_none():
    clean, problems = check(replace(sample_days(2), puzzle=np.array([0, 900])))
    assert not len(clean) and len(problems) == 2
