"""A Swiss's stages, the bracket and the projector, live and from disk."""

import pytest
from selenium.webdriver import Keys

from browser import set_screen
from site_support import Served
from support import referee, standings
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow


def field(size):
    return [f"entry_{number}=@depth{number % 4 + 1}" for number in range(size)]


def published(folder, size, form, *options):
    """The address of the report, and the names from the winner down."""
    referee("run", "link4", *field(size), "--format", form, "--reuse", "--out", folder / "t")
    referee("report", folder / "t", "--out", folder / "site", "--no-analysis", *options)
    names = [row["name"] for row in standings(folder / "t")["standings"]]
    return (folder / "site" / "index.html").as_uri(), names


def next_label(tab):
    return "".join(tab.texts("button[name=next]"))


def assert_fits_the_screen(tab):
    assert tab.script("""[...document.querySelectorAll(".projector :is(.tie, button, tr, h1)")]
        .map((each) => each.getBoundingClientRect())
        .filter((box) => box.bottom > innerHeight || box.right > innerWidth).length""") == 0


def test_the_bracket_has_the_champion_the_byes_and_links_to_games(tab, tmp_path):
    site, names = published(tmp_path, 5, "knockout")
    tab.open(f"{site}#/stages")
    assert tab.texts(".bracket h2") == ["Quarter-finals", "Semi-finals", "Final"]
    assert names[0] in tab.texts(".champions")[0]
    assert tab.texts(".entrant.muted") == ["bye"] * 3
    assert tab.texts(".bracket section:last-child .entrant.loser bdi") == [names[1]]
    set_screen(tab.browser, 390, 800)
    assert tab.script("document.documentElement.scrollWidth") <= 390
    tab.click(".bracket section:last-child a.tie")
    tab.sees("h1", names[1])


def test_a_clicker_goes_from_no_result_to_the_champion(tab, tmp_path):
    site, names = published(tmp_path, 5, "knockout")
    set_screen(tab.browser, 1280, 720)
    tab.open(f"{site}#/projector")
    tab.press(Keys.PAGE_DOWN)
    assert tab.texts(".entrant b") == []
    assert tab.texts(".bracket section:last-child .entrant") == ["to be decided"] * 2

    tab.press(Keys.PAGE_DOWN)
    tab.sees("button[name=next]", "Play")
    tab.press(Keys.DOWN, Keys.DOWN)
    tab.sees(".commentary", "Move 2")
    assert tab.texts(".contender b") == ["0", "0"]
    tab.press("r")
    assert len(tab.texts(".entrant b")) == 2
    tab.browser.refresh()
    tab.sees(".entrant.winner", "entry_")
    tab.press(Keys.PAGE_UP, Keys.PAGE_UP)
    assert tab.texts(".entrant b") == []

    seen = set()
    for _ in range(300):
        if tab.texts(".champion"):
            break
        assert_fits_the_screen(tab)
        seen.add(next_label(tab))
        tab.press(Keys.PAGE_DOWN)
    assert {"Skip to the result", "Next game", "To the bracket", "The champion"} <= seen
    assert tab.texts(".champion h1") == [names[0]]


@pytest.mark.parametrize("form, skip", [("knockout", "Last 16"), ("swiss", "After stage 5")])
def test_a_large_field_fits_the_screen_and_its_early_stages_can_be_skipped(
        tab, tmp_path, form, skip):
    site, _ = published(tmp_path, 37, form, "--anonymous")
    set_screen(tab.browser, 1280, 720)
    tab.open(f"{site}#/projector")
    for key in (" ", "l"):
        tab.press(key)
        assert_fits_the_screen(tab)
    assert tab.texts(".projector h1") == [skip]
    assert "entry_" not in tab.texts("main")[0]


def test_the_live_site_follows_a_swiss(tab, tmp_path):
    (tmp_path / "broken.c").write_text("int main( {")
    with Served(tmp_path / "t", *field(5), tmp_path / "broken.c", "--format", "swiss") as server:
        tab.open(f"{server.url}#/stages")
        server.wait_for_games(12)
        tab.sees(".champions", standings(tmp_path / "t")["standings"][0]["name"])
        assert tab.texts(".tabs button") == ["Stage 1", "Stage 2", "Stage 3"]
        assert "broken" in tab.texts(".left-out")[0]
        tab.click(".tabs button")
        assert tab.texts(".swiss h2") == ["Pairs of stage 1", "After stage 1"]
        assert len(tab.texts(".swiss a.tie")) == 2 and tab.texts(".entrant.muted") == ["bye"]
        tab.browser.get("about:blank")
