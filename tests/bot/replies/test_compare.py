import json
import re

import pytest

from bot.core.players import Player
from bot.replies.dispatch import answer
from bot.replies.questions.players import Compare
from tests.bot.replies.crossword_logs import KINDS, assert_sendable, days
from tests.groups import AWKWARD, TODAY, group_of, simulated_group

ADA, BEN = Player.named("Ada"), Player.named("Ben")
GROUPS = {
    "one game": group_of([(ADA, TODAY, 1), (BEN, TODAY - 1, 7)]),
    "long": simulated_group(2, 1500),
    "crowd": simulated_group(300, 10),
    "ties": group_of([(player, TODAY - back, 4) for player in (ADA, BEN) for back in range(1500)]),
    "rout": group_of([(player, TODAY - back, s) for player, s in ((ADA, 1), (BEN, 7)) for back in range(1500)]),
    **{f"awkward {first}": simulated_group(AWKWARD[first : first + 2], 12) for first in (0, 2, 4, 6)},
}


@pytest.mark.parametrize("name", GROUPS)
def test_every_pair_gets_a_picture_and_a_mirrored_answer(name, drawn_text):
    group = GROUPS[name]
    one, other = group.players[:2]
    reply, mirror = answer(group, Compare(one, other)), answer(group, Compare(other, one))
    assert reply == answer(group, Compare(one, other))
    assert reply.picture.startswith(b"\x89PNG")
    assert len(reply.text) < 2000
    assert len(reply.alt) < 1024
    assert not any(bad in text for text in (reply.text, *drawn_text) for bad in ("100%", "……"))
    assert "@everyone" not in reply.text
    a, b = json.loads(json.dumps(reply.figures, allow_nan=False)), mirror.figures
    for ours, theirs in ((a, b), (a["dirichlet"], b["dirichlet"])):
        assert ours["p_a_better"] == pytest.approx(1 - theirs["p_a_better"])
        assert (ours["gap"], ours["low"]) == pytest.approx((-theirs["gap"], -theirs["high"]), abs=1e-9)
    assert a["tomorrow"]["win"] == pytest.approx(b["tomorrow"]["loss"])
    assert (a["record"]["won"], a["games_to_settle"]) == (b["record"]["lost"], b["games_to_settle"])


def test_the_text_carries_every_figure():
    scores = zip([3, 4, 4, 2, 3, 5], [4, 4, 5, 4, 6, 4], strict=True)
    games = [(one, TODAY - back, s) for back, day in enumerate(scores) for one, s in zip((ADA, BEN), day, strict=True)]
    reply = answer(group_of(games), Compare(BEN, ADA))
    figures = reply.figures
    assert f"{1 - figures['p_a_better']:.0%}" in reply.text.splitlines()[1]
    assert reply.text.startswith("**Ada leads Ben 4–1** at Wordle, with 1 draw.")
    assert sum(map(int, re.findall(r"(\d+)%", reply.text.splitlines()[2]))) == 100
    ben, ada, lead = map(
        float, re.search(r"Ben (\S+) \(.*Ada (\S+) \(.*\nSo Ada is ahead by (\S+)", reply.details).groups()
    )
    assert lead == pytest.approx(ben - ada) == pytest.approx(figures["gap"], abs=0.01)
    assert f"About {figures['games_to_settle']} more games" in reply.details
    assert f"{1 - figures['dirichlet']['p_a_better']:.0%} that Ada is better" in reply.details
    assert figures["dirichlet"]["gap"] == pytest.approx((27 + 21) / 12 - (21 + 21) / 12)


def test_archive_games_count_but_only_within_the_period():
    group = group_of([(ADA, TODAY, 3), (BEN, TODAY - 400, 4, 0, None, True)])
    assert answer(group, Compare(ADA, BEN)).picture
    assert "No Wordle results for Ben this week" in answer(group, Compare(ADA, BEN, period="week")).text


def test_oneself_and_strangers_get_words():
    group = GROUPS["one game"]
    assert "same player" in answer(group, Compare(ADA, ADA)).text
    assert "No Wordle results for Cy yet" in answer(group, Compare(ADA, Player.named("Cy"))).text


@pytest.mark.parametrize("length", [1, 7, 60])
def test_every_kind_of_score_has_a_head_to_head(length, drawn_text):
    group = simulated_group(3, length, turnout=1, games=KINDS)
    for key in KINDS:
        reply = answer(group, Compare(*group.players[:2], key))
        assert_sendable(reply, drawn_text)
        assert sum(reply.figures["record"].values()) == length
    assert ("Who is better, by how much" in drawn_text) == (length > 7)


@pytest.mark.parametrize(
    ("game", "good", "poor"),
    [("timeguessr", 40_000, 25_000), ("queens", 30, 90), ("waffle", 4, None), ("travle", 1, None)],
)
def test_the_better_player_leads_whichever_way_the_game_counts(game, good, poor):
    group = group_of(others=days(ADA, game, [poor] * 29 + [good]) + days(BEN, game, [good] * 30))
    reply = answer(group, Compare(ADA, BEN, game))
    assert reply.text.startswith("**Ben leads Ada 29–0**") and "Ben is very likely better" in reply.text
    assert "So Ben is ahead by" in reply.details


def test_a_contest_is_settled_only_when_its_range_leaves_out_the_other_leading():
    settled = set()
    for length in range(4, 40, 2):
        scores = [(ADA, TODAY - back, 3 + back % 2) for back in range(length)]
        reply = answer(
            group_of(scores + [(BEN, TODAY - back, 4 + (back % 3 == 0)) for back in range(length)]), Compare(ADA, BEN)
        )
        clear = reply.figures["high"] < 0
        assert ("call it settled" in reply.details) == ("very likely" in reply.text) == clear
        assert ("to Ben ahead by" in reply.details.splitlines()[2]) != clear
        settled.add(clear)
    assert settled == {True, False}


def test_every_control_leads_to_an_answer():
    group = simulated_group(3, 45, games=("wordle", "queens"))
    reply = answer(group, Compare(*group.players[:2]))
    assert [menu.placeholder for menu in reply.controls] == ["Game", "Period", "Compare with…"]
    for choice in (choice for menu in reply.controls for choice in menu.choices):
        assert (answer(group, choice.question) == reply) == choice.current


def test_only_all_the_games_forecast_the_next():
    group = GROUPS["long"]
    assert "Next puzzle" in answer(group, Compare(*group.players)).text
    assert "Next puzzle" not in answer(group, Compare(*group.players, period="month")).text


def test_a_server_of_one_game_is_told_of_no_other():
    text = answer(group_of(others=days(ADA, "queens", [40])), Compare(ADA, BEN)).text
    assert "Paste your Queens share" in text and "Wordle" not in text
