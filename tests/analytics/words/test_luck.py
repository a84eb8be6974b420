from dataclasses import replace

import numpy as np
import pytest

from analytics.errors import InputError
from analytics.words import vocabulary
from analytics.words.artifact import shipped
from analytics.words.feedback import encode, patterns
from analytics.words.luck import History, Play, better_guesses, grid_of, judge, judge_all, play_of, rough_luck
from analytics.words.luck.blind import blind_luck
from analytics.words.luck.colouring import colouring, keys_of
from analytics.words.luck.judging import in_tenths
from tests.groups import random_grid
from tests.wordlers import STRONG, WEAK, Wordler, draw_answers


def played(words, answer=None, **more):
    return play_of(None, answer or words.split()[-1], words, **more)


def bare(plays):
    return [replace(play, guesses=None) for play in plays]


def test_the_look_up_tables_follow_the_colouring_rule():
    words = ["eerie", "mamma", "aaaaa", "llama", "crane", "qzqzq", "geese"]
    letters, answers = encode(words), shipped().letters[colouring().answers]
    assert (colouring().of_guesses(keys_of(letters)) == patterns(letters, answers)).all()
    assert (patterns(shipped().letters, letters) == np.array([colouring().against(word) for word in words]).T).all()
    assert grid_of(["geese", "eerie"], "eerie") == ".GY.G/GGGGG"


def test_a_guess_s_luck_averages_exactly_zero_over_the_answers_still_possible():
    words = [vocabulary().words[row] for row in colouring().answers]
    shown = patterns(encode(["sound"]), encode(words))[0]
    left = np.flatnonzero(shown == shown[words.index("round")])
    games = [played(f"sound {'' if words[at] == 'mound' else 'mound'} {words[at]}") for at in left]
    luck = [judge(game).rows[1].luck for game in games]
    assert max(luck) > 1 and min(luck) < 0
    assert np.average(luck, weights=vocabulary().answer_weight[colouring().answers[left]]) == pytest.approx(0, abs=1e-9)


def test_luck_averages_zero_for_weak_and_strong_alike_and_steadies_their_scores():
    rng, means = np.random.default_rng(0), []
    for player in WEAK, STRONG:
        plays = player.plays(rng, draw_answers(rng, 2500))
        luck, scores = rough_luck(plays), np.array([play.score for play in plays])
        assert abs(luck.mean()) < 0.05 and (scores + luck).std() < 0.65 * scores.std()
        means.append(scores.mean())
    assert means[0] > means[1] + 0.5


def test_colours_alone_beat_the_score_with_an_honest_range():
    rng = np.random.default_rng(1)
    plays = Wordler(3, 0.1, ("audio",)).plays(rng, draw_answers(rng, 150))
    exact, scores = rough_luck(plays), np.array([play.score for play in plays])
    luck, low, high = np.array([(one.luck, one.low, one.high) for one in judge_all(bare(plays))]).T
    from_score = np.array([exact[scores == score].mean() for score in scores])
    assert np.mean((luck - exact) ** 2) < 0.4 * np.mean((from_score - exact) ** 2)
    assert 0.84 < np.mean((low < exact) & (exact < high)) < 0.98
    assert rough_luck(bare(plays)).mean() == pytest.approx(luck.mean(), abs=0.08)


def test_an_opener_is_learnt_and_so_is_a_change_of_it():
    rng = np.random.default_rng(2)
    answers = draw_answers(rng, 30)
    first, then = (Wordler(2, 0, (word,)).plays(rng, answers) for word in ("pious", "train"))
    judged = judge_all(bare(first[:15] + then[15:]))
    assert [(one.opener, one.opener_chance > 0.9) for one in judged[3::22]] == [("pious", True), ("train", True)]
    assert judge(bare(first)[3]).opener_chance < 0.9
    assert judged[3].rows[0].luck == pytest.approx(judge(first[3]).rows[0].luck, abs=0.02)


def test_someone_who_opens_with_the_last_answer_is_known_by_it():
    answers = vocabulary().words[300:320]
    plays = [Play(grid_of(answers[day - 1 : day + 1], answers[day]), answers[day], puzzle=day) for day in range(1, 20)]
    assert judge(plays[10], History(plays)).opener == plays[9].answer


def test_the_order_of_games_and_other_players_make_no_difference():
    rng = np.random.default_rng(3)
    ada, ben = (bare(WEAK.plays(rng, draw_answers(rng, 6), name)) for name in "ab")
    assert judge_all(ada) == judge_all([*ben, *ada[::-1]])[:5:-1]


def test_known_words_are_exact_and_need_no_answer():
    game = played("crane moist pound round")
    judged = judge(game)
    assert judged == judge(replace(game, answer=None)) == judge(replace(game, answer="zesty"))
    assert judged.exact and judged.low == judged.luck == judged.high and judged.opener == "crane"
    assert judged.par - judged.skill - sum(row.luck for row in judged.rows) == pytest.approx(4)
    left = [row.words_left for row in judged.rows]
    assert (
        left == sorted(left, reverse=True) and left[-2:] == [1, 0] and judged.rows[-1].luck == pytest.approx(0, abs=0.1)
    )


def test_a_hole_in_one_is_all_luck_and_a_trap_is_bad_luck():
    for game in played("crane"), Play("GGGGG", "crane"):
        assert judge(game).luck > 2.5 and judge(game).rarity < 0.01 and judge(game).opener == "crane"
    trapped = played("sound pound mound hound found bound", "wound")
    assert trapped.score == 7 and judge(trapped).luck < -1 and judge(bare([trapped])[0]).luck < -1


@pytest.mark.parametrize("answer", ["crane", "mamma", "qzxjv"])
def test_any_grid_and_unfamiliar_words_give_finite_figures(answer):
    rng = np.random.default_rng(4)
    grids = ["GGGGY/GGGGG", "YYYYY/" * 5 + "YYYYY", *(random_grid(rng, score) for score in [*range(1, 8)] * 3)]
    plays = [Play(grid, answer, hard=bool(at % 2)) for at, grid in enumerate(grids)] + [played(f"xxqqz zzzzz {answer}")]
    for one in judge_all(plays):
        assert -5 < one.low <= one.luck <= one.high < 5 and 0 < one.opener_chance <= 1
    assert np.isfinite(rough_luck(plays)).all()


def test_a_better_guess_is_named_only_where_there_clearly_was_one():
    words = "light might fight night right tight"
    probe = better_guesses(played(words))[1]
    assert len(set(probe) & set("mfnrswe")) >= 3 and not probe.endswith("ight")
    assert better_guesses(played(words, hard=True))[1] is None
    assert better_guesses(played("stare stare stark"))[1] is not None
    assert better_guesses(played("fuzzy crane")) == [None, None]


def test_luck_without_the_answer_follows_exact_luck():
    rng = np.random.default_rng(0)
    plays = STRONG.plays(rng, draw_answers(rng, 150)) + WEAK.plays(rng, draw_answers(rng, 150))
    misses = rough_luck(plays) - blind_luck([Play(play.grid) for play in plays])
    assert abs(misses.mean()) < 0.15 and misses.std() < 0.5
    assert blind_luck([Play("Y..../GGGGG"), plays[0]])[1] == pytest.approx(judge(plays[0]).luck)


def test_a_recorded_game_becomes_a_play():
    grid = grid_of(["slate", "crane"], "crane")
    assert play_of(grid, "CRANE", "Slate").guesses == play_of(grid, None, "slate crane").guesses == ("slate", "crane")
    assert play_of(grid, "crane", "moist crane") == play_of(grid, "crane", "slate brake") == Play(grid, "crane")
    assert play_of(grid) is play_of(grid, None, "slate") is play_of(None, "crane") is None
    with pytest.raises(InputError, match="A grid is"):
        play_of("GGGGG/GGGGG", "crane")


def test_rounded_parts_add_up_to_the_rounded_total():
    for parts in np.random.default_rng(5).normal(0, 0.4, (200, 6)):
        rounded = in_tenths(parts, parts.sum())
        assert sum(rounded) == pytest.approx(round(parts.sum(), 1)) and np.abs(rounded - parts).max() < 0.1
