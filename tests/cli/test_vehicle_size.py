import pytest

from tests.streets.sketch import weak_bridge_town


@pytest.fixture
def route(run, tmp_path):
    town = weak_bridge_town(tmp_path)
    origin, destination = ("{},{}".format(*town[mark]) for mark in "ad")
    return lambda *options: run("route", town.file, "--from", origin, "--to", destination, *options)


@pytest.mark.parametrize(
    ("options", "goes_round"),
    [
        ("", False),
        ("--weight 8", True),
        ("--mode truck", True),
        ("--mode truck --weight 7.5", True),
        ("--mode truck --weight 7500kg --height 11ft5", False),
        ("--mode truck --weight 17000lbs --height 3,5", True),
    ],
)
def test_the_vehicles_size_decides_whether_it_takes_the_bridge(route, options, goes_round):
    result = route(*options.split())
    assert not result.code
    assert ("Long Way" in result.out) == goes_round


@pytest.mark.parametrize("options", ["--weight 7500", "--weight heavy", "--height 0", "--length -3", "--width 255"])
def test_a_size_that_cannot_be_meant_is_refused(route, options):
    result = route("--mode", "truck", *options.split())
    assert result.code and f'"{options.split()[1]}" is not a' in result.err
