import os
import subprocess
import sys
from pathlib import Path

import osmium
import pytest

POINTS = "--from", "43.7276,7.4156", "--to", "43.7392,7.4280"
INTERRUPT_A_CALLBACK = """
import ctypes, signal
from navplanner.cli.terminal import exit_codes

signal.signal(signal.SIGINT, signal.default_int_handler)
with exit_codes():
    ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
"""


def solve_a_maze(tmp_path, rows, stdout):
    maze = tmp_path / "maze.txt"
    maze.write_text("S#\n" + ".#\n" * rows + "G#\n")
    line, buffered = [sys.executable, "-m", "navplanner", "maze", maze], os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, text=True, env=buffered)


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe otherwise")
@pytest.mark.parametrize("rows", [1, 5000])
def test_a_closed_pipe_is_quiet_and_does_not_mean_no_path(tmp_path, rows):
    reader, writer = os.pipe()
    os.close(reader)
    done = solve_a_maze(tmp_path, rows, writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("rows", [1, 5000])
def test_output_to_a_full_disk_gets_one_message(tmp_path, rows):
    with Path("/dev/full").open("w") as full:
        done = solve_a_maze(tmp_path, rows, full)
    assert (done.returncode, done.stderr) == (2, "Cannot finish: [Errno 28] No space left on device.\n")


def test_ctrl_c_inside_a_callback_from_c_still_stops():
    done = subprocess.run([sys.executable, "-c", INTERRUPT_A_CALLBACK], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")


def test_a_full_temporary_folder_is_not_blamed_on_the_map(command, monaco_file, tmp_path):
    resource = pytest.importorskip("resource")
    with osmium.SimpleWriter(xml := tmp_path / "monaco.osm") as writer:
        osmium.apply(monaco_file, writer)

    def allow_only_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    # Under the limit, Python would leave its own bytecode files cut short.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = command("route", xml, *POINTS, "--no-cache", preexec_fn=allow_only_small_files, env=environment)
    assert done.returncode == 2
    assert "set TMPDIR" in done.stderr


@pytest.mark.parametrize(("command", "option"), [("route", "--to"), ("route", "--speeds"), ("reach", "--minutes")])
def test_an_option_given_twice_is_refused_and_not_dropped(run, command, option):
    done = run(command, "town.osm", "--from", "0,0", option, "2", option, "4")
    assert done.code == 2 and f"Give {option} once" in done.err


def test_a_matrix_keeps_its_labels_in_a_pipe_that_is_not_unicode(command, monaco_file, tmp_path):
    (tmp_path / "stops.csv").write_text("name,lat,lon\n赌场,43.7392,7.4280\n", "utf-8")
    done = command("matrix", monaco_file, tmp_path / "stops.csv", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "赌场" in done.stdout
