"""What the tests of the replies about players and crosswords share."""

import json
import re
from datetime import timedelta

from bot.core.players import Player
from bot.games.wordle.puzzles import date_of
from bot.replies.reply import Menu
from tests.groups import AWKWARD, NOW, TODAY, group_of, result, simulated_group

ADA, BEN, CY = map(Player.named, ("Ada", "Ben", "Cy"))


def log(player, counts, series="Guardian", completion=False):
    """One crossword a day, going back from today."""
    return [
        (player, series, 0, date_of(TODAY) - timedelta(back), int(unsolved), 0, completion)
        for back, unsolved in enumerate(counts)
    ]


def days(player, game, scores):
    """One result a day, ending today."""
    return [result(player, game, NOW.date() - timedelta(back), score) for back, score in enumerate(reversed(scores))]


KINDS = ["connections", "queens", "globle", "contexto", "timeguessr", "catfishing", "waffle", "quordle"]
"""One game of each shape of score: which way is better, whether it has a worst score, and whether it can fail."""

GROUPS = {
    "one each": group_of(solves=log(ADA, [2]) + log(BEN, [0], "")),
    "undated": group_of(solves=[(ADA, "Times", 7, None, 1), (BEN, "Times", 7, None, 3)]),
    "ties": group_of(solves=log(ADA, [1] * 1500) + log(BEN, [1] * 1500)),
    "rout": group_of(solves=log(ADA, [0] * 300) + log(BEN, [1000] * 300)),
    "crowd": simulated_group(300, 10, solvers=300),
    "awkward": simulated_group(AWKWARD, 12, solvers=len(AWKWARD)),
    "awkward series": group_of(
        solves=[
            row
            for place, name in enumerate([*(one.name for one in AWKWARD), *(mark * 60 for mark in "W*_#")])
            for player in AWKWARD[3:5]
            for row in log(player, [place, 2 * place], name)
        ]
    ),
}


def assert_sendable(reply, drawn_text):
    assert reply.picture.startswith(b"\x89PNG")
    assert len(reply.text) < 2000
    assert 0 < len(reply.alt) < 1024
    assert not any(bad in text for text in (reply.text, *drawn_text) for bad in ("100%", " nan", " inf"))
    assert "@everyone" not in reply.text
    assert not any(text.endswith("…") for text in drawn_text if text.count(" ") > 5), "a sentence was cut"
    assert not any(re.fullmatch(r"[\d,.:/]+…", text) for text in drawn_text), "a number was cut"
    assert all(len(menu.choices) <= 25 for menu in reply.controls if isinstance(menu, Menu))
    assert not any(bad in f"{reply.details} {reply.alt}" for bad in ("100%", " nan", " inf "))
    json.dumps(reply.figures, allow_nan=False)
