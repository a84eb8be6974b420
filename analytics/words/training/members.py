"""Independent fits of the chain, each in a process of its own. Their average forecasts better than either."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass
from queue import Queue

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from analytics.words.play import Game, Habits
from analytics.words.training.evidence import Evidence
from analytics.words.training.fitting import Population

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""

MEMBERS = 2
HELD_OUT = 0.3
"""The latest days are first forecast from the rest, which shows how far to trust the forecast of a new day."""
_FITTING, _PLAYING = "Fitting how people play", "Playing every word"


@dataclass(frozen=True)
class Plan:
    lexicon: pd.DataFrame
    usual: np.ndarray
    evidence: list[Evidence]
    effort: np.ndarray
    """For each word, how finely each member plays it."""
    wanted: np.ndarray
    """Which words to play."""
    day_effort: float
    passes: tuple[int, int]
    """Before and after the held-out days join."""

    @property
    def early(self) -> int:
        return round(len(self.evidence) * (1 - HELD_OUT))


@dataclass(frozen=True)
class Played:
    """Rows of seven shares, and for each how much the wrong guesses of other days had shown of the answer."""

    shares: np.ndarray
    exposure: np.ndarray


@dataclass(frozen=True)
class Member:
    habits: Habits
    rehearsal: Played
    """Every day, by a fit that had not seen the held-out ones."""
    days: Played
    words: Played


def fit_members(plan: Plan, progress: Progress) -> list[Member]:
    days = len(plan.evidence)
    totals = {
        _FITTING: MEMBERS * (plan.early * plan.passes[0] + days * plan.passes[1] + 2 * days),
        _PLAYING: MEMBERS * int(np.count_nonzero(plan.wanted)),
    }
    done = dict.fromkeys(totals, 0)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(MEMBERS, context) as pool, context.Manager() as manager:
        steps = manager.Queue()
        running = [pool.submit(_fit_member, plan, seed, steps) for seed in range(MEMBERS)]
        while wait(running, timeout=0.5).not_done or not steps.empty():
            while not steps.empty():
                stage = steps.get()
                done[stage] += 1
                progress(stage, done[stage], totals[stage])
        return [member.result() for member in running]


def average(members: list[Played]) -> Played:
    return Played(np.mean([one.shares for one in members], axis=0), np.mean([one.exposure for one in members], axis=0))


def _fit_member(plan: Plan, seed: int, steps: "Queue[str]") -> Member:
    threadpool_limits(1)
    rng, population = np.random.default_rng(seed), Population(plan.lexicon, plan.usual, plan.evidence)

    def play(game: Game, habits: Habits, answer: int, effort: float, stage: str) -> np.ndarray:
        steps.put(stage)
        return game.play(habits, answer, np.random.default_rng([seed, answer]), effort).outcomes.sum(axis=1)

    def fit_and_replay(seen: int, passes: int) -> Played:
        population.fit(seen, passes, rng, lambda: steps.put(_FITTING))
        game, coming, shares, exposure = population.game(), population.coming_habits(seen), [], []
        for number, day in enumerate(plan.evidence):
            # The held-out days' misses become the ranges, so they are played as finely as the forecasts will be.
            effort = plan.day_effort if number < seen else max(plan.effort[day.answer], plan.day_effort)
            habits = population.past_habits(number) if number < seen else coming
            shares.append(play(game, habits, day.answer, effort, _FITTING))
            exposure.append(population.quirks.exposure(without=number)[day.answer])
        return Played(np.array(shares), np.array(exposure))

    rehearsal = fit_and_replay(plan.early, plan.passes[0])
    days = fit_and_replay(len(plan.evidence), plan.passes[1])
    game, habits = population.game(), population.coming_habits(len(plan.evidence))
    table = np.tile(days.shares.mean(axis=0), (len(plan.effort), 1))
    for word in np.flatnonzero(plan.wanted).tolist():
        table[word] = play(game, habits, word, plan.effort[word], _PLAYING)
    return Member(habits, rehearsal, days, Played(table, population.quirks.exposure()[:-1]))
