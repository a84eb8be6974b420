"""NYT's app as the real bot sees it. No test here sets a time zone."""

import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, time
from importlib.resources import files

import numpy as np
import pytest

from bot.app.tracking import pictures
from bot.games.registry import WORDLE
from bot.results.group import Group
from bot.store.pictures import TRIES
from bot.store.schema import APPLICATION_ID
from bot.store.snapshot import open_snapshot
from tests.app_seasons import HABITS, deliver
from tests.groups import TODAY, random_grid
from tests.live import query, running
from tests.loopback import File, nyt
from tests.loopback.messages import Message

TWO, THREE, OTHER_THREE = "..Y../GGGGG", "Y..../.GG../GGGGG", "...../.Y.Y./GGGGG"
BEGUN, FAILED = "Y....", "/".join(["GG.GG"] * 6)
OLD = TODAY - 15


def evening_after(puzzle):
    """20:00 in Los Angeles on the next day: an hour that, by itself, points to the puzzle after."""
    return datetime.combine(WORDLE.calendar.day_of(puzzle + 2), time(3), UTC)


def late_recap(channel, member, puzzle, grid=THREE, shown=True, **details):
    shown = [nyt.picture(puzzle, [grid])] * shown
    return nyt.recap(channel, {grid.count("/") + 1: [member]}, files=shown, at=evening_after(puzzle), **details)


async def looked_at(live, guild, look):
    await live.settle()
    with open_snapshot(live.bot.database.path, guild.id) as snapshot:
        return look(Group(snapshot, live.bot.clock()))


async def games(live, guild):
    def look(group):
        rows = group.results(WORDLE, details=True)
        names = [group.players[player].username or group.players[player].name for player in rows.player]
        return {(name, c.number): (c.score, c.grid) for name, c in zip(names, rows.claims(()), strict=True)}

    return await looked_at(live, guild, look)


def downloads(discord):
    return discord.requested("GET", "^/attachments/")


async def test_a_recap_takes_its_day_and_grids_from_its_picture(live, guild, general, ada, ben):
    scores = {3: [ben, "Cy"], 2: [ada], "X": ["Dee", "Eve"]}
    shown = nyt.picture(OLD, [TWO, THREE, OTHER_THREE, FAILED, BEGUN])
    nyt.recap(general, scores, files=[shown], at=evening_after(OLD))
    assert await games(live, guild) == {
        ("ada", OLD): (2, TWO),
        ("ben", OLD): (3, THREE),
        ("Cy", OLD): (3, OTHER_THREE),
        ("Dee", OLD): (None, FAILED),
        ("Eve", OLD): (None, None),
    }
    assert not await looked_at(live, guild, lambda group: group.recaps.guessed(OLD))


async def test_a_guessed_day_is_flagged_until_a_picture_in_its_streak_settles_it(live, guild, general, ada):
    late_recap(general, ada, OLD, shown=False, streak=7)
    assert await live.scores(guild) == {("ada", OLD + 1): 3}
    assert await looked_at(live, guild, lambda group: group.recaps.guessed(OLD + 1))
    late_recap(general, ada, OLD + 3, TWO, streak=10)
    assert await games(live, guild) == {("ada", OLD): (3, None), ("ada", OLD + 3): (2, TWO)}
    assert not await looked_at(live, guild, lambda group: group.recaps.guessed(OLD))


async def test_a_day_that_nobody_solved_counts_as_failures(live, guild, general, ada, ben):
    late_recap(general, ada, OLD - 1, streak=4)
    nyt.recap(general, {"X": [ada, "Ben Smith"]}, at=evening_after(OLD))
    assert await live.scores(guild) == {("ada", OLD - 1): 3, ("ada", OLD): 7, ("ben", OLD): 7}


async def test_a_live_game_counts_once_it_is_finished_and_survives_a_friend_joining(
    live, guild, general, ada, ben, clock
):
    message = nyt.live(general, TODAY, {ada: BEGUN})
    assert not await games(live, guild)
    clock.advance(minutes=1)
    nyt.play_on(message, TODAY, {ada: THREE})
    assert await games(live, guild) == {("ada", TODAY): (3, THREE)}
    clock.advance(minutes=1)
    nyt.play_on(message, TODAY, {ben: TWO, ada: THREE}, over=True)
    assert await games(live, guild) == {("ada", TODAY): (3, THREE)}
    message.delete()
    assert not await games(live, guild)


@pytest.mark.parametrize("habit", HABITS)
async def test_today_shows_the_day_that_the_group_is_on(live, general, ada, ben, clock, habit):
    zone, hour = HABITS[habit]
    clock.now = datetime.combine(WORDLE.calendar.day_of(TODAY + 1), time(hour), zone).astimezone(UTC)
    nyt.recap(general, {3: [ben]}, files=[nyt.picture(TODAY, [THREE])])
    await live.settle()
    assert "Ben" not in (await ada.run(general, "today")).text
    nyt.live(general, TODAY + 1, {ada: TWO})
    await live.settle()
    text = (await ada.run(general, "today")).text
    assert "2/6" in text and f"{TODAY + 1:,}" in text


async def test_live_messages_that_prove_nothing(live, discord, guild, general, ada, ben):
    nyt.live(general, TODAY, {ada: BEGUN}, over=True)
    nyt.live(general, TODAY, {ada: TWO, ben: THREE})
    nyt.live(general, TODAY, {guild.member("cy", nick=f"Wordle {TODAY} 1/6"): BEGUN})
    nyt.post(general, "Ada is playing", files=[nyt.picture(TODAY, [TWO])])
    assert not await games(live, guild)
    assert len(downloads(discord)) == 2


async def test_a_name_with_and_in_it_is_one_player(live, guild, general):
    nyt.live(general, TODAY, {guild.member("cy", nick="Salt and Pepper"): FAILED})
    assert await games(live, guild) == {("cy", TODAY): (None, FAILED)}


async def test_only_the_apps_pictures_are_downloaded(live, discord, guild, general, ada):
    shown = [nyt.picture(TODAY - 1, [THREE])]
    nyt.recap(general, {3: [ada]}, files=shown, app=discord.user("Wordle", bot=True))
    general.post(ada.user, "Ada is playing", files=shown)
    nyt.recap(general, {3: [ada]}, files=[File("huge.png", bytes(pictures.MOST_BYTES + 1)), File("notes.txt", b"")])
    assert len(await games(live, guild)) == 1
    assert not downloads(discord)


async def test_optional_fields_may_be_missing(live, guild, general, ada, ben, monkeypatch):
    def bare(message, whole=Message.payload, **how):
        data = whole(message, **how)
        for name in ("components", "flags", "application_id", "webhook_id"):
            data.pop(name)
        for attachment in data["attachments"]:
            del attachment["content_type"], attachment["description"]
        return data

    monkeypatch.setattr(Message, "payload", bare)
    late_recap(general, ada, OLD)
    nyt.live(general, TODAY, {ben: TWO})
    assert await games(live, guild) == {("ada", OLD): (3, THREE), ("ben", TODAY): (2, TWO)}


async def test_scores_come_first_and_a_failed_picture_is_fetched_again_after_a_restart(
    discord, database, guild, general, ada, clock
):
    async with running(discord, database) as live:
        outage = discord.fail("GET", "^/attachments/", 503, times=None)
        message = late_recap(general, ada, OLD)
        assert list((await games(live, guild)).values()) == [(3, None)]
        await live.tick()
        assert len(downloads(discord)) == 1
    outage.cancel()
    message.files[0].expire()
    clock.advance(minutes=1)
    async with running(discord, database) as live:
        await live.tick()
        assert await games(live, guild) == {("ada", OLD): (3, THREE)}
    assert not query(database, "SELECT * FROM unread_pictures")


async def test_a_download_that_hangs_costs_only_the_grid(live, discord, guild, general, ada, monkeypatch):
    monkeypatch.setattr(pictures, "DOWNLOAD_SECONDS", 0.05)
    hang = discord.delay("GET", "^/attachments/")
    late_recap(general, ada, OLD)
    assert list((await games(live, guild)).values()) == [(3, None)]
    hang.cancel()


async def test_an_unreadable_picture_is_tried_ever_more_rarely_and_then_left(
    live, discord, database, general, ada, clock
):
    nyt.recap(general, {3: [ada]}, files=[File("image.png", b"no picture")])
    for _ in range(12):
        await live.tick()
        clock.advance(seconds=10)
    assert len(downloads(discord)) == 4
    for _ in range(TRIES):
        clock.advance(days=1)
        await live.tick()
    assert len(downloads(discord)) == TRIES
    assert not query(database, "SELECT * FROM unread_pictures")


async def test_a_message_deleted_during_its_download_stays_deleted(live, discord, guild, general, ada):
    hold = discord.delay("GET", "^/attachments/")
    messages = [late_recap(general, ada, OLD), nyt.live(general, TODAY, {ada: TWO})]
    await discord.until(lambda: hold.hits)
    general.bulk_delete(messages)
    await discord.until(lambda: not query(live.bot.database.path, "SELECT * FROM recaps"))
    hold.cancel()
    assert not await games(live, guild)


async def test_an_opted_out_member_gets_nothing_and_the_others_keep_their_own_grids(live, guild, general, ada, ben):
    await ada.run(general, "privacy", action="stop")
    nyt.live(general, TODAY, {ada: TWO})
    nyt.recap(general, {3: [ada, ben]}, files=[nyt.picture(TODAY - 1, [THREE, OTHER_THREE])])
    assert await games(live, guild) == {("ben", TODAY - 1): (3, OTHER_THREE)}


async def test_a_backfill_reads_each_picture_once_before_it_says_it_has_finished(
    live, discord, guild, general, ada, ben
):
    for puzzle in range(OLD - 20, OLD):
        late_recap(general, ada, puzzle, streak=puzzle, silent=True)
    nyt.live(general, OLD, {ben: TWO}, over=True, at=evening_after(OLD - 1), silent=True)
    for _ in range(2):
        answer = await ada.run(general, "backfill")
        await discord.until(lambda answer=answer: answer.text.startswith("Finished"))
        assert len(downloads(discord)) == 21
        found = await games(live, guild)
    assert found == {("ada", puzzle): (3, THREE) for puzzle in range(OLD - 20, OLD)} | {("ben", OLD): (2, TWO)}


async def test_a_plain_name_stays_with_the_member_it_was_taken_for(live, discord, guild, general, ben, clock):
    discord.fail("GET", "^/attachments/", 503)
    late_recap(general, "Ben Smith", OLD)
    await live.settle()
    ben.nick = "Benjamin"
    ben.post(general, f"Wordle {TODAY} 4/6")
    live.bot.tracker.names._searches.clear()
    clock.advance(minutes=1)
    await live.tick()
    assert await games(live, guild) == {("ben", OLD): (3, THREE), ("ben", TODAY): (4, None)}


async def test_a_strike_follows_its_recap_and_frees_the_day_it_left(live, guild, general, ada, ben):
    late_recap(general, ben, OLD, shown=False, streak=1)
    assert await live.scores(guild) == {("ben", OLD + 1): 3}
    await ada.run(general, "remove", player=ben, puzzle=str(OLD + 1))
    late_recap(general, ben, OLD + 1, TWO, streak=2)
    assert await live.scores(guild) == {("ben", OLD + 1): 2}
    await ada.run(general, "remove", player=ben, puzzle=str(OLD + 1))
    assert not await live.scores(guild)
    await ada.run(general, "remove", player=ben, puzzle=str(OLD), undo=True)
    assert await live.scores(guild) == {("ben", OLD): 3}


async def test_a_long_history_that_a_worker_remembers_follows_every_change(live, guild, general, ada, ben):
    days = range(TODAY - 120, TODAY - 1)
    posted = [late_recap(general, "Cy" if day % 2 else ada, day, shown=day == days[0], streak=day) for day in days]
    expected = {("Cy" if day % 2 else "ada", day): 3 for day in days}
    assert await live.scores(guild) == expected
    posted[40].edit(posted[40].content.replace("3/6", "5/6"))
    expected[next(key for key in expected if key[1] == days[40])] = 5
    assert await live.scores(guild) == expected
    await ada.run(general, "link", name="Cy", player=ben)
    assert await live.scores(guild) == {(who.replace("Cy", "ben"), day): n for (who, day), n in expected.items()}


@pytest.mark.parametrize("by", ["itself", "backfill"])
async def test_format_1_recaps_are_put_right_and_their_strikes_go_with_them(discord, database, guild, general, ada, by):
    grids = [TWO, THREE, "Y..../Y..../Y..../GGGGG"]
    stored = [late_recap(general, ada, OLD + n, grid, streak=n + 1, silent=True) for n, grid in enumerate(grids)]
    with closing(sqlite3.connect(database)) as old, old:
        old.executescript(files("bot.store").joinpath("migrations/0001_initial.sql").read_text())
        old.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1")
        old.execute("INSERT INTO servers (server) VALUES (?)", [guild.id])
        old.execute("INSERT INTO players VALUES (?, 0, ?, 'Ada', 'ada', NULL)", [guild.id, str(ada.id)])
        for n, message in enumerate(stored):
            ids = (guild.id, message.id)
            old.execute("INSERT INTO messages (server, message, channel, version) VALUES (?,?,?,0)", (*ids, general.id))
            old.execute(
                "INSERT INTO recaps (server, message, channel, streak) VALUES (?,?,?,?)", (*ids, general.id, n + 1)
            )
            old.execute("INSERT INTO recap_scores (server, message, seat, score) VALUES (?,?,0,?)", (*ids, n + 2))
        old.execute("INSERT INTO strikes (server, seat, puzzle) VALUES (?, 0, ?)", (guild.id, OLD + 2))
    outage = discord.fail("GET", "^/attachments/", 503, times=None)
    async with running(discord, database) as live:
        assert await live.scores(guild) == {("ada", OLD + 1): 2, ("ada", OLD + 3): 4}
        outage.cancel()
        discord.clock.advance(minutes=1)
        await (live.tick() if by == "itself" else ada.run(general, "backfill"))
        assert await games(live, guild) == {("ada", OLD): (2, TWO), ("ada", OLD + 2): (4, grids[2])}


@pytest.mark.parametrize(("habit", "backfill"), list(zip(HABITS, (False, True), strict=True)))
async def test_a_month_in_the_app_alone_comes_back_exactly(database, habit, backfill):
    rng = np.random.default_rng(5)
    scores = [(f"P{who}", puzzle, int(rng.integers(2, 8))) for puzzle in range(1985, 2015) for who in range(3)]
    played = [(*game, random_grid(rng, game[2]), None) for game in scores if rng.random() < 0.6]
    server, names = await deliver(database, played, random.Random(0), habit, backfill)
    with open_snapshot(database, server) as snapshot:
        group = Group(snapshot, datetime(2027, 2, 1, tzinfo=UTC))
        rows = group.results(WORDLE, details=True)
        whose = [names[group.players[player].key] for player in rows.player]
    read = [(who, c.number, c.score or 7, c.grid, c.hard) for who, c in zip(whose, rows.claims(()), strict=True)]
    assert sorted(read) == sorted(played)


async def test_a_group_that_plays_in_the_app_is_not_just_told_to_paste(live, general, ada, ben):
    nyt.recap(general, {3: [ada]}, files=[nyt.picture(TODAY - 1, [THREE])])
    await live.settle()
    assert "Paste" not in (today := await ben.run(general, "today")).text and "Wordle app" in today.text
    assert "Play in the Wordle app here" in (await ben.run(general, "stats")).text
