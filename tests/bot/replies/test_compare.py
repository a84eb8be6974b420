import json

import pytest

from bot.core.players import Player
from bot.replies.compare import compare
from bot.replies.questions import Compare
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
    reply, mirror = compare(group, Compare(one, other)), compare(group, Compare(other, one))
    assert reply == compare(group, Compare(one, other))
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
    reply = compare(group_of(games), Compare(BEN, ADA))
    figures = reply.figures
    assert f"{1 - figures['p_a_better']:.0%}" in reply.text.splitlines()[0]
    assert f"Ada is ahead by {figures['gap']:.2f}" in reply.text
    assert "Ben won 1, 1 drawn, Ada won 4" in reply.text
    assert f"About {figures['games_to_settle']} more games" in reply.text
    assert figures["dirichlet"]["gap"] == pytest.approx((27 + 21) / 12 - (21 + 21) / 12)


def test_archive_games_count_but_only_within_the_period():
    group = group_of([(ADA, TODAY, 3), (BEN, TODAY - 400, 4, 0, None, True)])
    assert compare(group, Compare(ADA, BEN)).picture
    assert "No Wordle results for Ben this week" in compare(group, Compare(ADA, BEN, period="week")).text


def test_oneself_and_strangers_get_words():
    group = GROUPS["one game"]
    assert "same player" in compare(group, Compare(ADA, ADA)).text
    assert "No Wordle results for Cy yet" in compare(group, Compare(ADA, Player.named("Cy"))).text
