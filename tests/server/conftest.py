import pytest

from tests.server.serving import serving


@pytest.fixture(scope="session")
def server(monaco_file):
    with serving(monaco_file) as server:
        yield server
