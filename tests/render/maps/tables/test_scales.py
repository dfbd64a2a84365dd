"""Classes, colours and labels for a column's values."""

import numpy as np
import pandas as pd
import pytest

from navplanner.render.maps.tables.scales import scale_of
from navplanner.render.text.wording import Wording

RANDOM = np.random.default_rng(0)


def scale(values, column="value", **wording):
    return scale_of(pd.Series(values), column, Wording(**wording))


def labels(*given, **wording):
    return [key["label"] for key in scale(*given, **wording).keys]


def test_times_and_distances_have_round_classes_in_the_readers_units():
    seconds = [*np.linspace(1, 2000, 500), 1e7, np.inf, np.nan]
    assert labels(seconds, "duration_s") == [
        "< 5 min", "5–10 min", "10–15 min", "15–20 min", "20–25 min", "25–30 min", "≥ 30 min", "No route", "No value",
    ]  # fmt: skip
    assert labels(np.linspace(1, 5500, 99), "distance_m", language="de", units="imperial")[1] == "0,5–1 mi"
    assert scale([90, 600, 36000], "duration_s").texts == ["90 s", "10 min", "10 h"]
    assert scale([1500.0], "speed_m_s").texts == ["1,500"]
    assert scale(pd.to_timedelta([300], "s")).texts == ["5 min"]


@pytest.mark.parametrize(
    "values",
    [
        RANDOM.lognormal(0, 3, 2000),
        RANDOM.normal(1e6, 0.01, 2000),
        -RANDOM.pareto(0.5, 2000),
        RANDOM.uniform(0, 1e-12, 2000),
        RANDOM.normal(0, 5, 2000),
        RANDOM.integers(0, 10, 2000),
        np.append(RANDOM.uniform(0, 1, 2000), [1e300, 1e9]),
    ],
)
def test_classes_are_in_order_and_none_holds_most_rows(values):
    found = scale(values)
    assert (np.diff(found.key[np.argsort(values)]) >= 0).all()
    assert np.bincount(found.key).max() <= len(values) / 2
    assert len({key["label"] for key in found.keys}) == len({key["colour"] for key in found.keys}) == len(found.keys)


def test_the_busiest_streets_stand_out_from_the_many_with_one_route():
    found = scale([1] * 7000 + list(np.geomspace(2, 900, 3000).astype(int)), "load")
    assert found.keys[-1]["label"] == "≥ 200"


def test_a_difference_diverges_but_rounding_is_no_difference():
    assert labels([-2, 0, 2, 5, -np.inf]) == ["\u22125", "\u22122", "0", "+2", "+5", "\u2212∞"]
    assert labels([-1e-9, 0, 1e-9, 60], "duration_s") == ["0 s", "60 s"]


def test_categories():
    assert labels([True, False, None], language="de") == ["ja", "nein", "Kein Wert"]
    many = scale([*"aabbccddeeffgghhxyz", ""])
    assert [key["label"] for key in many.keys] == [*"abcdefgh", "3 others", "No value"]
    assert (many.texts[-2], many.key[-2], many.key[-1]) == ("z", 8, 9)
    assert labels(pd.cut([1, 9], [0, 5, 10], labels=["near", "far"])) == ["near", "far"]


@pytest.mark.parametrize("values", [[], [None], [np.nan], [0, 0], [[1], {}], pd.array([1, None]), [1, "a"]])
def test_odd_columns(values):
    found = scale(values)
    assert len(found.texts) == len(values) and (found.key < len(found.keys)).all()
