import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.players.streaks import streaks


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ssssX.", min_size=12, max_size=12), min_size=1, max_size=4), st.integers(9, 12))
def test_streaks_are_runs_of_solved_puzzles(histories, open_from):
    table = np.array([list(history) for history in histories]).T
    puzzle, player = np.nonzero(table != ".")
    found = streaks(player, puzzle, table[puzzle, player] == "s", len(histories), open_from)
    for history, current, best in zip(histories, found.current, found.best, strict=True):
        runs = (history[:open_from] + history[open_from:].rstrip(".")).replace("X", ".").split(".")
        assert (current, best) == (len(runs[-1]), max(map(len, runs)))
