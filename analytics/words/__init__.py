"""How hard a Wordle answer is, from a model of play fitted to public data. Needs numpy alone."""

from analytics.words.bands import band_forecast
from analytics.words.explanations import Reason, reasons
from analytics.words.forecasts import Forecast, Landscape, average_day, expected_scores, forecast, landscape
from analytics.words.lexicon import Attributes, Vocabulary, attributes, vocabulary
from analytics.words.spelling import normalise

__all__ = [
    "Attributes",
    "Forecast",
    "Landscape",
    "Reason",
    "Vocabulary",
    "attributes",
    "average_day",
    "band_forecast",
    "expected_scores",
    "forecast",
    "landscape",
    "normalise",
    "reasons",
    "vocabulary",
]
