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


@pytest.fixture(scope="module")
def browser():
    with start_browser() as running:
        yield running


@pytest.fixture
def tab(browser):
    set_screen(browser, 1280, 900)
    yield Tab(browser)
    browser.get("about:blank")
    assert browser.get_log("browser") == []
