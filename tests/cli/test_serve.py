import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from tests.server.serving import CASINO, STADIUM, lon_lats, serving
from tests.streets.sketch import Sketch


def test_ctrl_c_stops_it_quietly_in_the_middle_of_long_work(monaco_file, monaco):
    stops = monaco.network.streets.lat_lon[::40][:200]
    with serving(monaco_file, "--allow-host", "Maps.Test") as server:
        assert server.url.startswith("http://127.0.0.1:")
        busy = HTTPConnection(server.url.removeprefix("http://"))
        busy.request("GET", f"/trip/v1/car/{lon_lats(*stops)}")
        assert server.get(f"/route/v1/car/{lon_lats(STADIUM, CASINO)}", headers={"Host": "maps.test"}).ok
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert all(line.startswith("Compiling") for line in server.process.stderr)
        busy.close()


def test_a_mode_without_roads_fails_alone(tmp_path):
    park = Sketch(tmp_path, "a b", {"ab": "highway=footway"})
    with serving(park.file, "--mode", "foot") as server:
        assert "open to car" in server.ask("route", park["a"], park["b"])["message"]
        assert server.ask("route", park["a"], park["b"], profile="foot")["code"] == "Ok"


def test_a_port_in_use(command, monaco_file):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("serve", monaco_file, "--port", taken.getsockname()[1])
    assert (done.returncode, "is in use" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "missing.osm.pbf"), (["--allow-origin", "example.org"], "https://"), (["--allow-host", "a*b"], "a*b")],
)
def test_bad_input(command, tmp_path, arguments, cause):
    done = command("serve", tmp_path / "missing.osm.pbf", "--port", 0, *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_without_the_extra(monaco_file):
    program = "import sys; sys.modules['starlette'] = None; from navplanner.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "serve", monaco_file], capture_output=True, text=True)
    assert (done.returncode, 'pip install ".[serve]"' in done.stderr) == (2, True)
