from hypothesis import strategies as st

from bot.core.claims import WordleClaim

UNSOLVED_ROW = st.text(".YG", min_size=5, max_size=5).filter(lambda row: row != "GGGGG")


@st.composite
def wordle_claims(draw, puzzles, hard):
    score = draw(st.integers(1, 7))
    rows = [*draw(st.lists(UNSOLVED_ROW, min_size=score - 1, max_size=score - 1)), "GGGGG"][:6]
    grid = draw(st.sampled_from([None, "/".join(rows)]))
    return WordleClaim(draw(puzzles), score, draw(hard), grid, draw(st.booleans()))
