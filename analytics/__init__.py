"""Statistics for daily puzzles: arrays in, frozen dataclasses out. No Discord, SQL, clock or network."""
