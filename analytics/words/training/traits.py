"""Traits of a word that bear on how readily it comes to mind."""

import numpy as np
import pandas as pd

from analytics.words.feedback import LENGTH, LETTERS, encode
from analytics.words.spelling import VOWELS, count_repeats, guess_syllables, letter_counts


def word_traits(lexicon: pd.DataFrame) -> pd.DataFrame:
    """One row for each word: its use in writing and speech, its grammar and its spelling."""
    letters = encode(list(lexicon.index))
    frequency, spoken = lexicon["frequency"], np.log10(lexicon["spoken"].clip(lower=20))
    traits = {f"frequency_{knot}": (frequency - knot).clip(0, 1) for knot in (1, 2, 3, 4)}
    traits |= {f"spoken_{knot}": (spoken - knot).clip(0, 1) for knot in (1.3, 2.3, 3.3)}
    traits["common_root"] = (lexicon["root_frequency"] - frequency).clip(0, 2)
    traits |= {flag: lexicon[flag] for flag in ("listed", "name", "plural", "past", "inflected")}
    traits |= {part: lexicon["part_of_speech"] == part for part in ("verb", "adjective", "adverb", "other")}
    traits |= {"one_syllable": lexicon["syllables"] == 1, "three_syllables": lexicon["syllables"] >= 3}
    traits |= {"polarity": lexicon["polarity"], "subjectivity": lexicon["subjectivity"]}
    vowels = np.isin(letters, VOWELS)
    spelling = {
        "repeats": count_repeats(letters),
        "side_by_side": (letters[:, 1:] == letters[:, :-1]).any(axis=1),
        "repeated_vowel": (letter_counts(letters)[:, VOWELS] > 1).any(axis=1),
        "vowels": vowels.sum(axis=1) - 2,
        "starts_with_vowel": vowels[:, 0],
        "ends_in_y": lexicon.index.str.endswith("y"),
        "ends_in_e": lexicon.index.str.endswith("e"),
        "ends_in_s": lexicon.index.str.endswith("s"),
        "inner_y": lexicon.index.str.contains(".y."),
        "prefixed": lexicon.index.str.contains("^(?:un|re|de|in|up|be)") & (lexicon["syllables"] > 1),
        "ends_in_er": lexicon.index.str.endswith("er"),
        "ends_in_aiou": lexicon.index.str.contains("[aiou]$"),
        **_typicality(letters, frequency.to_numpy() * ~lexicon["plural"].to_numpy() * lexicon["listed"].to_numpy()),
    }
    return pd.DataFrame(traits | spelling | _sound(lexicon)).astype(float)


def letter_traits(lexicon: pd.DataFrame) -> np.ndarray:
    """Which letters each word holds, and which it starts with."""
    letters = encode(list(lexicon.index))
    return np.column_stack([letter_counts(letters) > 0, letters[:, [0]] == np.arange(LETTERS)])


def _sound(lexicon: pd.DataFrame) -> dict[str, pd.Series]:
    """Ways in which a word does not sound as it looks. People search by ear, and are slow to find CHAOS or SKIER."""
    words, sounds = lexicon.index.to_series(), lexicon["sounds"]
    known = sounds != ""

    def surprise(spelt: pd.Series, said: pd.Series) -> pd.Series:
        alike = known.groupby([spelt, said]).transform("sum") + 1
        return (np.log((known.groupby(spelt).transform("sum") + 1) / alike) / 3).where(known, 0.2)

    phonemes = sounds.str.replace(r"\d", "", regex=True).str.split()
    vowels = sounds.str.findall(r"(\w+)\d").str.join(" ")
    return {
        "pronounced": known,
        "split_vowels": lexicon["syllables"] > words.map(guess_syllables),
        "late_stress": sounds.str.contains("[02].*1"),
        "silent_letters": (LENGTH - phonemes.map(len)).where(known, 1) / 2,
        "odd_start": surprise(words.str[:2], phonemes.str[:2].str.join(" ")),
        "odd_onset": surprise(words.str[:2], phonemes.str[:1].str.join(" ")),
        "odd_end": surprise(words.str[2:], phonemes.str[-2:].str.join(" ")),
        "odd_vowels": surprise(words.str.replace("[^aeiouy]", "_", regex=True), vowels),
    }


def _typicality(letters: np.ndarray, weight: np.ndarray) -> dict[str, np.ndarray]:
    """How usual each word's letters, their places and their pairs are among ordinary words, standardised."""

    def log_share(codes: np.ndarray) -> np.ndarray:
        return np.log(np.bincount(codes.ravel(), np.repeat(weight, codes.shape[1]))[codes] + 5)

    letters = letters.astype(int)
    alone = log_share(letters)
    places = log_share(letters + np.arange(LENGTH) * LETTERS) - alone
    pairs = log_share(letters[:, :-1] * LETTERS + letters[:, 1:]) - alone[:, :-1] - alone[:, 1:]
    scores = {
        "usual_letters": alone.sum(axis=1),
        "usual_places": places.sum(axis=1),
        "usual_pairs": pairs.sum(axis=1),
        "oddest_pair": pairs.min(axis=1),
        "usual_start": log_share(letters[:, :2] @ [[LETTERS], [1]])[:, 0],
        "usual_end": log_share(letters[:, 3:] @ [[LETTERS], [1]])[:, 0],
        "usual_rhyme": log_share(letters[:, 2:] @ [[LETTERS**2], [LETTERS], [1]])[:, 0],
        "usual_shape": log_share(np.isin(letters, VOWELS) @ 2 ** np.arange(LENGTH)[:, None])[:, 0],
    }
    return {name: (score - score.mean()) / score.std() / 2 for name, score in scores.items()}
