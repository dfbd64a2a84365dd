import pytest

import navplanner as nav
from navplanner.streets.directions.measures import describe_distance, describe_duration


@pytest.mark.parametrize(
    ("metres", "metric", "imperial"),
    [
        (0, "0 m", "0 ft"),
        (7.6, "8 m", "20 ft"),
        (286, "290 m", "940 ft"),
        (994, "990 m", "0.6 mi"),
        (996, "1.0 km", "0.6 mi"),
        (16_093, "16.1 km", "10.0 mi"),
        (99_990, "100 km", "62.1 mi"),
        (2_500_000, "2,500 km", "1,553 mi"),
    ],
)
def test_distances(metres, metric, imperial):
    assert (describe_distance(metres), describe_distance(metres, units="imperial")) == (metric, imperial)


@pytest.mark.parametrize(
    ("seconds", "english", "chinese"),
    [(40, "40 s", "40秒"), (59.7, "1 min", "1分钟"), (3590, "1 h", "1小时"), (3900, "1 h 5 min", "1小时5分钟")],
)
def test_durations(seconds, english, chinese):
    assert (describe_duration(seconds), describe_duration(seconds, language="zh")) == (english, chinese)


@pytest.mark.parametrize("options", [{"language": "xx"}, {"units": "cubits"}])
def test_an_unknown_choice_lists_the_known_ones(options):
    with pytest.raises(nav.BadInput, match="Choose from"):
        describe_distance(5, **options)
