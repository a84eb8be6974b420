"""One Wordle's skill and luck. The reply is for everyone; what is for its player alone is its follower."""

from dataclasses import asdict, replace

from analytics.charts import luck as chart
from bot.core.claims import Claim
from bot.core.players import Player
from bot.core.wording import chance, count
from bot.figures.luck import GameLuck, Split, game_luck, result_of
from bot.games.registry import WORDLE
from bot.games.wordle.squares import SOLVED
from bot.replies import names
from bot.replies.dispatch import answers
from bot.replies.phrases import fitted
from bot.replies.questions.luck import Luck
from bot.replies.reply import Reply
from bot.results.group import Group

_NOTABLE = 0.4
"""Less luck than this, in guesses, is hardly any."""
_SURE_OPENER = 0.8
_METHOD = (
    "**Par** is the world's average score over all likely answers, X counting as 7. A guess's **luck** is the further "
    "guesses that a typical player would need, averaged over the answers that were still possible, less those needed "
    "after the colours it really got. It averages zero for any player. **Skill** is the rest: what the choice of words "
    "saved."
)
_ESTIMATE = (
    "From colours alone these are averages over the words that people would have played. Part of a fine guess then "
    "passes for luck, so the words give a fairer figure."
)


@answers
def luck(question: Luck, group: Group) -> Reply:
    index = group.find(question.player)
    player = question.player if index is None else group.players[index]
    own = question.caller is not None and (
        group.find(question.caller) == index if index is not None else question.caller.token == player.token
    )
    recorded = result_of(group, question.player, question.puzzle)
    claim = _asked_about(question, recorded)
    found = claim and game_luck(group, index, claim)
    if not (claim and found):
        return Reply(_missing(player, question.puzzle, claim))
    title = WORDLE.title(claim.number, claim.day)
    whole = _reply(player, title, found, rows=True, own=own) if own or not found.live else None
    public = whole if whole and not found.live else _reply(player, title, found, rows=False, own=False)
    private = whole if found.live else None
    if own and found.opener and found.opener[1] >= _SURE_OPENER and found.split.score > 1:
        private = Reply(f"Only you see this: your first rows say that you opened with {_opener(found.opener)}.")
    # Details asks again, and would then lack words that were never stored.
    details = (whole or public).details * (claim.guesses in (None, recorded and recorded.guesses))
    return replace(public, details=details, followers=(private,) if private else ())


def _asked_about(question: Luck, stored: Claim | None) -> Claim | None:
    if question.puzzle is None or question.grid is None:
        return stored
    if stored and stored.grid == question.grid:
        return replace(stored, guesses=stored.guesses or question.guesses)
    rows, day = question.grid.split("/"), WORDLE.calendar.day_of(question.puzzle)
    score = len(rows) if rows[-1] == SOLVED else None
    return Claim(WORDLE.key, day, question.puzzle, score, grid=question.grid, guesses=question.guesses)


def _missing(player: Player, puzzle: int | None, claim: Claim | None) -> str:
    name, words = names.written(player), "Its player can give every word with `/luck guesses:`."
    if claim is None:
        what = "No Wordle grid" if puzzle is None else f"No result in {WORDLE.title(puzzle, None)}"
        return f"{what} for {name} yet. Paste a Wordle share, with its squares, in this server."
    if claim.grid:
        return f"I could not look up the word of {WORDLE.title(claim.number, None)}, which the colours need. {words}"
    return f"{name}'s {WORDLE.title(claim.number, None)} has no grid. Paste the share with its squares. {words}"


def _reply(player: Player, title: str, found: GameLuck, rows: bool, own: bool) -> Reply:
    split = found.split if rows else found.public
    mark, (verdict, odds) = "X" if split.score == 7 else str(split.score), _verdict(split)
    if not rows:
        verdict, odds = verdict.replace("was", "was probably") if "was" in verdict else f"probably {verdict}", ""
    about = "" if rows and not found.span else "about "
    sums = f"Par is {split.par:.1f}. Skill {_effect(split.skill, about)} and luck {_effect(split.luck, about)}."
    terms = [(f"{split.par:.1f}", "par"), _term("skill", split.skill), _term("luck", split.luck)]
    span = f"From colours alone: luck {_range(*found.span)}." if found.span else ""
    better = [f"row {at}: {row.better.upper()}" for at, row in enumerate(found.rows, 1) if row.better]
    if not rows:
        notes = [f"-# {title} is still being played, so only its player sees the rows."]
    else:
        notes = [
            f"Better for {better[0]}." if better and not found.live else "",
            f"-# {span} {_advice(found)}" * bool(span),
        ]
    text, _ = fitted(f"**{names.written(player)}'s {mark} {verdict}{odds and ': '}{odds}.**", [sums, *notes])
    drawn = [
        chart.LuckRow(
            [WORDLE.tiles[square] for square in squares],
            (row.word or "").upper(),
            f"{'~' * bool(found.span and row.words_left > 1)}{row.words_left:,}" if row.words_left else "solved",
            f"better: {row.better.upper()}" if row.better else "",
            row.luck,
        )
        for squares, row in zip(found.grid.split("/"), found.rows, strict=True)
        if rows
    ]
    picture = chart.draw(
        f"{names.titled(player)}'s {mark} {verdict}",
        f"{title}{odds and ' · '}{odds}",
        span if rows else "These figures stay rough until the puzzle has ended everywhere.",
        drawn,
        [
            *terms,
            (f"= {split.score}", "X counts as 7" if split.score == 7 else "guesses" if split.score > 1 else "guess"),
        ],
    )
    told = _rows(found) if rows else []
    alt = " ".join([f"{title}: {names.spoken(player)}'s {mark} {verdict}.", sums, *([] if found.live else told)])
    opener = [f"Your likeliest opener was {_opener(found.opener)}. Only you see that."] if own and found.opener else []
    details = "\n".join(filter(None, [*told, *opener, _METHOD, _ESTIMATE * bool(found.span)]))
    figures = asdict(split) | {"exact": not found.span, "rows": [asdict(row) for row in found.rows if rows]}
    return Reply(text, picture, alt, figures, details=details)


def _verdict(split: Split) -> tuple[str, str]:
    """What the game was, and how rare such luck is."""
    games = round(1 / max(split.rarity, 1e-3))
    odds = f"1 game in {games}" if games <= 100 else "under 1 game in 100"
    if split.luck <= -_NOTABLE:
        return "was unlucky", f"{odds} gets such poor breaks"
    if split.luck < _NOTABLE:
        return "was mostly skill" if split.score < 4 else "owed little to luck", ""
    if split.score >= 4:
        return "had luck on its side", f"{odds} gets such good breaks"
    return "was mostly luck" if split.luck > split.skill else "was more skill than luck", f"{odds} goes this well"


def _effect(saved: float, about: str = "") -> str:
    return f"{'saved' if saved > 0 else 'cost'} {about}{abs(saved):.1f}" if saved else "made no difference"


def _range(low: float, high: float) -> str:
    if low < 0 < high:
        return f"cost up to {-low:.1f} or saved up to {high:.1f}"
    return f"saved {low:.1f} to {high:.1f}" if low >= 0 else f"cost {-high:.1f} to {-low:.1f}"


def _term(name: str, saved: float) -> tuple[str, str]:
    return (
        (f"{'−' if saved > 0 else '+'} {abs(saved):.1f}", f"{name} {'saved' if saved > 0 else 'cost'}")
        if saved
        else ("0", name)
    )


def _advice(found: GameLuck) -> str:
    if found.words_unused:
        return "Give every word, the last too, for an exact figure." if found.live else "The words given did not fit."
    return "`/luck guesses:` makes it exact."


def _opener(opener: tuple[str, float]) -> str:
    return f"{opener[0].upper()} (chance: {chance(opener[1])})"


def _rows(found: GameLuck) -> list[str]:
    lines = []
    for number, row in enumerate(found.rows, 1):
        left = f"{'about ' * bool(found.span)}{count(row.words_left, 'word')} left" if row.words_left else "solved"
        better = f" {row.better.upper()} was a better guess." if row.better else ""
        lines.append(f"Row {number}: {left}, and luck {_effect(row.luck)}.{better}")
    return lines
