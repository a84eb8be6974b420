import asyncio
import random
from datetime import timedelta

import pytest

from bot import transfers
from bot.app.tracking.inbox import Inbox
from bot.core.claims import CrosswordClaim, Reading, RecapClaim, Sheet, WordleClaim
from bot.core.players import Player
from bot.core.snowflakes import first_at
from bot.games.wordle.puzzles import date_of
from bot.store import imports, messages
from bot.store.database import open_database
from bot.store.ledger import Source
from bot.store.messages import DELETED, Event
from tests.groups import NOW, TODAY

PLAYERS = [Player.user(number, f"P{number}", f"p{number}") for number in (1, 2, 3)]
ADA = PLAYERS[0]
GRIDS = ["Y..../GGGGG", ".Y.../GGGGG"]


def message_id(minutes=0):
    return first_at((NOW + timedelta(minutes=minutes)).timestamp())


def paste(minutes, *claims, source=Source.PASTE, player=ADA):
    return Event(1, 1, message_id(minutes), 0, player, Reading(claims), source=source)


def random_life(rng, minutes):
    """A message's versions, oldest first."""
    player, kind, events = rng.choice(PLAYERS), rng.random(), []
    for version in range(rng.randint(1, 3)):
        score, ids = rng.choice([2, 2, 5]), (1, message_id(minutes), version)
        grid = rng.choice([None, *GRIDS]) if score == 2 else None
        wordle = WordleClaim(
            TODAY - rng.randint(0, 2), score, rng.choice([None, True, False]), grid, rng.random() < 0.2
        )
        crossword = CrosswordClaim(
            rng.choice(["Times", "Hindu"]), rng.choice([None, 5]), date_of(TODAY), rng.randint(0, 9)
        )
        reading = rng.choice([Reading(), Reading((wordle,)), Reading((wordle,)), Reading((wordle,), (crossword,))])
        if kind < 0.15:
            events.append((*ids, {"recap": RecapClaim(3, tuple((p, score) for p in rng.sample(PLAYERS, 2)))}))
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
            return await transfers.export(database, server, None, NOW)

        for seed in range(40):
            rng = random.Random(seed)
            lives = [random_life(rng, minutes) for minutes in range(14)]
            shuffled = [event for life in lives for event in life for _ in range(rng.randint(1, 3))]
            rng.shuffle(shuffled)
            only_last_versions = await outcome(2 * seed + 1, [life[-1] for life in lives], rng)
            assert only_last_versions.wordles
            assert await outcome(2 * seed + 2, shuffled, rng) == only_last_versions


@pytest.mark.parametrize(
    ("events", "imported", "expected"),
    [
        ([paste(2, WordleClaim(9, 2)), paste(1, WordleClaim(9, 5))], None, WordleClaim(9, 5)),
        ([paste(1, WordleClaim(9, 2), WordleClaim(9, 3))], None, WordleClaim(9, 2)),
        ([paste(1, WordleClaim(9, 2)), paste(2, WordleClaim(9, 5), source=Source.APP_SHARE)], None, WordleClaim(9, 5)),
        ([paste(1, WordleClaim(9, 5))], WordleClaim(9, 2, True, GRIDS[0]), WordleClaim(9, 5)),
        ([paste(1, WordleClaim(9, 2))], WordleClaim(9, 2, True, GRIDS[0]), WordleClaim(9, 2, True, GRIDS[0])),
        ([paste(1, WordleClaim(9, 2, archive=True))], WordleClaim(9, 6), WordleClaim(9, 6)),
        (
            [paste(1, WordleClaim(9, 2, False)), paste(2, WordleClaim(9, 2, True, GRIDS[1]))],
            WordleClaim(9, 2, True, GRIDS[0]),
            WordleClaim(9, 2, False, GRIDS[1]),
        ),
    ],
)
async def test_which_submission_counts(database, events, imported, expected):
    async with open_database(database) as opened:
        await messages.apply(opened, events, 0)
        await imports.import_sheet(opened, 1, Sheet([(ADA, imported)] if imported else []), 0)
    assert (await transfers.export(database, 1, None, NOW)).wordles == [(ADA, expected)]


async def test_namesakes_and_unnamed_users_get_names_of_their_own(database):
    players = [Player.user(1, "Sam", "sam1"), Player.user(2, "sam", "sam2"), Player.named("Sam"), Player.user(987654)]
    async with open_database(database) as opened:
        await imports.import_sheet(opened, 1, Sheet([(player, WordleClaim(9, 3)) for player in players]), 0)
    group, _ = await transfers.load_group(database, 1, NOW)
    assert [player.name for player in group.players] == ["Sam (sam1)", "sam (sam2)", "Member 7654", "Sam"]


async def test_an_event_that_cannot_be_stored_fails_alone(database):
    async with open_database(database) as opened:
        inbox = Inbox(opened, lambda: NOW)
        puts = [inbox.put([paste(score, WordleClaim(score, score))]) for score in (3, 99, 4)]
        outcomes = await asyncio.gather(*puts, return_exceptions=True)
    assert [isinstance(outcome, Exception) for outcome in outcomes] == [False, True, False]
    assert len((await transfers.export(database, 1, None, NOW)).wordles) == 2
