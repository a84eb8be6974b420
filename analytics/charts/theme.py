"""Colours and type sizes. A picture is 1,200 px wide and must be readable at 400."""

WIDTH = 1200
MARGIN = 40

# Type sizes in pixels. No text is smaller than SMALL, which is 10 px on a phone.
HUGE = 64
TITLE = 46
BODY = 34
SMALL = 30

BACKGROUND = "#1c1f26"
PANEL = "#2b303b"
GRID = "#434a59"
MUTED = "#a6aebd"
TEXT = "#f4f6fa"

# Okabe and Ito's colour-blind-safe hues, lightened where they must carry text on a dark ground.
BLUE = "#56b4e9"
ORANGE = "#f0a020"
GREEN = "#22b083"
YELLOW = "#f0e442"
PINK = "#e08ab9"
RED = "#ee6a2c"
PURPLE = "#9463d6"

COLOURS = (PANEL, GRID, MUTED, TEXT, BLUE, ORANGE, GREEN, YELLOW, PINK, RED, PURPLE)
"""Pictures are saved with a palette of these and their blends, so no other colour comes out true."""

TILES = {
    "grey": GRID,
    "yellow": YELLOW,
    "green": GREEN,
    "blue": BLUE,
    "purple": PURPLE,
    "red": RED,
    "orange": ORANGE,
    "white": TEXT,
}
"""By the names in a game's description. Those that share a grid are apart in lightness as well as hue."""
DIFFICULTY = {"easy": BLUE, "medium": YELLOW, "hard": RED}
SCORES = ("1", "2", "3", "4", "5", "6", "X")
