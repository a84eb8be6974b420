"""Crosswords as solvers log them: a series, an edition and the clues left unsolved."""
