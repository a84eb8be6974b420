import unicodedata

import numpy as np
import pytest

from bot.core.players import Player
from bot.core.wording import chances, escape, escape_around_code, share
from bot.replies import names

TURNING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
MARKS = [chr(code) for code in range(0x3000) if unicodedata.bidirectional(chr(code)) in TURNING]
MARKS += ["\u200e", "\u200f", "\u061c"]


@pytest.mark.parametrize("mark", MARKS)
def test_a_name_cannot_turn_the_text_around_it(mark):
    player = Player.user(1, f"A{mark}da{mark}", "ada")
    assert names.written(player) == names.spoken(player) == names.drawn(player) == "Ada"
    assert names.written(Player.user(1, mark, "ada")) == "ada"
    assert escape_around_code(f"a{mark} `b{mark}`") == "a `b`"


@pytest.mark.parametrize(
    "link",
    ["discord.gg/abc", "DISCORD.GG/abc", "discord.com/invite/abc", "https://discordapp.com/invite/a", "dsc.gg/a"],
)
def test_a_name_is_never_an_invite(link):
    for name in (link, link.replace("/", "\u202e/"), link.replace(".", ".\u200e")):
        shown = escape(name).replace("\\", "")
        assert link not in shown and shown.replace("\u200b", "") == link


@pytest.mark.parametrize("name", ["J.R.R", "3.5/6", "AC/DC", "👩‍💻 Zoë", "محمد علي"])
def test_ordinary_names_are_untouched(name):
    assert escape(name) == name


def test_a_name_of_many_words_cannot_fill_a_reply():
    assert names.spoken(Player.named("a b c d e f g h (2)")) == "a b c…(2)"


def test_rounded_chances_add_up_and_stay_within_a_point():
    assert chances([1 / 3] * 3) == ["34%", "33%", "33%"]
    assert chances([0.999, 0.001]) == ["over 99%", "under 1%"]
    for shares in np.random.default_rng(0).dirichlet([20] * 7, 200):
        shown = [int(text[:-1]) for text in chances(shares)]
        assert sum(shown) == 100 and np.abs(shown - 100 * shares).max() < 1


def test_a_share_is_all_or_none_only_when_it_is():
    assert [share(part) for part in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "1%", "50%", "99%", "all"]
