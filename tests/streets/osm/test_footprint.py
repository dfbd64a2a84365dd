import tracemalloc
from types import SimpleNamespace

import psutil
import pytest

import navplanner as nav
from navplanner.streets.network import build
from navplanner.streets.osm import footprint, objects
from tests.streets.osm.test_objects import written

ENDS = (43.7277, 7.4157), (43.7392, 7.4280)


@pytest.fixture
def allow(monkeypatch):
    """Sets how many bytes are free."""
    monkeypatch.setattr(footprint, "BYTES_WORTH_A_CHECK", 0)
    monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=0))
    return lambda size: monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=size))


@pytest.mark.parametrize(("checked", "next_step"), [("check_reading", "_read_ways"), ("check_preparing", "turn_rules")])
def test_a_map_that_cannot_fit_is_refused_before_the_work(monaco_file, allow, monkeypatch, checked, next_step):
    allow(1000)
    if checked == "check_preparing":
        monkeypatch.setattr(objects, "check_reading", lambda *_: None)
    monkeypatch.setattr(objects if checked == "check_reading" else build, next_step, pytest.fail)
    with pytest.raises(
        nav.BadInput, match=r"monaco.* needs at least [\d.]+ GB .* [\d.]+ GB is available.*--bbox or --around"
    ):
        nav.Planner.open(monaco_file, cache=False)


@pytest.mark.parametrize("mode", ["car", "foot"])
def test_a_map_needs_more_than_is_asked_for_and_not_far_more(monaco_file, monkeypatch, mode):
    nav.Planner.open(monaco_file, mode, cache=False).route(*ENDS)  # so that compiling is not counted
    asked, peaks = [], []

    def note(_, more_bytes=0, advice=""):
        held, peak = tracemalloc.get_traced_memory()
        asked.append(held + more_bytes), peaks.append(peak), tracemalloc.reset_peak()

    monkeypatch.setattr(footprint, "_require", note)
    tracemalloc.start()
    try:
        note(nav.Planner.open(monaco_file, mode, cache=False).route(*ENDS))
    finally:
        tracemalloc.stop()
    assert peaks[2] / 5 < asked[0] < peaks[2]
    assert peaks[2] / 2 < asked[1] < peaks[2]


@pytest.mark.skipif(not psutil.LINUX, reason="psutil knows the limit only there")
def test_a_limit_on_the_process_counts(monkeypatch, allow):
    allow(10**12)
    limit = psutil.Process().memory_info().vms + 10**9
    monkeypatch.setattr(psutil.Process, "rlimit", lambda *_: (limit, limit))
    footprint.check_preparing("city.pbf", 10**6)
    with pytest.raises(nav.BadInput, match="needs at least"):
        footprint.check_preparing("country.pbf", 10**8)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux has control groups")
@pytest.mark.parametrize(
    ("own", "limited", "unlimited"),
    [
        ("0::/", "memory.max", "other/memory.max"),
        ("0::/job/step", "job/memory.max", "job/step/memory.max"),
        ("5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/", "memory/memory.limit_in_bytes", "memory.max"),
    ],
)
def test_the_limit_of_a_container_counts(tmp_path, monkeypatch, allow, own, limited, unlimited):
    allow(10**12)
    for name, text in (("own", own), (limited, psutil.Process().memory_info().rss + 10**9), (unlimited, "max")):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(footprint, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(footprint, "ALL_GROUPS", tmp_path)
    footprint.check_preparing("city.pbf", 10**7)
    with pytest.raises(nav.BadInput, match="needs at least"):
        footprint.check_preparing("country.pbf", 2 * 10**7)


def test_only_a_map_is_said_to_be_cut(sketch, allow, monkeypatch):
    town = sketch("a   b", {"ab": ""})
    graph = town.planner().graph
    allow(0)
    with pytest.raises(nav.BadInput, match=r"The graph needs .* Use a part of the graph\.$"):
        nav.Planner.from_networkx(graph)
    allow(10**9)
    monkeypatch.setattr(build, "MAX_ROAD_POINTS", 1)
    with pytest.raises(nav.BadInput, match=r"have 2 points\. The limit is 1\. .*--bbox"):
        nav.Planner.open(town.file, cache=False)


def test_buildings_and_paths_do_not_count_as_roads(tmp_path, allow):
    def town(tags):
        ways = [f"w{way} T{tags} Nn1,n2" for way in range(2, 2000)]
        return written(tmp_path / "a.osm.pbf", ["n1 x0 y0", "n2 x0.001 y0", "w1 Thighway=residential Nn1,n2", *ways])

    allow(500_000)
    for tags in ("building=residential", "highway=footway"):
        assert nav.Planner.open(town(tags), cache=False).route((0, 0), (0, 0.001)).distance_m == pytest.approx(
            111, 1e-2
        )
    with pytest.raises(nav.BadInput, match="needs at least"):
        nav.Planner.open(town("highway=residential"), cache=False)
