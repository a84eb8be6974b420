"""What every head to head says, whatever the game."""

from dataclasses import asdict, dataclass
from typing import Any

from analytics.charts import head_to_head as chart
from analytics.players.head_to_head import LIKELY, SETTLED, Record
from bot.core.players import Player
from bot.core.wording import chance, count, listing
from bot.replies import names
from bot.replies.questions import Compare
from bot.replies.reply import Reply
from bot.results.group import Group, Ints


@dataclass(frozen=True)
class Duel:
    """What a game's model says of two players. Lower is better, and the gap is the first's skill less the second's."""

    pair: tuple[Player, Player]
    skills: tuple[chart.Curve, chart.Curve]
    gap: chart.Curve
    p_better: float
    record: Record
    noun: str
    """What the record counts."""
    games_to_settle: int | None

    def reply(self, lines: list[str], axis: str, footer: str, **figures: Any) -> Reply:
        """The game's own `lines` and `figures`, with the picture and the figures that every game has."""
        (one, other), gap, p_better = self.pair, self.gap, self.p_better
        titled, plain = (names.titled(one), names.titled(other)), (one.name[:60], other.name[:60])
        picture = chart.draw(
            verdict(*titled, p_better),
            record_text(*titled, self.record, self.noun),
            footer,
            (names.drawn(one), names.drawn(other)),
            self.skills,
            gap,
            (chance(p_better), chance(1 - p_better)),
            (axis, "Who is better, by how much"),
        )
        alt = f"Curves of each player's likely skill, and of the gap. {verdict(*plain, p_better)}. "
        alt += gap_text(*plain, gap.estimate, gap.low, gap.high)
        shared = {"a": one.name, "b": other.name, **gap_figures(gap.estimate, gap.low, gap.high, p_better)}
        shared |= {"record": asdict(self.record), "games_to_settle": self.games_to_settle}
        return Reply("\n".join(lines), picture, alt, shared | figures)


def rivals(group: Group, question: Compare, played: Ints, what: str, when: str, advice: str) -> list[int] | Reply:
    """The two players' indexes, or why they cannot be compared. `played` has the player of each result."""
    if question.player.key == question.other.key:
        return Reply("That is the same player twice: a certain draw. Pick two different people, or try `/stats`.")
    seats, missing = [], []
    for player in (question.player, question.other):
        seat = group.find(player)
        if seat is not None and (played == seat).any():
            seats.append(seat)
        else:
            missing.append(names.written(player if seat is None else group.players[seat]) or "that member")
    if missing:
        return Reply(f"No {what} for {listing(missing)}{when or ' yet'}. {'Try a longer period.' if when else advice}")
    return seats


def verdict(one: str, other: str, p_better: float) -> str:
    """The headline, with the favourite first whichever way it was asked."""
    if round(p_better, 2) == 0.5:
        return f"Nothing separates {one} and {other}: 50% each"
    if p_better < 0.5:
        return verdict(other, one, 1 - p_better)
    if p_better < LIKELY:
        return f"Too close to call: {chance(p_better)} that {one} is better than {other}"
    return f"{one} is {'probably' if p_better < SETTLED else 'very likely'} better than {other}: {chance(p_better)}"


def range_text(a: str, b: str, low: float, high: float) -> str:
    """An interval of a's skill less b's, without a minus sign."""
    if high <= 0 or low >= 0:
        return "{:.2f} to {:.2f}".format(*sorted([abs(low), abs(high)]))
    return f"from {a} ahead by {-low:.2f} to {b} ahead by {high:.2f}"


def lead_text(a: str, b: str, gap: float) -> str:
    return "they are level" if abs(gap) < 0.005 else f"{a if gap < 0 else b} is ahead by {abs(gap):.2f}"


def gap_text(a: str, b: str, gap: float, low: float, high: float) -> str:
    return f"So {lead_text(a, b, gap)} (95% range: {range_text(a, b, low, high)})."


def record_text(a: str, b: str, record: Record, noun: str) -> str:
    if not record.shared:
        return "They have not played the same puzzle."
    shared = count(record.shared, f"shared {noun}")
    return f"On {shared}: {a} won {record.won:,}, {record.drawn:,} drawn, {b} won {record.lost:,}."


def gap_figures(gap: float, low: float, high: float, p_better: float) -> dict[str, Any]:
    return {"gap": gap, "low": low, "high": high, "p_a_better": p_better}


def settling(games: int | None, noun: str = "game") -> str:
    """Says what `games_to_settle` found."""
    if games is None:
        return f"They are so evenly matched that no number of {noun}s is likely to settle it."
    if not games:
        return f"That is enough {noun}s to call it settled."
    return f"About {count(games, f'more {noun}')} each would give an even chance of settling it."
