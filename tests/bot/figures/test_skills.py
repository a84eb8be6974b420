from datetime import timedelta

from bot.core.periods import Period
from bot.figures.skills import skill_of
from bot.games.registry import GAMES
from tests.groups import simulated_group


def test_each_kind_of_game_is_fitted_once_for_each_period():
    games = [GAMES[key] for key in ("wordle", "waffle", "queens", "travle", "timeguessr", "quordle", "catfishing")]
    group = simulated_group(4, 30, games=tuple(game.key for game in games))
    week = Period(group.today - timedelta(16), group.today - timedelta(10))
    for game in games:
        skill, results = skill_of(group, game)
        assert skill_of(group, game)[0] is skill
        assert len(skill.handicaps()) == len(results) == skill.games.sum() > skill_of(group, game, week)[0].games.sum()
        low, high = skill.interval(range(4))
        assert ((low < skill.estimate) & (skill.estimate < high)).all()


def test_a_past_period_speaks_of_its_own_end():
    group = simulated_group(3, 60)
    past = Period(group.today - timedelta(50), group.today - timedelta(30))
    skill = skill_of(group, GAMES["wordle"], past)[0]
    assert skill.course(0).days[-1] <= past.last.toordinal()
