"""One process, from a map file to its first route with no cache. Prints what that took, as JSON.

python -m benchmarks.first_route MAP MODE "[[LAT, LON], [LAT, LON]]"
"""

import json
import re
import sys
from pathlib import Path
from time import perf_counter

from navplanner import Planner

if __name__ == "__main__":
    file, mode, trip = sys.argv[1:]
    started = perf_counter()
    route = Planner.open(file, mode, cache=False).route(*json.loads(trip))
    seconds = perf_counter() - started
    # getrusage would count the memory of the parent process too.
    (peak_kb,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    print(json.dumps({"cost": route.cost, "seconds": seconds, "peak_mb": int(peak_kb) / 1024}))
