import asyncio
import logging
import re

import psutil
import pytest

from bot.app import answers
from bot.app.cogs import sending
from tests.groups import AWKWARD, TODAY
from tests.live import PNG, running, share
from tests.loopback import Refused, nyt

LIVE_WORDS = {TODAY - 1: "vixen", TODAY: "zesty", TODAY + 1: "quirk"}
PAST_WORDS = ["crane", "mound", "eerie", "slate", "fluff", "piano", "robot", "cigar", "humph", "sissy"]


def every_question(ada, ben):
    yield from [("today", {}), ("stats", {}), ("form", {}), ("help", {}), ("compare", {"player": ben})]
    yield from [("leaderboard", {"by": by}) for by in ("skill", "average", "wins", "streak")]
    yield from [("trends", {"view": view}) for view in ("turnout", "hard-mode", "words")]
    yield from [("predict", {}), ("predict", {"word": " Eerie", "player": ada}), ("predict", {"puzzle": "yesterday"})]
    yield from [("difficulty", {}), ("difficulty", {"word": "qwxyz"}), ("difficulty", {"puzzle": str(TODAY - 5)})]
    yield from [("leaderboard", {"game": "crossword"}), ("compare", {"player": ben, "game": "crossword"})]
    yield from [("crossword fit", {}), ("crossword puzzles", {})]
    yield "crossword estimate", {"puzzles": 100, "perfect": 50, "one_short": 24}


async def play(live, clock, channel, members, days):
    for back in range(days, -1, -1):
        live.discord.answers.words.setdefault(TODAY - back, PAST_WORDS[back % 10])
        await live.bot.answers.ensure(TODAY - back)
        for place, member in enumerate(members):
            if (back + place) % 9 != 4:
                text = share(TODAY - back, (back * back + place) % 5 + 2, hard=(back + place) % 3 == 0)
                missed = (back * (place + 3)) % 7 // 2
                member.post(channel, f"{text}\nGuardian {29_500 - back}: {missed} missed", at=clock.ago(days=back))
    await live.settle()


async def test_every_question_gets_a_picture_and_no_live_word_leaks(
    live, discord, clock, guild, general, ada, ben, caplog
):
    caplog.set_level(logging.INFO)
    clock.now = clock.now.replace(hour=11)
    discord.answers.words |= LIVE_WORDS
    await ada.run(general, "setup", recap_channel=general, recap_time="11:10", reactions=False)
    others = [guild.member(player.username, nick=player.name) for player in AWKWARD]
    await play(live, clock, general, [ada, ben, *others], 70)
    others[0].leave()
    asked = list(every_question(ada, ben))
    for puzzle, word in LIVE_WORDS.items():
        asked += [
            (name, option) for name in ("predict", "difficulty") for option in ({"word": word}, {"puzzle": str(puzzle)})
        ]
    for command, options in asked:
        answer = await ada.run(general, command, **options)
        [picture] = answer.files
        assert picture.data.startswith(PNG) and picture.alt and answer.text, command
        assert picture.spoiler == ("word" in options) and not answer.embeds
    for command, options in [("export", {}), ("privacy", {}), ("remind", {}), ("predict", {"word": "zesty!"})]:
        await ada.run(general, command, **options)
    suggestions = [await ada.autocomplete(general, "predict", "puzzle", typed) for typed in ("", "zes", str(TODAY))]
    clock.advance(minutes=20)
    await live.tick()
    assert general.sent[-1].files[0].name == f"recap-{TODAY - 1}.png"

    shown = [caplog.text, *(str(answer.choices) for answer in suggestions)]
    for message in discord.sent:
        assert not message.pings
        shown.append(re.sub(r"\|\|.*?\|\|", "", message.text))
        for file in message.files:
            shown += [file.name, file.alt or "", "" if file.data.startswith(PNG) else file.data.decode()]
    assert not [word for word in LIVE_WORDS.values() if word in " ".join(shown).lower()]
    assert max(discord.answers.asked) <= clock.ago(days=-1).date()


async def test_an_empty_server_is_told_what_is_missing(live, general, ada, ben):
    for command, options in every_question(ada, ben):
        answer = await ada.run(general, command, **options)
        assert len(answer.text) > 20 and "Sorry" not in answer.text, command


async def test_a_direct_message_works_or_says_why_not(live, ada, ben):
    worked = set()
    for command, options in every_question(ada, ben):
        try:
            answer = await ada.run(ada.dm, command, **options)
        except Refused:
            continue
        if answer.files:
            worked.add(command)
        else:
            assert "server" in answer.text or "look up" in answer.text
    assert worked == {"help", "predict", "difficulty", "crossword estimate"}


async def test_every_command_and_option_is_described(live, discord):
    def described(entry):
        return len(entry["description"]) > 5 and all(map(described, entry.get("options", ())))

    assert all(described(command) for command in discord.commands if command["type"] == 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"word": "toolong"}, "five"),
        ({"word": "crane", "puzzle": "5"}, "not both"),
        ({"puzzle": str(TODAY + 3)}, "not begun"),
        ({"puzzle": "soon"}, "date"),
    ],
)
async def test_bad_options_name_their_cause_privately(live, discord, general, ada, options, cause):
    answer = await ada.run(general, "predict", **options)
    assert cause in answer.text and answer.ephemeral and not discord.answers.asked


async def test_boards_page_and_survive_a_restart(discord, database, guild, general):
    members = [guild.member(f"member{number}") for number in range(25)]
    async with running(discord, database) as live:
        for number, member in enumerate(members):
            member.post(general, share(TODAY, number % 6 + 1))
        await live.settle()
        board = await members[0].run(general, "leaderboard")
    first = board.files[0].alt
    async with running(discord, database):
        for label in ("Next", "Next"):
            await members[0].click(board, label)
        assert board.files[0].alt != first and "member0" in board.files[0].alt
        assert [button["disabled"] for button in board.buttons[:2]] == [False, True]


async def test_no_server_sees_anothers_data(live, discord, clock, general, ada, ben):
    other = discord.guild("Other")
    hidden = [other.member(f"hidden{number}") for number in range(12)]
    twin = other.admit(ada.user, nick="hiddenada", manager=True)
    await twin.run(other.general, "crossword log", unsolved=1, name="Hidden Gazette")
    nyt.recap(other.general, {3: ["Hidden Name"]})
    await play(live, clock, other.general, [*hidden, twin], 3)
    await play(live, clock, general, [ada, ben], 3)
    board = await twin.run(other.general, "leaderboard")
    seen = len(discord.sent)

    for command, options in [*every_question(ada, ben), ("export", {})]:
        await ada.run(general, command, **options)
    suggested = [
        await ada.autocomplete(general, *place, "") for place in (("link", "name"), ("crossword fit", "series"))
    ]
    forged = await ada.run(general, "leaderboard")
    forged.message.components = board.components
    await ada.click(forged, "Next")
    shown = [str(answer.choices) for answer in suggested]
    for message in discord.sent[seen:]:
        shown += [message.text, *(file.alt or file.data.decode() for file in message.files)]
    assert "hidden" not in " ".join(shown).lower() and "hidden" in board.files[0].alt


@pytest.mark.parametrize(
    ("mode", "body"),
    [
        ("slow", ""),
        ("down", ""),
        ("nonsense", "<html>"),
        ("nonsense", '["zesty"]'),
        ("nonsense", '{"solution": "zesty!"}'),
        ("nonsense", '{"solution": "zesty", "days_since_launch": 3}'),
    ],
)
async def test_a_failing_answers_endpoint_only_costs_the_word(
    live, discord, general, ada, monkeypatch, caplog, mode, body
):
    monkeypatch.setattr(answers, "TIMEOUT", 0.5)
    discord.answers.words[TODAY] = "zesty"
    discord.answers.mode, discord.answers.nonsense = mode, body
    ada.post(general, share(TODAY, 3))
    await live.settle()
    assert "could not look up" in (await ada.run(general, "predict")).text
    today = await ada.run(general, "today")
    assert today.files and "could not look up" in today.text
    assert len(discord.answers.asked) == 1 and "zesty" not in caplog.text

    discord.answers.mode = "up"
    monkeypatch.setattr(answers, "RETRY_SECONDS", 0)
    for _ in range(2):
        assert (await ada.run(general, "predict")).files
    assert len(discord.answers.asked) == 2


async def test_past_words_are_filled_in_back_to_the_first_result(live, discord, general, ada, monkeypatch):
    monkeypatch.setattr(answers, "PACE", 0)
    discord.answers.words |= dict.fromkeys(range(TODAY - 30, TODAY + 30), "crane")
    del discord.answers.words[TODAY - 2]
    ada.post(general, share(TODAY - 6, 3))
    await live.settle()
    for _ in range(3):
        await live.bot.answers.fill()
    assert len(discord.answers.asked) == len(set(discord.answers.asked)) == 8


async def test_a_dead_worker_is_replaced(live, general, ada):
    psutil.Process(await live.bot.pool.quick(None, ada.id, "os:getpid")).kill()
    replies = await asyncio.gather(*(ada.run(general, "help").answered() for _ in range(3)))
    assert all(reply.files and reply.deferred for reply in replies)


async def test_an_expired_interaction_harms_nothing(live, discord, general, ada, monkeypatch, caplog):
    monkeypatch.setattr(sending, "PATIENCE", 0)
    held = discord.delay("PATCH", "@original", times=1)
    late = await ada.run(general, "help").acknowledged()
    await discord.until(lambda: held.hits)
    late.expire()
    held.cancel()
    await discord.until(lambda: "expired" in caplog.text)
    assert (await ada.run(general, "help")).files


@pytest.mark.logs_errors
async def test_a_crash_gets_an_apology_and_a_traceback(live, general, ada, monkeypatch, caplog):
    async def broken(*_):
        raise ZeroDivisionError("secret detail")

    monkeypatch.setattr(live.bot.pool, "ask", broken)
    answer = await ada.run(general, "stats")
    assert answer.text.startswith("Sorry") and "secret" not in answer.text
    assert "Traceback" in caplog.text and "secret detail" in caplog.text
