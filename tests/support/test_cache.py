import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

import navplanner as nav
from navplanner.support import cache, fingerprint, records
from tests.conftest import DATA


class Record(NamedTuple):
    numbers: np.ndarray
    words: list[str]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NAVPLANNER_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def was_built(key="key", variant=""):
    built = []

    def build():
        built.append(True)
        return Record(np.arange(1000.0).reshape(-1, 2), [key])

    record = cache.cached(Record, key, build, variant=variant)
    assert (record.numbers.tolist(), record.words) == (np.arange(1000.0).reshape(-1, 2).tolist(), [key])
    return bool(built)


def test_built_once_for_each_key(folder):
    assert [was_built(), was_built(), was_built("other")] == [True, False, True]


@pytest.fixture(params=[0, 10**9], ids=["mapped", "copied"])
def either_size(request, monkeypatch):
    monkeypatch.setattr(records, "BYTES_WORTH_MAPPING", request.param)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"", lambda data: data[:500], lambda data: data[:99] + b"x" + data[100:],
        lambda data: b"x" + data[1:], lambda data: data.replace(b"key", b"new"),
    ],
)  # fmt: skip
def test_a_damaged_entry_is_built_again(folder, either_size, damage):
    was_built()
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [was_built(), was_built()] == [True, False]


def test_an_entry_under_another_name_is_built_again(folder):
    was_built("one"), was_built("other")
    one, other = folder.iterdir()
    other.write_bytes(one.read_bytes())
    assert sorted([was_built("one"), was_built("other")]) == [False, True]


def test_an_entry_runs_no_code(folder):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(folder / "made"),)

    was_built()
    (entry,) = folder.iterdir()
    records.store_record(Record(np.zeros(1), [Maker()]), entry)
    assert was_built()
    assert not (folder / "made").exists()


@pytest.mark.parametrize(
    "array", [np.eye(3)[::2], np.eye(3)[:2].T, np.broadcast_to(True, 5), np.frombuffer(b"abcd", "i2"), np.empty((0, 2))]
)
def test_arrays_come_back_as_numba_compiled_for_them(tmp_path, either_size, array):
    records.store_record(Record(array, []), tmp_path / "record")
    loaded = records.load_record(Record, tmp_path / "record").numbers
    np.testing.assert_array_equal(loaded, array, strict=True)
    assert loaded.flags.carray


def test_every_record_of_a_map_can_be_loaded(folder, either_size):
    def entries_after_a_route():
        assert nav.Planner.open(DATA / "monaco.osm.pbf").route("Stade Louis II", "Casino de Monte Carlo").steps
        return {entry.name: entry.stat().st_ino for entry in folder.iterdir()}

    assert entries_after_a_route() == entries_after_a_route() != {}


def test_other_code_builds_again(folder, monkeypatch):
    was_built()
    monkeypatch.setattr(cache, "fingerprint", lambda: "another version")
    assert was_built()


def test_a_source_file_removed_since_import_only_costs_time(folder, monkeypatch):
    monkeypatch.setitem(fingerprint._AT_IMPORT, str(folder / "removed.py"), 0)
    monkeypatch.setattr(cache, "fingerprint", fingerprint.fingerprint.__wrapped__)
    assert [was_built(), was_built()] == [True, True]


def test_a_folder_that_cannot_be_made_only_costs_time(folder):
    folder.write_text("a file")
    assert [was_built(), was_built()] == [True, True]


def test_a_full_disk_leaves_nothing_behind(folder):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        built = was_built()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert built
    assert not list(folder.iterdir())


def test_writers_do_not_disturb_each_other(folder):
    with ThreadPoolExecutor(8) as pool:
        assert any(list(pool.map(was_built, ["key"] * 32)))
    assert len(list(folder.iterdir())) == 1


def test_it_stays_bounded_and_removes_only_its_own_files(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 30_000)
    folder.mkdir()
    for name in (f".killed{cache.SUFFIX}", "notes.txt"):
        (folder / name).write_text("old")
        os.utime(folder / name, (0, 0))
    for key in "abcdefgh":
        was_built(key)
    assert sum(file.stat().st_size for file in folder.iterdir()) <= 30_000
    assert [file.name for file in folder.iterdir() if file.stat().st_mtime == 0] == ["notes.txt"]


def test_a_map_larger_than_the_cache_keeps_its_own_entries(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 10_000)
    was_built("small")
    assert [was_built("large", variant) for variant in "abcabc"] == [True] * 3 + [False] * 3
    assert was_built("other")
    assert was_built("small")


def test_a_small_map_does_not_push_out_a_large_one(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 10_000)
    assert [was_built("large", variant) for variant in "abc"] == [True] * 3
    assert was_built("small")
    assert [was_built("large", variant) for variant in "abc"] == [False] * 3


def test_a_mapped_record_outlives_its_file_and_never_changes_it(folder, monkeypatch):
    monkeypatch.setattr(records, "BYTES_WORTH_MAPPING", 0)
    was_built()
    record = cache.cached(Record, "key", pytest.fail)
    record.numbers[0] = 7
    assert not was_built()
    (entry,) = folder.iterdir()
    records.store_record(Record(np.zeros(1), []), entry)
    entry.unlink()
    assert record.numbers.sum() == 499_513


def test_endless_variants_of_one_map_stay_bounded(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 10_000)
    for variant in range(cache.SPARED_ENTRIES + 5):
        was_built(variant=str(variant))
    assert len(list(folder.iterdir())) == cache.SPARED_ENTRIES + 1  # one more fits in the limit


def test_a_loaded_record_outlives_any_change_to_its_file(folder):
    was_built()
    record = cache.cached(Record, "key", pytest.fail)
    (entry,) = folder.iterdir()
    for content in (bytes(entry.stat().st_size), b""):
        entry.write_bytes(content)
        assert record.numbers.sum() == 499_500


def test_a_planner_follows_the_content_of_its_file_and_its_profile(folder, tmp_path):
    from tests.streets.sketch import Sketch

    def seconds(tags, mode="car"):
        town = Sketch(tmp_path, "a  b", {"ab": tags})
        return town.route("ab", planner=nav.Planner.open(town.file, mode)).duration_s

    assert seconds("maxspeed=20") == seconds("maxspeed=20") == pytest.approx(2 * seconds("maxspeed=40"))
    assert seconds("maxspeed=20", replace(nav.CAR, top_kmh=1)) == pytest.approx(1080, abs=1)
