import pytest

import navplanner as nav


@pytest.fixture
def traffic(tmp_path):
    """From the lines of a file."""

    def read(*lines):
        (tmp_path / "feed.csv").write_text("\n".join(lines), encoding="utf-8")
        return nav.read_traffic(tmp_path / "feed.csv")

    return read
