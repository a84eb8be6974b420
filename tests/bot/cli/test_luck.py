import json

import pytest
from typer.testing import CliRunner

from analytics.errors import InputError
from bot.cli.words import commands

SHEET = """player,puzzle,word,grid,guesses,score
Ada,1500,crane,,moist brake crane,
Ben,1500,crane,...../.GG.G/GGGGG,,
Ben,1501,wound,,sound pound mound hound found bound,
Cy,1500,crane,,,4
"""


def luck(tmp_path, sheet, *options):
    (tmp_path / "games.csv").write_text(sheet)
    return CliRunner().invoke(commands, ["luck", str(tmp_path / "games.csv"), *options], catch_exceptions=False)


def test_each_game_with_words_or_a_grid_is_judged_and_the_rest_are_counted(tmp_path):
    done = luck(tmp_path, SHEET, "--json")
    games = [json.loads(line) for line in done.stdout.splitlines()]
    listed = [(one["player"], one["puzzle"], one["score"], one["exact"]) for one in games]
    assert listed == [("Ada", 1500, 3, True), ("Ben", 1500, 3, False), ("Ben", 1501, 7, True)]
    assert (games[0]["opener"], games[0]["opener_chance"]) == ("moist", 1) and games[1]["low"] < games[1]["high"]
    for game in games:
        assert sum(row["luck"] for row in game["rows"]) == pytest.approx(game["luck"])
        assert game["rows"][0]["words_left"] >= 1
    assert "Left out 1 Wordle" in done.stderr
    assert luck(tmp_path, SHEET).stdout.splitlines()[2].startswith("Ben, Wordle 1501, X/6: par 4.2, skill ")


def test_a_sheet_of_scores_alone_is_refused_with_what_it_lacks(tmp_path):
    with pytest.raises(InputError, match="`word` and a `grid`"):
        luck(tmp_path, "player,puzzle,score\nAda,1500,3\n")
