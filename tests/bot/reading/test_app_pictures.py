from datetime import UTC, datetime, timedelta
from io import BytesIO
from itertools import product
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.core.claims import AppRecap, RecapEntry
from bot.core.players import Player
from bot.reading.app_pictures.claims import Picture, finished_game, likely_puzzles, with_picture
from bot.reading.app_pictures.decoding import read_picture
from tests.groups import random_grid
from tests.loopback.app_pictures import BACKGROUND, GREEN, GREY, LAYOUTS, UNPLAYED, YELLOW, draw, png

LIKELY = range(2023, 2027)
TWO, THREE, OTHER_THREE = "..Y../GGGGG", "Y..../.GG../GGGGG", "...../.Y.Y./GGGGG"
FAILED, GAVE_UP = "/".join(["GG.GG"] * 6), "Y..../.Y..."


def read(image, likely=LIKELY):
    return read_picture(png(image), likely)


def grids_for(players, seed=0):
    rng = np.random.default_rng([seed, players])
    return tuple(random_grid(rng, int(score)) for score in rng.integers(1, 8, players))


@pytest.mark.parametrize("players", LAYOUTS)
def test_every_known_layout(players):
    for seed in range(3):
        grids = grids_for(players, seed)
        assert read(draw(2025, grids)) == Picture(2025, grids)


def test_unfinished_and_empty_boards():
    grids = (GAVE_UP, "", "...../...../...../...../...../.....")
    assert read(draw(2025, grids)).grids == grids


@pytest.mark.parametrize(("tile", "across", "down"), [(7, 4, 3), (5, 5, 4), (3, 6, 5)])
def test_layouts_that_have_not_been_seen(tile, across, down):
    corners = [(50 + x * 480 // across, 48 + y * 230 // down) for y, x in product(range(down), range(across))]
    grids = grids_for(len(corners))
    assert read(draw(2025, grids, (tile, corners, (24, -30, 0), 18))) == Picture(2025, grids)


def test_a_blurred_picture_gives_no_grids():
    assert read(draw(2025, grids_for(9)).resize((448, 245), Image.Resampling.LANCZOS)).grids == ()


@pytest.mark.parametrize("players", [1, 4, 9])
def test_avatars_are_never_tiles(players):
    rng = np.random.default_rng(0)
    colours = np.array([list(bytes.fromhex(one[1:])) for one in (BACKGROUND, UNPLAYED, GREY, YELLOW, GREEN)], np.uint8)
    patches = Image.fromarray(colours[rng.integers(0, 5, (30, 30))].repeat(4, 0).repeat(4, 1))
    middle = LAYOUTS[players][2][0] // 2
    a_grid = draw(None, [TWO], (3, [(middle - 10, middle - 12)], (1, 300, 0), 200))
    for avatar in (patches, a_grid):
        assert read(draw(2025, grids_for(players), avatars=[avatar])).grids == grids_for(players)


@pytest.mark.parametrize("grid", ["GGGGG/.....", "     /GGGGG", "GG   "])
def test_a_board_that_no_game_reaches_is_left_alone(grid):
    assert read(draw(2025, [grid])).grids == ()


def test_every_digit_in_every_place():
    for number in [*range(1111, 10000, 1111), 2000, 2047, 2074, 302]:
        assert read(draw(number, [TWO]), range(number - 2, number + 2)).number == number


def test_an_exact_header_is_believed_for_any_puzzle_that_has_begun():
    assert read(draw(1500, [TWO])).number == 1500
    assert read(draw(2027, [TWO])) == Picture(None, (TWO,))
    assert read(draw(None, [TWO])) == Picture(None, (TWO,))


def test_another_typeface_is_read_only_where_the_date_agrees_and_never_wrongly():
    font = ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), 12)
    right = 0
    for number in range(2000, 2100, 3):
        image = Image.new("RGB", (512, 60), BACKGROUND)
        ImageDraw.Draw(image).text((256, 34), f"Wordle No. {number}", "white", font, "mm")
        found = read(image, range(number - 2, number + 2)).number
        assert found in (number, None)
        assert read(image, range(number + 5, number + 9)).number is None
        right += found == number
    assert right > 20


def test_files_that_are_not_such_pictures():
    good, jpeg = png(draw(2025, [TWO])), BytesIO()
    draw(2025, [TWO]).save(jpeg, "JPEG")
    huge = Image.new("RGB", (1100, 1000), BACKGROUND)
    huge.paste(draw(2025, [TWO]))
    others = [Image.new("RGB", (1, 1), "white"), Image.new("L", (512, 280), 255), Image.new("I;16", (9, 400)), huge]
    for data in (b"", b"<html>", good[:200], good[:-2000], jpeg.getvalue(), *map(png, others)):
        assert read_picture(data, LIKELY) == Picture()


@pytest.mark.parametrize(
    ("scores", "cards", "given"),
    [
        ([2, 3, 3, None], [TWO, THREE, OTHER_THREE, FAILED], [TWO, THREE, OTHER_THREE, FAILED]),
        ([2, None], [TWO, GAVE_UP], [TWO, None]),
        ([2, 3], [THREE, TWO], [None, None]),
        ([2, 3, 4], [TWO, THREE, FAILED], [None, None, None]),
        ([2], [TWO, THREE], [None]),
        ([2, 3, 4], [TWO, THREE], [TWO, THREE, None]),
        ([2, 3, 3], [TWO, THREE], [TWO, None, None]),
    ],
)
def test_a_grid_is_given_only_where_cards_and_text_agree(scores, cards, given):
    entries = tuple(RecapEntry(Player.user(number), score) for number, score in enumerate(scores))
    recap = with_picture(AppRecap(5, entries), Picture(2025, tuple(cards)))
    assert (recap.streak, recap.number) == (5, 2025)
    assert recap.entries == tuple(RecapEntry(e.player, e.score, grid) for e, grid in zip(entries, given, strict=True))


def test_a_live_picture_holds_a_result_only_for_one_finished_game():
    won, lost = (finished_game(Picture(2025, (grid,)), LIKELY) for grid in (THREE, FAILED))
    assert (str(won.day), won.number, won.score, won.grid, won.archive) == ("2027-01-04", 2025, 3, THREE, False)
    assert (lost.score, lost.grid) == (None, FAILED)
    assert finished_game(Picture(1500, (TWO,)), LIKELY).archive
    for picture in (Picture(2025, (GAVE_UP,)), Picture(2025, ("",)), Picture(2025, (TWO, TWO)), Picture(None, (TWO,))):
        assert finished_game(picture, LIKELY) is None


def test_the_date_never_rules_out_a_puzzle_that_someone_is_playing_or_played_yesterday():
    for hour, offset in product(range(24), range(-12, 15)):
        sent = datetime(2027, 1, 4, hour, tzinfo=UTC)
        playing = 2025 + (sent + timedelta(hours=offset)).day - 4
        assert {playing - 1, playing} <= set(likely_puzzles(sent, None))
        assert len(likely_puzzles(sent, None)) <= 4
