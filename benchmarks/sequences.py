"""The sequence predictor on random sources, and `/form` on simulated and real games.

python -m benchmarks.sequences [DATA]
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from scipy.special import ndtr

from analytics.players.form import (
    GRADES,
    ROW_ALPHABET,
    ROW_DEPTH,
    RUN_DEPTH,
    game_chances,
    grade_sequence,
    read_run,
    row_sequence,
    standing_in,
)
from analytics.sequences import train_predictor
from benchmarks.timing import milliseconds
from bot.figures.form import patterns, player_form
from bot.figures.skills import skill_of
from bot.games.registry import GAMES, WORDLE
from bot.results.group import Group
from tests.groups import group_of, simulated_group

Predict = Callable[[str], dict[str, float]]
SOURCES = 100


def random_source(rng: np.random.Generator, alphabet: str, depth: int, split: float, concentration: float) -> Predict:
    """A context tree with Dirichlet leaves. Every context splits with chance `split`, and one reaches `depth`."""
    leaves = {}

    def grow(context: str, spine: bool) -> None:
        if len(context) < depth and (spine or rng.random() < split):
            chosen = rng.choice(list(alphabet))
            for letter in alphabet:
                grow(letter + context, spine and letter == chosen)
        else:
            chances = rng.dirichlet(np.full(len(alphabet), concentration)) + 1e-9
            leaves[context] = dict(zip(alphabet, chances / chances.sum(), strict=True))

    def predict(history: str) -> dict[str, float]:
        padded = alphabet[0] * depth + history
        return next(leaves[padded[-back:]] for back in range(1, depth + 1) if padded[-back:] in leaves)

    grow("", True)
    return predict


def sample(rng: np.random.Generator, source: Predict, length: int) -> str:
    text = ""
    for draw in rng.random(length).tolist():
        for letter, chance in source(text[-6:]).items():  # noqa: B007
            draw -= chance
            if draw < 0:
                break
        text += letter
    return text


def chain(train: str, alphabet: str, order: int, pseudo: float = 1) -> Predict:
    """A Markov chain of fixed order with additive smoothing."""
    contexts = Counter(train[at - order : at] for at in range(order, len(train)))
    pairs = Counter(train[at - order : at + 1] for at in range(order, len(train)))

    def predict(history: str) -> dict[str, float]:
        context = history[-order:] if order else ""
        total = contexts[context] + pseudo * len(alphabet)
        return {letter: (pairs[context + letter] + pseudo) / total for letter in alphabet}

    return predict


def log_likelihood(predict: Predict, text: str) -> float:
    return float(np.mean(np.log([predict(text[max(at - 6, 0) : at])[letter] for at, letter in enumerate(text)])))


def best_chain(train: str, alphabet: str, pseudos: tuple[float, ...] = (1,)) -> Predict:
    """The order and smoothing that do best on the last fifth of `train`, refitted on all of it."""
    cut = len(train) * 4 // 5
    choices = [(order, pseudo) for order in range(7) for pseudo in pseudos]
    best = max(choices, key=lambda choice: log_likelihood(chain(train[:cut], alphabet, *choice), train[cut:]))
    return chain(train, alphabet, *best)


def trial(rng: np.random.Generator, fixed: bool) -> dict[str, float]:
    """Scores on 4,000 new symbols, where the first-order chain is 0 and the source is 100."""
    alphabet = "ABCDEF"[: rng.integers(3, 7)]
    depth = int(rng.integers(2, 5 if fixed else 6))
    split, concentration = 1 if fixed else rng.uniform(0.3, 0.7), rng.choice([0.2, 0.5, 1])
    source = random_source(rng, alphabet, depth, split, concentration)
    train, test = sample(rng, source, int(rng.integers(3000, 6001))), sample(rng, source, 4000)
    floor, ceiling = log_likelihood(chain(train, alphabet, 1), test), log_likelihood(source, test)
    models: dict[str, Predict] = {
        "predictor": train_predictor(train, alphabet),
        "best order": best_chain(train, alphabet),
        "best order and smoothing": best_chain(train, alphabet, (0.2, 0.5, 1)),
    }
    if fixed:
        # This is the Bayes rule for such a source: nothing that learns from `train` can expect to beat it.
        models["told both"] = chain(train, alphabet, depth, concentration)
    return {name: 100 * (log_likelihood(model, test) - floor) / (ceiling - floor) for name, model in models.items()}


def random_sources() -> pd.DataFrame:
    rng = np.random.default_rng(101)
    kinds = {"fixed order": True, "variable order": False}
    runs = {name: pd.DataFrame([trial(rng, fixed) for _ in range(SOURCES)]) for name, fixed in kinds.items()}
    return pd.concat({name: run.agg(["mean", "min"]) for name, run in runs.items()})


def speed() -> dict[str, float]:
    rng = np.random.default_rng(2)
    text = "".join(rng.choice(list("ABCDEF"), 6000))
    predict = train_predictor(text, "ABCDEF")
    return {
        "training on 6,000": milliseconds(partial(train_predictor, text, "ABCDEF")),
        "4,000 predictions": milliseconds(lambda: [predict(text[at : at + 6]) for at in range(4000)]),
    }


def simulated_run(rng: np.random.Generator, games: int, swing: float) -> tuple[np.ndarray, np.ndarray]:
    """Arguments for `read_run`. Form is autoregressive, keeps 80% a day and has a deviation of `swing` guesses."""
    cuts, days = np.arange(1.5, 7) - 4.05, rng.normal(0, 0.45, games)
    mood = swing * lfilter([0.6], [1, -0.8], rng.normal(size=games + 30))[30:]
    steps = np.searchsorted(cuts, days + mood + rng.normal(size=games))
    chances = np.diff(ndtr((cuts - days[:, None]) / np.hypot(1, swing)), prepend=0, append=1)
    return chances @ np.arange(7) - steps, standing_in(chances, steps)


def verdicts() -> pd.DataFrame:
    """The percentage of players said to have a pattern."""
    rng = np.random.default_rng(103)
    found: dict[str, dict[int, float]] = defaultdict(dict)
    for swing, players in ((0, 2000), (0.3, 200), (0.5, 200), (0.8, 200)):
        for games in (30, 100, 365, 1095):
            said = [read_run(*simulated_run(rng, games, swing)).verdict for _ in range(players)]
            found[f"swing {swing}"][games] = 100 - 100 * said.count("no pattern") / players
    return pd.DataFrame(found)


def other_games() -> dict[str, float]:
    """For each kind of score, the percentage of players with independent games who are said to have a pattern."""
    keys = ("nyt-mini", "globle", "strands", "timeguessr", "connections")
    groups = [simulated_group(players, 365, seed, games=keys) for seed, players in enumerate([1] * 40 + [8] * 20)]
    found = {}
    for key in keys:
        forms = (player_form(group, GAMES[key], player) for group in groups for player in range(len(group.players)))
        found[key] = 100 * float(np.mean([form.run.verdict != "no pattern" for form in forms if form]))
    return found


def real_groups(data: Path) -> Iterator[Group]:
    known = pd.read_csv(data / "answers.csv")
    answers = dict(zip(known["puzzle"], known["word"], strict=True))
    for file in sorted((data / "groups").glob("*.csv")):
        table = pd.read_csv(file, dtype={"player": str}, keep_default_na=False)
        grids = table.get("grid", [None] * len(table))
        games = zip(table["player"], table["puzzle"], table["score"], [-1] * len(table), grids, strict=True)
        yield group_of(games, answers=answers)


def held_out(splits: list[tuple[str, str]], alphabet: str, depth: int) -> dict[str, float]:
    """Nats a symbol on each split's second part, after training on its first."""
    sizes = [len(test) for _, test in splits]
    models: dict[str, Callable[[str], Predict]] = {
        "first order": lambda train: chain(train, alphabet, 1),
        "no history": lambda train: chain(train, alphabet, 0),
        "predictor": lambda train: train_predictor(train, alphabet, depth),
    }
    return {"symbols": sum(sizes)} | {
        name: np.average([log_likelihood(model(train), test) for train, test in splits], weights=sizes)
        for name, model in models.items()
    }


def real_runs(groups: list[Group]) -> dict[str, float]:
    """Each player with 30 games: trained on the first 70% of their grades. Then the verdicts on their whole runs."""
    splits, said = [], []
    for group in groups:
        skill, games = skill_of(group, WORDLE)
        for player in np.flatnonzero(skill.games >= 30).tolist():
            rows = np.flatnonzero(games.player == player)
            grades, cut = (
                grade_sequence(standing_in(skill.chances_of(rows), games.steps[rows] - 1)),
                len(rows) * 7 // 10,
            )
            splits.append((grades[:cut], grades[cut:]))
            said += [found.run.verdict] if (found := player_form(group, WORDLE, player)) else []
    return held_out(splits, GRADES, RUN_DEPTH) | {f"players: {name}": said.count(name) for name in sorted(set(said))}


def real_grids(groups: list[Group]) -> dict[str, float]:
    """Each group: trained on the first 70% of its grids. Then how often the stated odds come up."""
    splits, chances = [], []
    for group in groups:
        games = group.results(WORDLE, details=True)
        if len(games := games.where(games.grid.astype(bool))):
            rows, early = patterns(games.grid), games.puzzle < np.quantile(games.puzzle, 0.7)
            splits.append((row_sequence(rows[early]), row_sequence(rows[~early])))
            chances += game_chances(rows, games.puzzle, np.arange(len(rows)), len(rows))[0].tolist()
    called = {f"% called 1 in {odds}": 100 * np.mean(np.array(chances) <= 1 / odds) for odds in (20, 100, 400)}
    return held_out(splits, ROW_ALPHABET, ROW_DEPTH) | {"grids": len(chances)} | called


def main() -> None:
    print("Scores on random sources", random_sources().round(1).to_string(), sep="\n")
    print("\nMilliseconds of CPU", pd.Series(speed()).round(1).to_string(), sep="\n")
    print("\nPercent of players with a pattern, by games played", verdicts().round(1).to_string(), sep="\n")
    print("\nThe same after a year of other games", pd.Series(other_games()).round(1).to_string(), sep="\n")
    if len(sys.argv) > 1:
        groups = list(real_groups(Path(sys.argv[1])))
        print("\nReal runs", pd.Series(real_runs(groups)).round(3).to_string(), sep="\n")
        print("\nReal grids", pd.Series(real_grids(groups)).round(3).to_string(), sep="\n")


if __name__ == "__main__":
    main()
