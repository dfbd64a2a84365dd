from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navplanner.streets.network.tag_values import conditional_values, duration_s, size_m, speed_kmh

WORDS = ["0", "7", "30", "99999", ".", ",", ":", ";", " ", "mph", "zone", "DE", "P", "T", "H", "'", "@", "(", "٣", "²"]


@pytest.mark.parametrize(("text", "seconds"), [("20", 1200), ("1:05", 3900), ("0:01:30", 90), ("PT1H30M", 5400)])
def test_durations(text, seconds):
    assert duration_s(text) == seconds


@pytest.mark.parametrize(("text", "metres"), [("2.5", 2.5), ("2,5 m", 2.5), ("6'6\"", 1.9812)])
def test_sizes(text, metres):
    assert size_m(text) == pytest.approx(metres)


@settings(derandomize=True, max_examples=500, database=None)
@given(st.text(max_size=12) | st.lists(st.sampled_from(WORDS), max_size=6).map("".join))
def test_any_text_gives_a_usable_number_or_nothing(text):
    for parse in (speed_kmh, duration_s, size_m):
        assert parse(text) is None or 0 < parse(text) < inf
    assert all(isinstance(value, str) for value in conditional_values(text))
