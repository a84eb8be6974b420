"""Unsolved clues per crossword: one solver's distribution, and a group's solvers and puzzles together."""
