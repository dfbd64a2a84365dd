from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navplanner.streets.network.tags.tag_values import duration_s, size_m, speed_kmh, weight_t

WORDS = ["0", "7", "30", "99999", ".", ",", ":", ";", " ", "mph", "zone", "DE", "P", "T", "H", "'", "@", "(", "٣", "²"]


@pytest.mark.parametrize(("text", "seconds"), [("20", 1200), ("1:05", 3900), ("0:01:30", 90), ("PT1H30M", 5400)])
def test_durations(text, seconds):
    assert duration_s(text) == seconds


@pytest.mark.parametrize(("text", "metres"), [("2.5", 2.5), ("2,5 m", 2.5), ("6'6\"", 1.9812)])
def test_sizes(text, metres):
    assert size_m(text) == pytest.approx(metres)


@pytest.mark.parametrize(
    ("code", "kmh"),
    [
        ("BE-BRU:urban", 30), ("BE-VLG:rural", 70), ("BE-WAL:rural", 90), ("BE-VLG:living_street", 20),
        ("AR:urban", 40), ("AR:urban:primary", 60), ("AR:urban:tertiary", 40), ("PL:motorway", 140), ("JP:nsl", 60),
        ("GB:motorway", 112.65), ("GB-WLS:nsl_restricted", 32.19), ("GB-SCT:zone20", 32.19), ("DE:zone:30", 30),
        ("XX:urban", 50),
    ],
)  # fmt: skip
def test_speed_codes(code, kmh):
    assert speed_kmh(code) == pytest.approx(kmh, abs=0.01)


@settings(derandomize=True, max_examples=500, database=None)
@given(st.text(max_size=12) | st.lists(st.sampled_from(WORDS), max_size=6).map("".join))
def test_any_text_gives_a_usable_number_or_nothing(text):
    for parse in (speed_kmh, duration_s, size_m, weight_t):
        assert parse(text) is None or 0 < parse(text) < inf
