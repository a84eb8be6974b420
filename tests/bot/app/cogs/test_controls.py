"""Buttons and menus, from a reply's controls to the click."""

import random
from datetime import date

import pytest

from bot.app.cogs import question_ids, sending
from bot.app.cogs.sending import items_of
from bot.core.players import Player
from bot.games.registry import GAMES
from bot.replies.questions import contests, players
from bot.replies.reply import Choice, Menu
from bot.workers.jobs import Answer
from tests.groups import TODAY
from tests.live import running, share

CALLER, LONGEST = Player.user(7, "Caller"), Player(str(2**63 - 1))


@pytest.mark.parametrize(
    "question",
    [
        contests.Today(None, date(2026, 6, 10), caller=CALLER),
        contests.Leaderboard("overall", 'the "Café" 杯: 1,2\\', "points", -1, caller=CALLER),
        players.Predict("1234", CALLER, caller=CALLER),
        players.Predict(1234, None, caller=CALLER),
        players.Stats(Player(Player.named("Sam").token), caller=CALLER),
    ],
)
def test_a_question_comes_back_from_its_id(question):
    assert question_ids.decode(question_ids.encode(question), CALLER) == question


def test_an_id_holds_no_caller_name_or_readable_word():
    encode = question_ids.encode
    assert encode(contests.Records(caller=CALLER)) == encode(contests.Records())
    for word in ("crane", "eerie", "aaaaa"):
        assert word not in encode(players.Predict(word, Player.named(word))).lower()


def test_the_longest_usual_question_fits_and_one_too_long_is_left_out():
    usual = players.Compare(LONGEST, LONGEST, max(GAMES, key=len), "last-month")
    long = players.CrosswordFit(LONGEST, "x" * 100)
    choices = Choice("Usual", usual), Choice("Long", long)
    menu, *buttons = items_of(Answer("", details="x", controls=(*choices, Menu("Menu", choices)), question=usual))
    assert [one.label for one in (*menu.options, *buttons)] == ["Usual", "Usual", "Details"]


def test_a_damaged_id_never_raises():
    rng, whole = random.Random(0), question_ids.encode(players.Compare(LONGEST, CALLER, "zip"))
    for _ in range(3000):
        place = rng.randrange(len(whole))
        text = whole[:place] + chr(rng.randrange(32, 127)) + whole[place + rng.randrange(3) :]
        assert isinstance(question_ids.decode(text, CALLER), players.Compare | None)


def option(answer):
    """One that the reply does not show already."""
    return next(one["value"] for menu in answer.menus for one in menu["options"] if not one.get("default"))


def chosen(answer):
    return {one["value"] for menu in answer.menus for one in menu["options"] if one.get("default")}


@pytest.mark.parametrize("patience", [60, 0])
async def test_controls_after_a_restart(discord, database, clock, general, ada, ben, monkeypatch, patience):
    monkeypatch.setattr(sending, "PATIENCE", patience and 2.5)
    async with running(discord, database) as live:
        for back in range(12):
            for member, score in ((ada, 3), (ben, 4 + back % 2)):
                member.post(general, share(TODAY - back, score), at=clock.ago(days=back))
        await live.settle()
        board = await ada.run(general, "leaderboard")
    async with running(discord, database):
        text, wanted = board.text, option(board)
        theirs = await ben.pick(board, wanted)
        assert theirs.ephemeral and theirs.files and wanted in chosen(theirs)
        further = await ben.pick(theirs, option(theirs))
        assert further.message is theirs.message and further.ephemeral

        for member, reply in ((ada, board), (ben, board), (ben, theirs)):
            details = await member.click(reply, "Details")
            assert details.ephemeral and details.message is not reply.message and details.text != reply.text
        assert board.text == text and wanted not in chosen(board)

        own = await ada.pick(board, wanted)
        assert own.message is board.message and wanted in chosen(board) and len(board.files) == 1
        assert general.sent == [board.message]


@pytest.mark.parametrize("custom_id", ["board:wordle:all:skill:1", "q:0:Gone:abc", "q:x:Today:", "d:0", "q:0:Today:!"])
async def test_a_stale_id_is_answered_politely(live, discord, general, ada, custom_id):
    row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Next", "custom_id": custom_id}]}
    answer = await ada.click(general.post(discord.bot, "An old reply", components=[row]), "Next")
    assert answer.ephemeral and "command again" in answer.text


async def test_a_reply_that_cannot_be_uploaded_keeps_its_text(live, discord, general, ada):
    refusing = discord.fail("*", "/callback|/webhooks/", 400, code=400001)
    answer = await ada.run(general, "difficulty", word="eerie")
    assert refusing.hits and "eerie" in answer.text.lower() and not answer.files
