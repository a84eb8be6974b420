"""The figures printed in the paper, which a study sets beside its own so that neither is cited for the other."""

from dataclasses import dataclass
from datetime import date

from bot.cli.study.prose import day

PUBLISHED, REBUILT, OURS = "Published in the paper", "Its method, rebuilt by us", "Our own method"


@dataclass(frozen=True)
class Published:
    """By team 2318982, from the contest's file of 2022."""

    date: str = "2023-03-01"
    order: str = "ARIMA(1,1,1)"
    reports: int = 16_529
    low: int = 10_517
    high: int = 27_007
    repeats: float = -0.0035
    frequency: float = 0.27
    """Both are coefficients in the regression of the hard-mode share, in the paper's own units."""
    mix: float = 0.63
    word: str = "eerie"
    distribution: tuple[float, ...] = (0, 0.0015, 0.1105, 0.2844, 0.3546, 0.2116, 0.0376)
    difficulty: str = "hard"


PAPER = Published()
PAPER_DAY = day(date.fromisoformat(PAPER.date))
