"""The manual's links lead somewhere, and the README leads to every page."""

import re

import pytest

from support import ROOT

README = ROOT / "README.md"
PAGES = [README, ROOT / "protocol.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(page):
    """Each as the file that it names, and its anchor or ""."""
    for link in re.findall(r"\]\(([^)]*)\)", prose(page)):
        if not re.match(r"\w+:", link):
            path, _, anchor = link.partition("#")
            yield (page.parent / path if path else page).resolve(), anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    broken = [f"{target}#{anchor}" for target, anchor in relative_links(page)
              if not target.exists() or (anchor and anchor not in anchors(target))]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {target for target, _ in relative_links(README)}
    assert [page for page in PAGES if page != README and page.resolve() not in linked] == []
