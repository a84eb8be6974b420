"""Skill and luck in every Wordle of a file, which may hold several games of one player and puzzle."""

from analytics.errors import InputError
from analytics.words.luck import Judgement, judge_all, play_of
from bot.core.wording import count
from bot.games.registry import WORDLE
from bot.sheets.findings import Findings

_NEEDS = "a `word` and a `grid`, or all their `guesses`"


def judge_sheet(found: Findings) -> tuple[list[tuple[str, int, Judgement]], list[str]]:
    """Each game's player, puzzle and judgement, in the file's order, and what was skipped or guessed."""
    games = [(player, claim, claim.number or 0) for player, claim in found if claim.game == WORDLE.key]
    plays = [
        (who.name or who.key, number, play)
        for who, one, number in games
        if (play := play_of(one.grid, found.words.get(number), one.guesses, one.hard, who.key, number))
    ]
    if not plays:
        raise InputError(f"There are no Wordles with {_NEEDS}.")
    notes = [*found.notes, *found.faults()]
    if len(plays) < len(games):
        notes.append(f"Left out {count(len(games) - len(plays), 'Wordle')} without {_NEEDS}.")
    judged = judge_all([play for *_, play in plays])
    return [(name, number, one) for (name, number, _), one in zip(plays, judged, strict=True)], notes
