from hypothesis import strategies as st

from bot.core.claims import Claim
from bot.games.wordle.puzzles import date_of

UNSOLVED_ROW = st.text(".YG", min_size=5, max_size=5).filter(lambda row: row != "GGGGG")


def wordle(puzzle, score, hard=False, grid=None, archive=False, guesses=None):
    return Claim("wordle", date_of(puzzle), puzzle, None if score == 7 else score, archive, grid, hard, guesses)


@st.composite
def wordle_claims(draw, puzzles, hard):
    score = draw(st.integers(1, 7))
    rows = [*draw(st.lists(UNSOLVED_ROW, min_size=score - 1, max_size=score - 1)), "GGGGG"][:6]
    grid = draw(st.sampled_from([None, "/".join(rows)]))
    return wordle(draw(puzzles), score, draw(hard), grid, draw(st.booleans()))
