"""The fixture `tab`: a browser's tab, whose console must stay clean. Import `browser` with it."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from browser import set_screen, start_browser
from support import wait_until


class Tab:
    def __init__(self, browser):
        self.browser = browser

    def open(self, url):
        self.browser.get("about:blank")
        self.browser.get(url)
        wait_until(lambda: self.texts("h1"))

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)",
            selector)

    def sees(self, selector, words):
        wait_until(lambda: any(words in text for text in self.texts(selector)), 40)

    def click(self, selector):
        wait_until(lambda: self.texts(selector))
        self.browser.find_element(By.CSS_SELECTOR, selector).click()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def script(self, expression):
        return self.browser.execute_script(f"return {expression}")


def is_passing_problem(line):
    """Pages wait for a server that is busy or away, and whether they meet one is a race."""
    signs = "status of 503", "ERR_CONNECTION_", "ERR_EMPTY_RESPONSE", "ERR_INCOMPLETE_CHUNKED"
    return line["source"] == "network" and any(sign in line["message"] for sign in signs)


@pytest.fixture(scope="module")
def browser():
    with start_browser() as running:
        yield running


@pytest.fixture
def tab(browser):
    set_screen(browser, 1280, 900)
    yield Tab(browser)
    browser.get("about:blank")
    lines = [line for line in browser.get_log("browser") if not is_passing_problem(line)]
    assert not lines, lines
