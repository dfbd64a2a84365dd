import random
from collections import Counter

import polyline
import pytest

from navplanner.server.osrm.query import SERVICES, read_query
from navplanner.server.osrm.services import answer_query
from navplanner.server.replies import Refusal, to_json
from tests.server.serving import CASINO, HILL, STADIUM, lon_lats

TWO = lon_lats(STADIUM, CASINO)
ROUTE, TABLE = f"/route/v1/driving/{TWO}", f"/table/v1/driving/{TWO}"


def read(url):
    path, _, query_string = url.partition("?")
    return read_query(path, query_string)


@pytest.mark.parametrize(
    "coordinates",
    [
        TWO,
        f"{TWO}.json",
        f"polyline({polyline.encode([STADIUM, CASINO])})",
        f"polyline6({polyline.encode([STADIUM, CASINO], 6)}).json",
    ],
)
def test_the_forms_of_coordinates(coordinates):
    assert read_query(f"/route/v1/cycling/{coordinates}", "")[:3] == ("route", "bike", [STADIUM, CASINO])


@pytest.mark.parametrize("after", ["", ".json", "?overview=full", ".json?overview=full"])
def test_a_polyline_may_hold_question_marks(after):
    points = [(0.0, 0.0), STADIUM, (STADIUM[0], 7.42), (43.73, 7.42)]
    query = read(f"/route/v1/car/polyline({polyline.encode(points)}){after}")
    assert query.points == points
    assert query.options["overview"] == ("full" if "?" in after else "simplified")


def test_the_last_value_of_an_option_counts():
    assert read(f"{ROUTE}?overview=false&hints=;&overview=full").options["overview"] == "full"


@pytest.mark.parametrize(
    ("url", "code", "cause"),
    [
        ("/route/v1/driving/", "InvalidUrl", "{profile}"),
        (f"/tile/v1/driving/{TWO}", "InvalidService", "tile"),
        (f"/route/v2/driving/{TWO}", "InvalidVersion", "v1"),
        (f"/route/v1/tram/{TWO}", "InvalidValue", "tram"),
        (f"{ROUTE}.flatbuffers", "NotImplemented", "json"),
        (f"{ROUTE};nan,1", "InvalidQuery", "{lon},{lat}"),
        (f"{ROUTE};٧,٤٣", "InvalidQuery", "{lon},{lat}"),
        ("/route/v1/driving/polyline(am{iGwng)", "InvalidQuery", "polyline"),
        (f"{ROUTE};43,95", "InvalidValue", "Coordinate 2"),
        ("/route/v1/driving/7,43", "InvalidOptions", "two or more"),
        (f"/nearest/v1/driving/{TWO}", "InvalidOptions", "one coordinate"),
        (f"{ROUTE}?step=true", "InvalidQuery", "steps"),
        (f"{ROUTE}?steps=maybe", "InvalidQuery", "maybe"),
        (f"{TABLE}?steps=true", "InvalidQuery", "steps"),
        (f"{ROUTE}?radiuses=5", "InvalidOptions", "radiuses"),
        (f"{ROUTE}?radiuses=-1;5", "InvalidOptions", "negative"),
        (f"{ROUTE}?exclude=hills", "InvalidValue", "toll"),
        (f"{ROUTE}?bearings=400,20;", "InvalidOptions", "360"),
        (f"{ROUTE}?bearings=90,20", "InvalidOptions", "bearings"),
        (f"{ROUTE}?approaches=curb", "InvalidOptions", "approaches"),
        (f"{ROUTE};7,43?waypoints=0;1", "InvalidValue", "waypoints"),
        (f"{ROUTE};7,43;7,44?waypoints=0;2;1;3", "InvalidValue", "waypoints"),
        (f"{ROUTE}?alternatives=4", "TooBig", "3"),
        ("/nearest/v1/driving/7,43?number=0", "InvalidOptions", "number"),
        ("/nearest/v1/driving/7,43?number=101", "TooBig", "100"),
        (ROUTE + ";7,43" * 499, "TooBig", "500"),
        (TABLE + ";7,43" * 2499, "TooBig", "2,500"),
        (f"/trip/v1/driving/{TWO}" + ";7,43" * 199, "TooBig", "200"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_refusal_has_a_code_and_names_its_cause(url, code, cause):
    with pytest.raises(Refusal) as refusal:
        read(url)
    assert refusal.value.code == code
    assert cause in str(refusal.value)


def test_fuzzed_urls_are_answered_or_refused(monaco):
    rng, outcomes = random.Random(0), Counter()
    points = [lon_lats(point) for point in (STADIUM, CASINO, HILL)] * 4 + ["0,0", "-180,90", "7.5,43.7", "1e99,0"]
    values = ["true", "false", "all", "any", "first", "last", "full", "by_legs", "geojson", "polyline6", "snapped"]
    values += [
        "distance",
        "speed,weight,duration",
        "distance,duration",
        "5;unlimited",
        "0,180;",
        "90,20;270,20",
        "curb;opposite",
        "0;2",
        "999999999",
    ]
    values += ["0", "1", "2", "0;1", "0;0", ";", ";;", "1e99", "1e-99", "-1"]
    scraps = [*";,/?&=%.()-+e\\\n\0é٣²", "%00", "%ff", "9" * 400, "polyline(", "polyline6(~~~~~~~~@?)", "nan", ""]
    for _ in range(12_000):
        service = rng.choice(list(SERVICES))
        chosen = rng.choices(points, k=1 if service == "nearest" else rng.randint(2, 3))
        options = [
            f"{rng.choice(list(SERVICES[service].options))}={rng.choice(values)}" for _ in range(rng.randrange(3))
        ]
        url = f"/{service}/v1/car/{';'.join(chosen)}?{'&'.join(options)}"
        for _ in range(rng.choice([0, 0, 1, 3])):
            at = rng.randrange(len(url))
            url = url[:at] + rng.choice(scraps) + url[at + rng.randrange(3) :]
        try:
            query = read(url)
            assert to_json(answer_query(monaco, query))
            outcomes["Ok"] += 1
        except Refusal as refusal:
            assert to_json(str(refusal))
            outcomes[refusal.code] += 1
    assert min(outcomes[code] for code in ("Ok", "InvalidUrl", "InvalidQuery", "InvalidOptions", "NoSegment")) > 20
