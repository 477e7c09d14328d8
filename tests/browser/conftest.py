import os

import pytest

from tests.browser.lab import chromium, find_chromium, jupyterlab


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        outcome = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        outcome("no browser: put chromium on the PATH, or its path in the variable CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser):
    with jupyterlab(browser) as lab:
        yield lab
