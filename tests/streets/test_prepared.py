import navplanner as nav
from navplanner.streets import prepared


def test_a_long_preparation_is_announced_and_a_cached_one_is_not(monaco_file, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NAVPLANNER_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(prepared, "BYTES_WORTH_A_NOTICE", 1000)
    for _ in range(2):
        nav.Planner.open(monaco_file)
    assert caplog.messages.count("Preparing the map for car travel.") == 1
