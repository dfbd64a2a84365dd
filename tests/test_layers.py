"""What import-linter cannot see."""

import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "navplanner"


def lines_with(pattern, *folders, but=()):
    files = (file for folder in folders for file in (PACKAGE / folder).rglob("*.py"))
    return [
        f"{file.relative_to(PACKAGE)}: {line.strip()}"
        for file in files
        if not set(but) & set(file.parts)
        for line in file.read_text(encoding="utf-8").splitlines()
        if re.search(pattern, line) and "import " not in line
    ]


ENCODING = r">> 1\b|\^ 1\b|segments? (&|%|//) [12]\b|2 \* (\w+\.)?street\b"
INTERNALS = r"\.(network|router|prepared|rates|signs)\b"


def test_only_the_network_and_routing_know_how_segments_are_numbered():
    """osm/ lies below the network, so its shifts cannot be about segments."""
    assert lines_with(ENCODING, "streets", "server", "render", "cli", but=("network", "routing", "osm")) == []


def test_the_server_the_pages_and_the_command_keep_out_of_the_streets_internals():
    assert lines_with(INTERNALS, "server", "render", "cli") == []


@pytest.mark.parametrize("pattern", [ENCODING, INTERNALS])
def test_the_patterns_find_what_they_are_for(pattern):
    assert len(lines_with(pattern, "streets/routing")) > 10
