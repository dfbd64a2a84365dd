"""Load `navplanner serve` and osrm-routed in turn with random car routes, under wrk on loopback.

    python -m benchmarks.http_load MAP [--seconds 60]

Needs wrk, osrm-bindings, the serve extra and Linux. Exits 1 if navplanner gives an error.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import NamedTuple

import requests
from tabulate import tabulate

from benchmarks.http_server import Server, path, running
from benchmarks.maps import street_points
from benchmarks.peers.osrm import HOME, _base, prepare
from benchmarks.timing import US, median_seconds

ROUTES = 5000
MEMORY_SAMPLES = 6
WRK_SCRIPT = """
local requests, at = {}, 0
function init(arguments)
  for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  at = at % #requests + 1
  return requests[at]
end
function done(summary, latency)
  local e = summary.errors
  print(string.format("[%d, %f, %f, %d]", summary.requests, summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000, e.connect + e.read + e.write + e.status + e.timeout))
end
"""


class Load(NamedTuple):
    per_second: float
    p99_ms: float
    errors: int
    cpu_us: float
    """The server's, for each request. Other work on the machine sways this less than the rate."""
    memory_mb: list[int]


def resident_mb(pid: int) -> int:
    (kilobytes,) = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) // 1024


def cpu_seconds(pid: int) -> float:
    """In the program and in the system, of all its threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def load(server: Server, paths: Sequence[str], seconds: int, connections: int) -> Load:
    with TemporaryDirectory() as folder:
        script, listing = Path(folder, "routes.lua"), Path(folder, "paths.txt")
        script.write_text(WRK_SCRIPT)
        listing.write_text("\n".join(paths))
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", script, server.url, "--", listing]
        cpu_before_s = cpu_seconds(server.pid)
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as wrk:
            memory_mb = []
            for _ in range(MEMORY_SAMPLES):
                sleep(seconds / MEMORY_SAMPLES)
                memory_mb.append(resident_mb(server.pid))
            count, *figures = json.loads(wrk.communicate()[0].splitlines()[-1])
    return Load(*figures, 1e6 * (cpu_seconds(server.pid) - cpu_before_s) / count, memory_mb)


def compare(servers: dict[str, Server], file: Path, seconds: int, connections: int) -> int:
    """Prints the tables, and returns how many errors navplanner gave."""
    session = requests.Session()

    def succeeds(server: Server, address: str) -> bool:
        return session.get(server.url + address).ok

    def all_succeed(address: str) -> bool:
        return all(succeeds(server, address) for server in servers.values())

    # "No route" is a right answer with status 400, which wrk would count as an error.
    points = street_points(file, 2 * ROUTES)
    routes = list(filter(all_succeed, (path("route", pair) for pair in points.reshape(-1, 2, 2))))
    rows, errors = [], 0
    for work, options in (("route", ""), ("route with steps", "?steps=true")):
        for name, server in servers.items():
            result = load(server, [route + options for route in routes], seconds, connections)
            rows.append((work, name, *result[:4], " ".join(map(str, result.memory_mb))))
            errors += result.errors if name == US else 0
    headers = ("Request", "Server", "A second", "p99, ms", "Errors", "CPU each, µs", "Memory over time, MB")
    print(f"{len(routes):,} routes on {file.name}, {connections} connections, {seconds} s each\n")
    print(tabulate(rows, headers, "github", floatfmt=("", "", ",.0f", ".1f", "", ".0f")), end="\n\n")

    rows = []
    contenders = {name: partial(succeeds, server) for name, server in servers.items()}
    linked = [point for point in points[:1200] if all_succeed(path("route", [points[0], point, points[0]]))]
    for service, count in (("table", 25), ("table", 100), ("table", 1000), ("trip", 10), ("trip", 100)):
        address = path(service, linked[:count])
        if all_succeed(address):
            rows.append((f"{service} of {count}", *(1000 * s for s in median_seconds(contenders, [address]).values())))
    print(tabulate(rows, ("One request, ms", *servers), "github", floatfmt=",.1f"))
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("map", type=Path)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--connections", type=int, default=16)
    options = parser.parse_args()
    if not shutil.which("wrk"):
        raise SystemExit("Install wrk first.")
    file = options.map.resolve()
    if not _base(file, "car").parent.exists():
        prepare(file, "car")
    routed = (HOME / "bin/osrm-routed", _base(file, "car"), "--ip", "127.0.0.1", "--verbosity", "NONE")
    with (
        running(sys.executable, "-m", "navplanner", "serve", file) as ours,
        running(*routed, "--max-table-size", 1000) as theirs,
    ):
        sys.exit(compare({US: ours, "osrm-routed": theirs}, file, options.seconds, options.connections) > 0)


if __name__ == "__main__":
    main()
