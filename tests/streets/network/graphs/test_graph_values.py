import numpy as np
import pandas as pd
import pytest

import navplanner as nav
from navplanner.streets.network.graphs.graph_values import flag, measure, tags_of, whole_numbers


@pytest.mark.parametrize(
    ("key", "value", "text"),
    [
        ("highway", "['tertiary', 'residential']", "residential;tertiary"),
        ("highway", '["tertiary","residential"]', "residential;tertiary"),
        ("highway", np.array(["tertiary", "residential"]), "residential;tertiary"),
        ("highway", str(np.array(["tertiary", "residential"])), "residential;tertiary"),
        ("access", "['yes', 'no', nan]", "no|yes"),
        ("bicycle:forward", ("yes", "no"), "no|yes"),
        ("name", str(["King's Way", 'The "Mall", east', "a\xa0b\\"]), 'King\'s Way;The "Mall", east;a\xa0b\\'),
        ("name", "[1]", "[1]"),
        ("name", "[closed] Road", "[closed] Road"),
        ("name", "[__import__('os').getcwd(), 1]", "[__import__('os').getcwd(), 1]"),
        ("name", "2.0", "2.0"),
        ("maxspeed", 30.0, "30"),
        ("maxspeed", "30.0", "30"),
        ("maxspeed", np.int64(30), "30"),
        ("maxspeed", "none", "none"),
        ("maxspeed", "[30, 50.0]", "30;50"),
        ("maxheight", np.float32(1.5), "1.5"),
        ("tunnel", True, "yes"),
        ("toll", "False", "no"),
    ],
)
def test_a_value_is_read_as_the_tag_that_it_was(key, value, text):
    assert tags_of({key: value}) == {key: text}


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, "", "nan", "None", "<NA>", [], [np.nan]])
def test_a_gap_is_no_tag(gap):
    assert tags_of({"access": gap}) == {}
    assert flag(gap) is None
    assert np.isnan(measure({"length": gap}, "length"))


def test_booleans_and_ids():
    assert all(flag(value) is True for value in (True, np.True_, "True", "true", 1, 1.0, "1.0", [True]))
    assert all(flag(value) is False for value in (False, np.False_, "False", "FALSE", 0, 0.0, "0"))
    assert flag("[False, True]") is None
    for ids in ([12, -7], "[12, -7]", "[12.0, -7.0]", "[np.int64(12), np.int64(-7)]", "12;-7"):
        assert whole_numbers(ids) == [12, -7]
    assert whole_numbers(1234567890.0) == whole_numbers("1.23456789e+09") == [1234567890]


@pytest.mark.parametrize("length", [-1.0, np.inf, "far", [1, 2]])
def test_a_bad_length_is_named(length):
    with pytest.raises(nav.BadInput, match="An edge has length"):
        measure({"length": length}, "length")
