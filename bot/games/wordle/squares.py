"""A Wordle grid's squares, in every palette."""

from bot.games.grids import SQUARES, Grid, guess_rows

SOLVED = "GGGGG"
GRID = Grid({".": SQUARES["."], "Y": "🟨🟦", "G": "🟩🟧"}, 5, "((?!GGGGG).{5}){0,5}.{5}", guess_rows)
