import sys

import pytest

import navplanner as nav
from navplanner.support import progress

STAGES = "Reading the map", "Building the network", "Ordering the network", "Adding shortcuts", "Weighing the network"
POINTS = [(43.7277, 7.4157), (43.7392, 7.4280)]


@pytest.fixture
def screen(monkeypatch, capsys):
    """Runs some work, and gives what it wrote."""

    def watch(work, *, is_terminal=True, quiet_s=0):
        monkeypatch.setattr(progress, "QUIET_S", quiet_s)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
        monkeypatch.setenv("TERM", "xterm")
        work()
        return "".join(capsys.readouterr())

    return watch


def test_a_long_preparation_shows_on_a_terminal_only(monaco_file, screen):
    def prepare():
        nav.Planner.open(monaco_file, cache=False).route(*POINTS)

    shown = screen(prepare)
    assert [stage for stage in STAGES if stage not in shown] == []
    assert screen(prepare, is_terminal=False) == screen(prepare, quiet_s=1000) == ""


@pytest.mark.parametrize("choice", [None, False, lambda done: None])
def test_work_inside_other_work_shares_its_display_or_its_silence(screen, choice):
    def work():
        with progress.shown(choice, "Outer"), progress.shown(None, "Inner") as heard:
            progress.Tally(heard, 2).add(1)

    assert ("Inner" in screen(work)) == (choice is None)
