import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.scales import Scale
from analytics.standings.streaks import streaks


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ssssX.", min_size=12, max_size=12), min_size=1, max_size=4), st.integers(9, 12))
def test_streaks_are_runs_of_solved_puzzles_in_any_row_order(histories, open_from):
    table = np.array([list(history) for history in histories]).T
    day, player = np.random.default_rng(0).permutation(np.argwhere(table != ".")).T
    score = np.where(table[day, player] == "s", 3, np.nan)
    found = streaks(Scale("steps", 1, 6, can_fail=True), player, day + 1, score, len(histories), open_from + 1)
    for history, current, best in zip(histories, found.current, found.best, strict=True):
        runs = (history[:open_from] + history[open_from:].rstrip(".")).replace("X", ".").split(".")
        assert (current, best) == (len(runs[-1]), max(map(len, runs)))


def test_a_day_counts_once_if_any_of_its_crosswords_was_clean():
    day, unsolved = np.array([[0, 1, 2, 2, 2, 3, 4, 5, 6], [0, 0, 3, 0, 0, 0, 1, 0, 2]])
    runs = streaks(Scale("unsolved"), np.zeros(9, int), day, unsolved * 1.0, 2, open_from=6)
    assert (runs.best.tolist(), runs.current.tolist()) == ([3, 0], [1, 0])
