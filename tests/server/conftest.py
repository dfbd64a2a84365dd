from urllib.parse import urlencode

import pytest

from tests.browser import DESKTOP, chromium, tabs
from tests.server.planning import settled
from tests.server.serving import serving


@pytest.fixture(scope="session")
def server(monaco_file):
    with serving(monaco_file) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def plan(browser, server):
    """Opens the planning page on a plan."""
    with tabs(browser) as visit:
        yield lambda screen=DESKTOP, **query: settled(visit(f"{server.url}/?{urlencode(query, doseq=True)}", screen))
