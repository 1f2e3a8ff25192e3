"""Finding an entry in the standings, and a pair in the crosstable."""

import pytest

from stored import Stored
from support import referee
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow

NAMES = {"curly": "Entry D’Accént", "straight": "L'Apostrophe, Łetter-Stroke"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Thirty entries, of which a later name beats an earlier one."""
    work = tmp_path_factory.mktemp("search")
    names = [*NAMES, *(f"plain{number:02}" for number in range(28))]
    folder = Stored(work / "out", names,
                    entries={name: {"display_name": shown} for name, shown in NAMES.items()})
    folder.append(*(folder.record(a, b, 1 if a > b else 2) for a in names for b in names if a != b))
    referee("report", folder, "--out", work / "site", "--no-analysis")
    return (work / "site" / "index.html").as_uri()


def search(tab, *typed):
    tab.browser.execute_script(
        "document.querySelectorAll('input[type=search]').forEach((box, index) => {"
        "box.value = arguments[index]; box.dispatchEvent(new Event('input')); })", *typed)


def refresh(tab):
    tab.browser.execute_async_script("loadSummary().then(currentPage.refresh).then(arguments[0])")


def test_a_name_is_found_however_it_is_typed(tab, site):
    tab.open(site)
    for name, spellings in (
            ("curly", ["d'accent entry", "ENTRY D’ACCÉNT", "daccent, entry", " curl "]),
            ("straight", ["letter stroke l’apostrophe", "Łetter-Stroke L'Apostrophe"])):
        for typed in spellings:
            search(tab, typed)
            assert tab.texts(".standings .name") == [NAMES[name]], typed
    refresh(tab)
    assert tab.texts(".standings .name") == [NAMES["straight"]]
    search(tab, "entry stroke")
    assert tab.texts(".standings") == [] and "No entry has that" in tab.texts(".empty")[0]


def test_the_crosstable_finds_both_sides_of_a_pair(tab, site):
    tab.open(f"{site}#/crosstable")
    search(tab, "d'accent", "")
    assert tab.texts(".found .name") == [NAMES["curly"]] and len(tab.texts("tbody td")) == 14
    search(tab, "d'accent", "plain")
    assert tab.texts(".pair-finder p") == [
        "Found 1 row. Found 28 columns. Type more of the name to see the rest."]
    search(tab, "d'accent", "plain00")
    refresh(tab)
    assert tab.texts(".found .name") == ["plain00", NAMES["curly"]]
    assert tab.texts(".pair-finder p") == [f"{NAMES['curly']} scored 0 of 2 against plain00."]
    assert tab.texts("tbody td a") == ["0 of 2"]
    search(tab, "", "nobody")
    assert tab.texts(".cross") == [] and "No column has that" in tab.texts(".pair-finder p")[0]
    search(tab, "", "")
    assert tab.texts(".found") == [] and len(tab.texts("tbody td")) == 14 * 14
