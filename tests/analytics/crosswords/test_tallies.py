import numpy as np

from analytics.crosswords.tallies import clean_streaks, puzzle_wins


def test_ties_all_win_and_a_win_takes_a_rival():
    solver, puzzle, unsolved = np.array([[0, 1, 2, 0, 1, 2], [0, 0, 0, 1, 1, 2], [1, 1, 4, 0, 2, 0]])
    assert puzzle_wins(solver, puzzle, unsolved, 4).tolist() == [2, 1, 0, 0]


def test_a_day_counts_once_if_any_of_its_crosswords_was_clean():
    day, unsolved = np.array([[0, 1, 2, 2, 2, 3, 4, 5], [0, 0, 3, 0, 0, 0, 1, 0]])
    runs = clean_streaks(np.zeros(8, int), day, unsolved, 2, open_from=6)
    assert (runs.best.tolist(), runs.current.tolist()) == ([3, 0], [1, 0])
