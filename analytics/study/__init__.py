"""The contest paper's tasks on a table of daily results: "Wordle: One Letter Makes a Difference" (2023 MCM)."""
