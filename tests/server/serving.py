"""`navplanner serve` in a process of its own, on a free loopback port."""

import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import requests

STADIUM, CASINO, HILL, HARBOUR = (43.7271, 7.4162), (43.7394, 7.4282), (43.74, 7.42), (43.7345, 7.4215)


def lon_lats(*points):
    return ";".join(f"{lon:.7f},{lat:.7f}" for lat, lon in points)


class Server(NamedTuple):
    url: str
    process: subprocess.Popen

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=120, **options)

    def ask(self, service, *points, profile="driving", **options):
        reply = self.get(f"/{service}/v1/{profile}/{lon_lats(*points)}", params=options)
        assert reply.status_code == (200 if reply.json()["code"] == "Ok" else 400)
        return reply.json()


@contextmanager
def serving(map_file, *options):
    line = [sys.executable, "-m", "navplanner", "serve", map_file, "--port", "0", *options]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(url[0] for line in process.stderr if (url := re.search(r"http://[^/]+", line)))
            yield Server(url, process)
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
