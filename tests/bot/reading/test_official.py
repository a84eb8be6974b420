from datetime import UTC, datetime

import pytest
from discord.utils import escape_markdown

from bot.core.claims import AppRecap, RecapEntry
from bot.core.players import Player
from bot.reading.official import read_app_share, read_recap

OPENING = "**Your group is on an 18 day streak!** 🔥 Here are yesterday's results:\n"
user, named = Player.user, Player.named


def recap_of(streak, scores):
    return AppRecap(streak, tuple(RecapEntry(*one) for one in scores))


def test_a_recap():
    recap = read_recap(f"{OPENING}👑 2/6: <@111> @Ada\n3/6: @Ben Smith <@!222> <@333>\r\nX/6: <@444>")
    scores = (
        (user(111), 2),
        (named("Ada"), 2),
        (named("Ben Smith"), 3),
        (user(222), 3),
        (user(333), 3),
        (user(444), None),
    )
    assert recap == recap_of(18, scores)


def test_a_long_streak():
    assert (
        read_recap("**Your group is on a 1,002 day streak!** 🔥🔥🔥 Here are yesterday’s results:\n4/6: @A").streak
        == 1002
    )


@pytest.mark.parametrize("ending", [" 🌞", " :sun_with_face:", "", " 🌞\n"])
def test_nobody_got_it(ending):
    recap = read_recap(f"Nobody got yesterday's Wordle... but today is a new day <@1> @Ada{ending}")
    assert recap == recap_of(None, ((user(1), None), (named("Ada"), None)))


@pytest.mark.parametrize(
    "name",
    [
        "a_b_c",
        "**Ada**",
        "ada@home",
        "Ada @ work",
        "@ada",
        "a\\b",
        "||x||",
        "4/6: me",
        "小明 🎉",
        "x<@5>",
        "9 day streak",
    ],
)
def test_awkward_names(name):
    recap = read_recap(f"{OPENING}3/6: @{escape_markdown(name)} @Ben <@1>")
    assert recap == recap_of(18, ((named(name), 3), (named("Ben"), 3), (user(1), 3)))


def test_namesakes_are_both_kept_and_neither_is_the_plain_name():
    recap = read_recap(f"{OPENING}3/6: @Sam <@1>\n5/6: @sam")
    assert recap == recap_of(18, ((named("Sam (1 of 2)"), 3), (user(1), 3), (named("sam (2 of 2)"), 5)))


@pytest.mark.parametrize(
    "text", ["Ada is playing", "Wordle 1418 4/6", "3/6: <@1>", OPENING, f"{OPENING}3/6: <@{2**63}>"]
)
def test_other_messages_are_not_recaps(text):
    assert read_recap(text) is None


def test_app_shares():
    sent = datetime(2025, 5, 7, 12, tzinfo=UTC)
    [claim] = read_app_share("### Wordle 1418 4/6", sent).claims
    assert (claim.game, claim.number, claim.score) == ("wordle", 1418, 4)
    assert not read_app_share("Ada is playing", sent)
