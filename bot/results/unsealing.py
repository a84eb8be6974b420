"""The one way to a live word's letters. The import contract keeps it to `bot.figures`."""

from bot.results.words import Word


def unseal(word: Word) -> str:
    """For a model. What comes out of the model must not single the word out."""
    return word._letters
