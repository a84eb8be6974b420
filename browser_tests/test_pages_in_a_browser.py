"""The report, the demo and the study in Chromium, which must be on the PATH: pytest browser_tests"""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.terminal import daily_table
from bot.core.players import Player
from tests.bot.cli.files import write_export
from tests.groups import AWKWARD, simulated_group

PHONE, LAPTOP, PAPER = 340, 1280, 720
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NAMES = ["W" * 60, "<script>alert(1)</script>", "Wolfeschlegelsteinhausen the Younger", *(one.name for one in AWKWARD)]
GROUPS = {
    "friends": ["Ada", "Ben", "Chloé", "Dev", "Emeka", "Farah"],
    "crowd": [*NAMES, *(f"Player {number}" for number in range(30))],
}
PAGES = [*GROUPS, "demo", "study"]

# Only a table of pairs may scroll sideways, within its own box, and on paper not even that.
STICKING_OUT = """() => [...document.querySelectorAll('body *:not(.up)')].filter(one => {
    const scroller = one.parentElement.closest('.pairs');
    if (!one.checkVisibility() || (scroller && !matchMedia('print').matches)) return false;
    const box = one.getBoundingClientRect();
    const around = (one.parentElement.closest('.panel') || document.body).getBoundingClientRect();
    return box.width && !one.closest('.pairs th') && (box.right > around.right + 1 || box.left < around.left - 1);
}).map(one => one.outerHTML.slice(0, 120))"""
OPEN_EACH_CARD = """() => [...document.querySelectorAll('.card h3 a')].map(link => {
    link.click();
    const card = link.closest('.card');
    const shown = card.querySelector('table').checkVisibility();
    return [link.firstChild.data.trim(), shown, card.scrollWidth <= card.clientWidth];
})"""


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    commands = {"demo": ["demo"], "study": ["study", daily_table(folder / "daily.csv", 90)]}
    for name, players in GROUPS.items():
        games = "wordle", "nyt-mini", "timeguessr"
        group = simulated_group([*map(Player.named, players)], 40, with_grids=True, solvers=3, games=games)
        commands[name] = ["report", write_export(folder / f"{name}.csv", group)]
    for name, command in commands.items():
        guesswork = [sys.executable, "-c", "from bot.cli.main import main; main()"]
        subprocess.run([*guesswork, *command, "--out", folder / name], check=True)
    return folder


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert path, "Install Chromium, and put it on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--no-first-run", *QUIET])


@pytest.fixture
def visit(browser, folder):
    """Opens a page offline, and checks afterwards that it asked for nothing else and logged no error."""
    context, unwanted = browser.new_context(offline=True), []

    def opened(name, width, **media):
        page, address = context.new_page(), (folder / name / "index.html").as_uri()
        page.on("request", lambda request: request.url == address or unwanted.append(request.url))
        page.on("console", lambda message: unwanted.append(message.text))
        page.set_viewport_size({"width": width, "height": 740})
        page.emulate_media(**media)
        page.goto(address)
        return page

    yield opened
    context.close()
    assert not unwanted


@pytest.mark.parametrize(("width", "media"), [(PHONE, "screen"), (LAPTOP, "screen"), (PAPER, "print")])
@pytest.mark.parametrize("name", PAGES)
def test_nothing_overflows(visit, name, width, media):
    page = visit(name, width, media=media)
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert page.evaluate(STICKING_OUT) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere_and_pictures_load(visit, name, width):
    page = visit(name, width)
    assert page.evaluate("[...document.links].filter(a => !document.getElementById(a.hash.slice(1))).length") == 0
    assert page.evaluate("document.images.length > 5 && [...document.images].every(one => one.naturalWidth && one.alt)")
    links = page.locator("nav a").all()
    assert len(links) >= 4
    for link in links:
        link.click()
        expect(page.locator(":target > h2")).to_have_text(link.inner_text())
        expect(page.locator(":target > h2")).to_be_in_viewport()


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
@pytest.mark.parametrize("name", GROUPS)
def test_every_player_has_a_card_that_opens_and_fits(visit, name, width):
    page = visit(name, width)
    page.locator("#overview td a").first.click()
    expect(page.locator(".card:target img").first).to_be_in_viewport()
    opened = page.evaluate(OPEN_EACH_CARD)
    assert sorted(opened) == [[player, True, True] for player in sorted(GROUPS[name])]


@pytest.mark.parametrize("name", GROUPS)
def test_every_pair_is_in_one_table(visit, name):
    players = len(GROUPS[name])
    assert visit(name, LAPTOP).locator("#game-wordle .pairs td:has(small)").count() == players * (players - 1)


def test_a_small_groups_pairs_fit_a_phone_without_scrolling(visit):
    assert visit("friends", 375).locator("#game-wordle .pairs").evaluate("one => one.scrollWidth <= one.clientWidth")


def test_print_unfolds_every_card_and_row(visit):
    page = visit("crowd", PAPER, media="print")
    assert page.evaluate("[...document.querySelectorAll('tr, .card img')].every(one => one.checkVisibility())")


@pytest.mark.parametrize(
    ("media", "scheme", "dark"), [("screen", "light", False), ("screen", "dark", True), ("print", "dark", False)]
)
def test_the_page_follows_light_and_dark_but_prints_on_white(visit, media, scheme, dark):
    body = visit("friends", LAPTOP, media=media, color_scheme=scheme).locator("body")
    ground, ink = (
        int(body.evaluate(f"one => getComputedStyle(one).{part}.match(/\\d+/)[0]"))
        for part in ("backgroundColor", "color")
    )
    assert (ink - ground if dark else ground - ink) > 180
