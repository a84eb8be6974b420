"""The ways in which a contest turns scores into points. The process that talks to Discord imports this."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Standard:
    """In each game on each day: 1 for playing, 1 for each player beaten and a half for each tie."""


@dataclass(frozen=True)
class ByPlace:
    """Points for first, second and so on. Those who tie share their places' points, and a failure earns none."""

    points: tuple[float, ...]


@dataclass(frozen=True)
class ByScore:
    """Points for each score of a game of steps, best first, and last for a failure."""

    points: tuple[float, ...]


@dataclass(frozen=True)
class Golf:
    """Strokes over par, and the fewest win."""

    par: float
    missed: float
    """What a missed day costs. No result costs more, so that it never pays to hide one."""


Rule = Standard | ByPlace | ByScore | Golf
STANDARD = Standard()
