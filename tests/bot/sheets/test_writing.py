import csv
import io
from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.errors import InputError
from bot.core.claims import Claim, series_key
from bot.core.players import Player, fold
from bot.games.registry import GAMES
from bot.sheets import limits, writing
from tests.bot.games.strategies import UNSOLVED_ROW
from tests.files import ADA, NOW, read, results, solve, wordle

ID = 123456789012345678
TRICKY = [
    "=1+1",
    "'=1",
    "+a",
    "-",
    "@ada",
    "007",
    str(ID),
    "1.2E+17",
    "<@5>",
    "'Arry",
    "Total",
    'a,"b";c',
    "NA",
    "Times 2",
]
TEXT = (st.sampled_from(TRICKY) | st.text(min_size=1, max_size=12)).map(str.strip).filter(fold)
PLAYERS = st.builds(Player.named, TEXT) | st.builds(Player.user, st.integers(1, 2**63 - 1), TEXT | st.just(""))
DAYS = st.sampled_from([date(2012, 3, 4), NOW.date()])


def written(rows, words=None):
    return "".join(writing.lines(rows, words or {}))


@st.composite
def plays(draw):
    game = draw(st.sampled_from([GAMES["wordle"]] * 15 + [game for game in GAMES.values() if not game.has_series]))
    scale, day = game.scale, draw(st.dates(game.calendar.first_day, date(2026, 12, 31)))
    steps = st.integers(0, int((min(scale.highest, 50_000) - scale.lowest) / scale.step))
    score = draw(
        steps.map(lambda step: scale.lowest + step * scale.step) | (st.none() if scale.can_fail else st.nothing())
    )
    hard = grid = guesses = None
    if game.key == "wordle":
        misses = int(score or 7) - 1
        rows = [*draw(st.lists(UNSOLVED_ROW, min_size=misses, max_size=misses)), "GGGGG"][:6]
        hard, grid = draw(st.none() | st.booleans()), draw(st.sampled_from([None, "/".join(rows)]))
        words = ["slate", "moist", "paper", "train", "games", "hello"][: len(rows) - draw(st.integers(0, bool(score)))]
        guesses = draw(st.sampled_from([None, " ".join(words) or None]))
    return Claim(game.key, day, game.calendar.number_on(day), score, draw(st.booleans()), grid, hard, guesses)


@st.composite
def servers(draw):
    players = st.sampled_from(draw(st.lists(PLAYERS, min_size=1, max_size=3, unique_by=lambda who: who.key)))
    series = st.sampled_from(["", *draw(st.lists(TEXT.filter(series_key), max_size=2, unique_by=series_key))])
    rows = draw(st.lists(st.tuples(players, plays()), max_size=5, unique_by=lambda r: (r[0], r[1].game, r[1].day)))
    repeats = Counter()
    for number in draw(st.lists(st.sampled_from([None, None, 1, 45000, 20240101]), max_size=5)):
        key = who, name, edition = draw(players), draw(series), number or draw(DAYS)
        if not (number and repeats[key]):
            day, clues = draw(DAYS | st.none()) if number else edition, draw(st.sampled_from([None, 30]))
            more = {"clues": clues, "completion": draw(st.booleans()), "seconds": draw(st.sampled_from([None, 750]))}
            rows.append((who, solve(name, number, day, draw(st.integers(0, 30)), repeat=repeats[key], **more)))
        repeats[key] += 1
    return rows


@settings(derandomize=True, deadline=None, max_examples=200)
@given(servers(), st.sampled_from(["scores.csv", "Mini.csv", "crosswords.csv"]))
def test_an_export_reads_back_without_loss_and_holds_no_formula(rows, name):
    words = {claim.number: "crane" for _, claim in rows[:1] if claim.game == "wordle"}
    back = read(text := written(rows, words), name, now=NOW + timedelta(days=200))
    assert (list(back), back.words, back.notes) == (rows, words, [])
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@", "\t", "\r")) for cell in cells)


def test_the_first_releases_columns_keep_their_order_and_meaning():
    mini = Claim("nyt-mini", date(2026, 3, 13), None, 48)
    assert written([(ADA, wordle(1728, None)), (ADA, mini)]).splitlines() == [
        "player,name,puzzle,date,score,hard,grid,word,archive,crossword,unsolved,clues,completion,game,result,guesses,seconds",
        "Ada,Ada,1728,2026-03-13,X,,,,0,,,,,wordle,,,",
        "Ada,Ada,,2026-03-13,,,,,0,NYT Mini,0,,1,nyt-mini,48,,",
    ]


def test_a_large_export_is_split_into_files_that_each_import(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 3000)
    monkeypatch.setattr(limits, "MAX_PLAYERS", 15)
    rows = [(ADA, wordle(puzzle, 4)) for puzzle in range(200)]
    rows += [(Player.user(10**17 + number, f"P{number}"), wordle(5, 4)) for number in range(20)]
    files = list(writing.files(rows, {}))
    assert max(map(len, files)) <= 3000
    assert [row for file in files for row in results(bytes(file))] == rows


def test_the_hosts_own_commands_read_an_export_of_any_size(monkeypatch):
    for limit in ("MAX_BYTES", "MAX_RESULTS", "MAX_PLAYERS", "MAX_CELLS"):
        monkeypatch.setattr(limits, limit, 1)
    rows = [(Player.named(name), wordle(5, 4)) for name in "ABC"]
    assert results(written(rows), any_size=True) == rows
    for text, any_size in [(written(rows), False), ("puzzle,score\n5,4", True)]:
        with pytest.raises(InputError, match="larger than"):
            read(text, any_size=any_size)
