"""What changed on a day, for the recap. Only good news is told."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from analytics.standings.records import Highlights
from bot.core.wording import count, listing
from bot.figures.contests import LAST_DAYS, Contest
from bot.games.description import Game
from bot.games.feats import HOLE_IN_ONE, feat_in
from bot.replies import league, names, phrases
from bot.results.group import Group

_CLOSE = 0.9
"""A race is close while nobody has this chance of winning it."""

Story = tuple[int, str]
"""How much it matters, least first, and its line."""


def news(group: Group, highlights: Mapping[Game, Highlights], races: Sequence[Contest]) -> list[str]:
    """The greatest first. `races` has the one with chances first."""
    several = len(highlights) > 1
    stories = [one for game, found in highlights.items() for one in _personal(group, game, found, several)]
    stories += _milestones(group, highlights, several)
    stories += _races(races)
    return [line for _, line in sorted(stories, key=lambda story: -story[0])]


def _personal(group: Group, game: Game, found: Highlights, several: bool) -> Iterator[Story]:
    where = f" in {game.name}" * several
    feat, firsts = feat_in(game, game.scale.best), []
    if feat:
        firsts = found.first_perfect
    elif game.has_series:
        # A clean solve is news only from someone who has long been trying for one.
        firsts = [player for player in found.first_perfect if player in found.personal_best + found.record]
    if firsts:
        what = "hole in one" if feat == HOLE_IN_ONE else "perfect score" if feat else "clean solve"
        yield 6, f"{feat or '✨'} First {what}{where} for {phrases.who(group, firsts)}!"
    if record := [player for player in found.record if player not in firsts]:
        yield 5, f"🏅 Server record{where}: {game.write(found.score[record[0]])} by {phrases.who(group, record)}."
    if found.streak_record:
        length = found.streak[found.streak_record[0]]
        yield 4, f"🔥 Longest streak ever{where}: {phrases.who(group, found.streak_record)}, {length:,} days."
    if bests := [player for player in found.personal_best if player not in firsts]:
        scores = [f"{names.written(group.players[one])} ({game.write(found.score[one])})" for one in bests]
        yield 2, f"⭐ Personal best{where}: {listing(scores, 40)}."


def _milestones(group: Group, highlights: Mapping[Game, Highlights], several: bool) -> Iterator[Story]:
    """Only the day's longest, since a server with many games reaches some on most days."""
    reached: dict[int, dict[Game, list[int]]] = defaultdict(lambda: defaultdict(list))
    for game, found in highlights.items():
        for player in found.milestone:
            if player not in found.streak_record:
                reached[int(found.streak[player])][game].append(player)
    if length := max(reached, default=0):
        runs = [
            f"{f'in {game.name} ' * several}for {phrases.who(group, players)}"
            for game, players in sorted(reached[length].items(), key=lambda entry: -len(entry[1]))
        ]
        told = runs[:2] if sum(map(len, runs[:2])) < 60 else runs[:1]
        yield 3 if length >= 100 else 1, f"🔥 {length:,} days in a row {', and '.join(told)}."


def _races(races: Sequence[Contest]) -> Iterator[Story]:
    for race in races:
        leaders, before = race.table.standings.leaders, race.table_before.standings.leaders
        settled_in = len(race.days) >= LAST_DAYS and race.days[-1] == race.through.toordinal()
        if race.winnable and settled_in and len(leaders) == 1 and leaders != before:
            yield 4, f"👑 {phrases.who(race.group, leaders)} takes the lead {league.called(race)}."
            break
    for race in races[:1]:
        last_days = LAST_DAYS - (race.period.dates.days <= 7)
        if race.days_left <= last_days and race.chances is not None and race.chances.max() < _CLOSE:
            leaders, gap = race.table.standings.leaders, league.margin(race)
            state = f"is {gap}" if len(leaders) == 1 else "are level"
            left = f"{count(race.days_left, 'day')} to go {league.called(race)}"
            yield 3, f"🏁 {left}: {phrases.who(race.group, leaders)} {state}."
