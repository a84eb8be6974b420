import asyncio
import gc
import random
import weakref
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.app.tracking.inbox import Inbox
from bot.core.claims import AppRecap, Claim, Reading, RecapEntry, Source
from bot.core.periods import Period
from bot.core.players import Player
from bot.core.snowflakes import first_at
from bot.games.registry import CROSSWORD, GAMES, WORDLE
from bot.results.group import Group
from bot.results.words import SpoilerError
from bot.store import messages, players, submissions
from bot.store.database import open_database
from bot.store.events import DELETED, Event
from tests.groups import NOW, TODAY, group_of, result, simulated_group, stored_claims

PLAYERS = [Player.user(number, f"P{number}", f"p{number}") for number in (1, 2, 3)]
ADA = PLAYERS[0]
GRIDS = ["Y..../GGGGG", ".Y.../GGGGG"]
DAY = NOW.date()


def wordle(puzzle, score, hard=None, grid=None, archive=False):
    return Claim("wordle", WORDLE.calendar.day_of(puzzle), puzzle, score, archive, grid, hard)


def crossword(series, number, unsolved, day=DAY, repeat=0):
    return Claim("crossword", day, number, unsolved, series=series, repeat=repeat)


def message_id(minutes=0):
    return first_at((NOW + timedelta(minutes=minutes)).timestamp())


def paste(minutes, *claims, source=Source.PASTE, player=ADA):
    return Event(1, 1, message_id(minutes), 0, player, Reading(claims), source=source)


async def counted(database, events, *imports):
    async with open_database(database) as opened:
        await messages.apply(opened, events, 0)
        async with opened.transaction(1) as connection:
            ids = await players.ids(connection, 1, [ADA], rename=False)
            rows = [(ids[ADA.key], Source.IMPORT, origin, claim) for origin, claim in enumerate(imports, 1)]
            await submissions.add(connection, 1, rows)
    return [claim for _, claim in stored_claims(database, 1)]


def random_life(rng, minutes):
    """A message's versions, oldest first."""
    player, kind, events = rng.choice(PLAYERS), rng.random(), []
    for version in range(rng.randint(1, 3)):
        score, ids = rng.choice([2, 2, 5, None]), (1, message_id(minutes), version)
        grid = rng.choice([None, *GRIDS]) if score == 2 else None
        game = wordle(TODAY - rng.randint(0, 2), score, rng.choice([None, True, False]), grid, rng.random() < 0.2)
        number = rng.choice([None, 5])
        repeat = 0 if number else rng.choice([0, None])
        solve = crossword(rng.choice(["Times", "Hindu"]), number, rng.randint(0, 9), repeat=repeat)
        _, timed = result(player, "nyt-mini", DAY, rng.randint(20, 90))
        reading = Reading(rng.choice([(), (game,), (game, timed), (game, solve)]))
        if kind < 0.15:
            events.append((*ids, {"recap": AppRecap(3, tuple(RecapEntry(p, score) for p in rng.sample(PLAYERS, 2)))}))
        else:
            source = Source.APP_SHARE if kind < 0.3 else Source.PASTE
            events.append((*ids, {"author": player, "reading": reading, "source": source}))
    return events + [(1, message_id(minutes), DELETED, {})] * (rng.random() < 0.3)


async def test_any_order_and_repetition_of_events_ends_in_the_same_results(database):
    async with open_database(database) as opened:

        async def outcome(server, events, rng):
            events = [Event(server, *ids, **rest) for *ids, rest in events]
            while events:
                size = rng.randint(1, 25)
                await messages.apply(opened, events[:size], NOW.timestamp())
                events = events[size:]
            return stored_claims(database, server)

        for seed in range(40):
            rng = random.Random(seed)
            lives = [random_life(rng, minutes) for minutes in range(14)]
            shuffled = [event for life in lives for event in life for _ in range(rng.randint(1, 3))]
            rng.shuffle(shuffled)
            only_last_versions = await outcome(2 * seed + 1, [life[-1] for life in lives], rng)
            assert only_last_versions
            assert await outcome(2 * seed + 2, shuffled, rng) == only_last_versions


@pytest.mark.parametrize(
    ("events", "imported", "expected"),
    [
        ([paste(2, wordle(9, 2)), paste(1, wordle(9, 5))], [], wordle(9, 5)),
        ([paste(1, wordle(9, 2)), paste(2, wordle(9, 5), source=Source.APP_SHARE)], [], wordle(9, 5)),
        ([paste(1, wordle(9, 5))], [wordle(9, 2, True, GRIDS[0])], wordle(9, 5)),
        ([paste(1, wordle(9, 2))], [wordle(9, 2, True, GRIDS[0])], wordle(9, 2, True, GRIDS[0])),
        ([paste(1, wordle(9, 2, archive=True))], [wordle(9, 6)], wordle(9, 6)),
        ([], [wordle(0, 2), wordle(0, None, archive=True)], wordle(0, None, archive=True)),
        (
            [paste(1, wordle(9, 2, False)), paste(2, wordle(9, 2, True, GRIDS[1]))],
            [wordle(9, 2, True, GRIDS[0])],
            wordle(9, 2, False, GRIDS[1]),
        ),
    ],
)
async def test_which_submission_counts(database, events, imported, expected):
    assert await counted(database, events, *imported) == [expected]


async def test_a_crossword_corrected_months_later_keeps_its_day(database):
    january = crossword("Guardian", 29853, 4, date(2026, 1, 12))
    events = [paste(-200_000, january), paste(0, crossword("Guardian", 29853, 1))]
    assert await counted(database, events) == [replace(january, score=1)]


async def test_counts_without_an_edition_are_numbered_in_the_order_posted_after_the_dated_one(database):
    def further(*counts):
        return [crossword("Times", None, count, repeat=None) for count in counts]

    events = [paste(3, *further(7)), paste(1, *further(5, 6)), paste(2, crossword("Times", None, 4))]
    assert await counted(database, events) == [crossword("Times", None, 4 + n, repeat=n) for n in range(4)]


async def test_importing_an_export_adds_no_crossword(database):
    events = [paste(n, crossword("", None, n, repeat=None)) for n in (1, 2)]
    exported = [crossword("", None, n, repeat=n - 1) for n in (1, 2)]
    assert await counted(database, events, *exported) == exported


def test_a_timed_crossword_is_a_completion_unless_a_count_was_given():
    minis = [result("Ada", "nyt-mini", DAY - timedelta(days=back), 52) for back in (0, 1)]
    group = group_of(solves=[("Ada", "NYT Mini", None, DAY, 2)], others=minis)
    solves = group.results(CROSSWORD)
    assert [(c.series, c.score, c.completion, c.seconds) for c in solves.claims(group.series)] == [
        ("NYT Mini", 0, True, 52),
        ("NYT Mini", 2, False, None),
    ]
    assert len(group.submitted(CROSSWORD)) == 1


@pytest.mark.parametrize("game", [game for game in GAMES.values() if not game.has_series], ids=lambda game: game.key)
def test_every_games_extreme_scores_and_days_come_back_as_they_went_in(game):
    scale, first = game.scale, game.calendar.first_day
    scores = [scale.lowest, scale.lowest + scale.step, min(scale.highest, 999_999), *[None] * scale.can_fail]
    days = [first, first + timedelta(days=700), date(2060, 1, 1), date(2060, 1, 2)]
    rows = [result("Ada", game.key, day, score) for day, score in zip(days, scores, strict=False)]
    assert list(group_of(others=rows).results(game).claims(())) == [claim for _, claim in rows]


def test_a_period_or_a_player_is_a_part_of_the_whole():
    week = Period(DAY - timedelta(days=9), DAY - timedelta(days=3))
    whole = simulated_group(4, 80, with_grids=True).results(WORDLE, details=True)
    part = simulated_group(4, 80, with_grids=True).results(WORDLE, week, details=True, player=2)
    assert len(part) > 3 and list(part.claims(())) == list(whole.within(week).of(2).claims(()))


def test_namesakes_and_unnamed_users_get_names_of_their_own():
    named = [Player.user(1, "Sam", "sam1"), Player.user(2, "sam", "sam2"), Player.named("Sam"), Player.user(987654)]
    group = group_of([(player, 9, 3) for player in [*named, Player.user(3, "Sam"), Player.user(4, "Sam")]])
    shown = ["Sam (sam1)", "sam (sam2)", "Sam", "Sam (2)", "Member 7654", "Sam (3)"]
    assert [player.name for player in group.players] == shown
    assert group.find(Player(Player.named("sam").token)) == 5


def test_a_live_word_cannot_be_printed():
    group = group_of(answers={TODAY: "crane", TODAY - 1: "moose"})
    live = group.word(TODAY)
    with pytest.raises(SpoilerError):
        f"{live}"
    assert live.shown is None and "crane" not in repr(live).lower() and f"{group.word(TODAY - 1)}" == "MOOSE"


async def test_an_event_that_cannot_be_stored_fails_alone(database):
    async with open_database(database) as opened:
        inbox = Inbox(opened, lambda: NOW)
        puts = [inbox.put([paste(place, wordle(place, score))]) for place, score in enumerate((3, -1, 4))]
        outcomes = await asyncio.gather(*puts, return_exceptions=True)
    assert [isinstance(outcome, Exception) for outcome in outcomes] == [False, True, False]
    assert len(stored_claims(database, 1)) == 2


def test_what_a_worker_remembers_follows_every_change():
    group = simulated_group(3, 200)
    sql = group.snapshot._connection.executescript

    def total():
        return Group(group.snapshot, NOW).results(WORDLE).steps.sum()

    for change in (
        "UPDATE submissions SET score = 1 WHERE number % 50 = 0",
        "DELETE FROM submissions WHERE number % 70 = 0",
        "PRAGMA foreign_keys = ON; DELETE FROM players WHERE player = 1",
        "UPDATE submissions SET day = day - 1000 WHERE number % 90 = 0",
    ):
        total()
        sql(change)
        assert [(total(),)] == group.snapshot.rows("SELECT sum(coalesce(score, 7)) FROM submissions")
    before = total()
    sql("INSERT INTO imports (server, origin, digest, begun) VALUES (1, 1, '', 0)")
    sql("INSERT INTO submissions VALUES (1, 'wordle', 738000, 0, 5, 1, 0, 40, 0, 3, 0, 0, 0, NULL, NULL, NULL, NULL)")
    assert total() == before
    sql("UPDATE imports SET finished = 1")
    assert total() == before + 3


def test_a_groups_arrays_go_with_it_and_do_not_wait_for_the_collector():
    group = simulated_group(3, 20, solvers=2)
    loaded = [weakref.ref(group.logged(game).timely.logged) for game in group.games]
    gc.disable()
    try:
        del group
        assert [results() for results in loaded] == [None, None]
    finally:
        gc.enable()
