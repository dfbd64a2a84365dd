import subprocess
import sys

import pytest

import navplanner as nav
from tests.conftest import DATA

ADVICE = 'pip install ".[fleet]"'


def test_without_the_extra_a_fleet_is_refused_and_a_trip_is_planned(monaco, points_near_streets, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyvrp", None)
    with pytest.raises(nav.BadInput) as refusal:
        monaco.fleet(DATA / "orders.csv")
    assert ADVICE in str(refusal.value)
    assert sorted(monaco.trip(points_near_streets(monaco, 12, seed=3)).order) == list(range(12))


def test_the_command_names_the_extra(monaco_file):
    program = "import sys; sys.modules['pyvrp'] = None; from navplanner.cli import main; main()"
    arguments = [sys.executable, "-c", program, "fleet", monaco_file, DATA / "orders.csv"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert (done.returncode, ADVICE in done.stderr, "Traceback" in done.stderr) == (2, True, False)
