"""Why a word is easy or hard, in a player's words."""

from dataclasses import dataclass

from analytics.words.lexicon import attributes
from analytics.words.spelling import normalise


@dataclass(frozen=True)
class Reason:
    text: str
    harder: bool


def reasons(word: str) -> tuple[Reason, ...]:
    facts = attributes([normalise(word)])
    repeats, rare = bool(facts.repeats[0]), bool(facts.frequency[0] < 3.3)
    return (
        Reason("double letter" if repeats else "five different letters", repeats),
        Reason("an uncommon word" if rare else "an everyday word", rare),
    )
