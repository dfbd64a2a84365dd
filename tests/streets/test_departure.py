"""The sketches lie in Lisbon, whose clocks show UTC in winter. 11 January 2027 is a Monday."""

import pickle
import re
from datetime import UTC, datetime, timedelta
from itertools import product

import numpy as np
import pytest

import navplanner as nav
from navplanner.streets.network.congestion import HOURS, Congestion, Weekly
from tests.streets.test_random_towns import attempt, random_town

LISBON = (38.72, -9.14)
BLOCK = "a b c d\n\n  e f"
STADE, CASINO = (43.7276, 7.4156), (43.7392, 7.4280)


def monday(clock, days=0):
    return datetime.fromisoformat(f"2027-01-11 {clock}") + timedelta(days)


@pytest.fixture
def block(sketch):
    """From a to d, the short way is along bc."""

    def draw(tags=None, **more):
        return sketch(BLOCK, {"ab": "", "bc": tags or "", "cd": "", "befc": ""}, at=LISBON, **more)

    return draw


def is_direct(town, depart, marks="ad", **options):
    return town.route(marks, depart=depart, **options).distance_m < 700


@pytest.mark.parametrize(
    ("when", "closed", "open_"),
    [
        ("(Mo-Fr 07:00-19:00)", monday("08:00"), monday("08:00", 5)),
        ("22:00-06:00", monday("05:00"), monday("06:00")),
        ("(15:00-05:00; Su: 12:00-05:00)", monday("13:00", 6), monday("13:00")),
        ("(15:00-05:00; Su: 12:00-05:00)", monday("03:00", 6), monday("11:00", 6)),
        ("(07:30-09:00; 13:00-16:00; Su PH Off)", monday("08:00"), monday("08:00", 6)),
        ("(Mo-Sa 08:00-18:00; Sa 08:00-12:00)", monday("15:00"), monday("15:00", 5)),
        ("(17:00-05:00),(PH 12:00-05:00)", "2027-06-10 13:00", "2027-06-11 13:00"),
        ("(Mo-Fr 08:30-16:30;PH off)", "2027-06-11 13:00", "2027-06-10 13:00"),
        ("(Mo-Fr 07:00-09:00; SH off)", monday("08:00"), monday("10:00")),
        ("(Monday - Friday 7-19)", monday("08:00"), monday("19:30")),
        ("(Mo-Fr 0700-1900)", monday("08:00"), monday("06:30")),
        ("(Mo-Fr 09:00-15:00, Sa-Su 24 h)", monday("03:00", 5), monday("03:00")),
        ("(sunset-sunrise)", monday("18:15"), "2027-06-14 20:00"),
        ("Nov-May", monday("12:00"), "2027-07-01 12:00"),
        ("(2019 Jul 23-27)", "2019-07-27 23:00", monday("12:00")),
        ("(2030 Mar 1+)", "2031-01-01 12:00", "2030-02-28 12:00"),
        ("(2028-07-23T08:00-2028-07-27T18:00)", "2028-07-25 03:00", "2028-07-27 18:00"),
        ("(Mo AND weight>1)", monday("12:00"), monday("12:00", 1)),
        ("(Mo-Fr except bus)", monday("12:00"), monday("12:00", 5)),
        ("(07:00-19:00 except Su)", monday("12:00"), monday("12:00", 6)),
        ("(Mo-Fr 07:00-09:00; 16:00-18:00)", monday("08:00"), monday("17:00", 5)),
        ("(Mo-Fr 07:00-09:00 AND 16:00-18:00)", monday("17:00"), monday("17:00", 5)),
        ("(Mo-Fr 07:00-09:00 & Sa 10:00-12:00)", monday("11:00", 5), monday("11:00")),
        ("(Sa AND Su)", monday("11:00", 6), monday("11:00")),
        ("(Mo-Fr AND 22:00-23:00)", monday("22:30"), monday("22:30", 5)),
        ("(Mo-Fr 07:00-09:00 16:00-18:00)", monday("17:00"), monday("12:00")),
        ("(Mo-Fr 08:00-09:00; PH,SH off)", "2027-06-11 08:30", "2027-06-10 08:30"),
        ("(Mo-Fr, 07:00-09:00)", monday("08:00"), monday("12:00")),
        ("(Mo, Tu, We 07:00-09:00)", monday("08:00"), monday("12:00")),
        ("(07:00-09:00 Mo-Fr)", monday("08:00"), monday("08:00", 5)),
        ("(Mo-Fr07:00-09:00)", monday("08:00"), monday("12:00")),
        ("(Mo-Fr 7-9,16-18)", monday("17:00"), monday("12:00")),
        ("(Mo-Fr 7:30am-12pm, 4 PM - 6 PM)", monday("17:00"), monday("12:00")),
        ("(4-6pm)", monday("17:00"), monday("05:00")),
        ("(11-2pm)", monday("11:30"), monday("23:30")),
        ("22h30-06h00", monday("05:00"), monday("22:00")),
        ("07:00\N{FULLWIDTH TILDE}09:00", monday("08:00"), monday("12:00")),
        ("(Fr 22:00-Mo 06:00)", monday("12:00", 5), monday("06:00")),
        ("(Sa 14:00-Su 20:00)", monday("03:00", 6), monday("13:00", 5)),
        ("(Su off)", monday("12:00"), monday("12:00", 6)),
        ("(Mo 07:00-09:00 OR wet)", monday("08:00"), monday("08:00", 2)),
        ("(Mo 07:00-09:00; weight>7.5)", monday("08:00"), monday("12:00")),
    ],
)
def test_a_street_is_closed_only_in_its_hours(block, when, closed, open_):
    town = block({"motor_vehicle:conditional": f"no @ {when}"})
    planner = town.planner()
    assert not is_direct(town, closed, planner=planner) and is_direct(town, open_, planner=planner)
    assert town.route("ad", planner=planner, depart=open_).notes == ()
    for depart in (closed, open_):
        cell = planner.matrix([town["a"]], [town["d"]], depart=depart).duration_s.item()
        assert cell == pytest.approx(town.route("ad", planner=planner, depart=depart).duration_s)


def test_what_no_clock_decides_is_avoided_as_ever(block):
    assert not is_direct(block({"access:conditional": 'no @ "market days"'}), monday("12:00"))
    assert is_direct(block({"access:conditional": "no @ (Mo AND weight>7.5)"}), monday("12:00"))


def test_weather_is_no_day_of_the_week(block):
    assert is_direct(block({"access:conditional": "no @ (Nov-Mar AND wet)"}), monday("12:00", 2))


def test_a_limit_that_no_clock_decides_is_left_out_as_ever(block):
    town = block({"maxspeed": "50", "maxspeed:conditional": "10 @ (when children are present)"})
    assert town.route("bc", depart=monday("12:00")).duration_s == town.route("bc").duration_s


def test_it_is_judged_on_getting_there(block):
    town = block({"access:conditional": "no @ (08:00-09:00)"})  # 30 s from a
    assert [is_direct(town, monday(clock)) for clock in ("07:59:20", "07:59:40", "08:59:20", "08:59:40")] == [
        1,
        0,
        0,
        1,
    ]
    route = town.route("abd", depart=monday("07:59:40"))
    assert route.distance_m > 700 and route.legs[1].depart == route.legs[0].arrive
    assert (route.arrive - route.depart).total_seconds() == pytest.approx(route.duration_s, abs=1e-5)


def test_a_moment_in_another_zone_and_a_change_of_the_clocks(block):
    town = block({"access:conditional": "no @ (08:00-09:00)"})
    assert not is_direct(town, datetime(2027, 7, 5, 7, 30, tzinfo=UTC)) and is_direct(town, "2027-07-05 07:30")
    assert not is_direct(town, "2027-03-28 08:10") and is_direct(town, "2027-03-28 09:10")
    assert f"{town.route('ad', depart='2027-03-28 00:59:30').arrive:%H:%M %Z}" == "02:01 WEST"
    with pytest.raises(nav.BadInput, match="clocks go forward"):
        town.route("ad", depart="2027-03-28 01:30")


@pytest.mark.parametrize("depart", ["soon", "2027-01-11", "25:00", 1.5, datetime(2027, 1, 1).date(), datetime(1, 1, 1)])
def test_a_bad_departure_is_named(monaco, depart):
    with pytest.raises(nav.BadInput, match="Write it like"):
        monaco.route(STADE, CASINO, depart=depart)


def test_a_reversible_road(block):
    town = block({"oneway": "reversible", "oneway:conditional": "yes @ (06:00-10:00); -1 @ (15:00-19:00)"})
    directions = [[is_direct(town, monday(at), marks) for marks in ("ad", "da")] for at in ("07:00", "12:00", "16:00")]
    assert directions == [[True, False], [False, False], [False, True]]


def test_own_changes_carry_over_to_streets_that_only_a_clock_opens(block):
    town = block({"oneway": "reversible", "oneway:conditional": "yes @ (06:00-10:00)"})
    planner = town.planner()
    priced = planner.with_costs(2 * planner.streets()["length"])
    for clock in ("07:00", "12:00"):
        route = pickle.loads(pickle.dumps(town.route("ad", planner=priced, depart=monday(clock))))
        assert route.cost == pytest.approx(2 * route.distance_m) and route.steps[-1].kind == "arrive"
    assert not is_direct(town, monday("07:00"), planner=planner.avoiding(ways=[town.way_id["bc"]]))


def test_a_speed_limit_at_times(block):
    town = block({"highway": "primary", "maxspeed": "50", "maxspeed:conditional": "30 @ (Mo-Fr 07:00-17:00)"})
    slow, usual = (town.route("bc", depart=monday(clock)).duration_s for clock in ("08:00", "18:00"))
    assert slow / usual == pytest.approx(5 / 3) and usual == town.route("bc").duration_s
    assert usual < town.route("bc", depart=monday("16:59:50")).duration_s < slow


def test_an_own_speed_holds_in_the_hours_of_a_limit_but_not_of_a_closure(block):
    town = block({"maxspeed:conditional": "10 @ (07:00-17:00)", "access:conditional": "no @ (20:00-22:00)"})
    planner = town.planner().with_speeds({town.way_id["bc"]: 20})
    assert town.route("bc", planner=planner, depart=monday("08:00")).duration_s == pytest.approx(36, rel=0.01)
    assert planner.matrix([town["b"]], [town["c"]], depart=monday("08:00")).duration_s == pytest.approx(36, rel=0.01)
    assert not is_direct(town, monday("21:00"), planner=planner)
    assert planner.matrix([town["a"]], [town["d"]], depart=monday("21:00")).distance_m > 700


@pytest.mark.parametrize("mode", ["car", "bike", "foot"])
def test_a_stop_at_a_shut_gate_is_no_way_through_it(sketch, mode):
    nodes = {"g": {"barrier": "gate", "opening_hours": "08:00-20:00"}}
    town = sketch("a bgc d\n\n  e f", "ab bgc cd befc", nodes=nodes, at=LISBON)
    assert [is_direct(town, monday(clock), "agd", mode=mode) for clock in ("07:00", "12:00")] == [False, True]


def test_a_car_turns_round_at_a_gate_only_while_it_is_shut(sketch):
    """From a, one may not turn left to c. The way round the loop is long."""
    nodes = {"g": {"barrier": "gate", "opening_hours": "08:00-20:00"}}
    ways = {"ab": "oneway=yes", "bc": "", "bgd": "", "defd": ""}
    town = sketch(" c   e\nabgd\n     f", ways, nodes, [("no_left_turn", "ab", "b", "bc")], at=LISBON)
    shut, open_ = (town.route("ac", depart=monday(clock)) for clock in ("07:00", "12:00"))
    assert shut.distance_m == pytest.approx(400, rel=0.01) and not shut.notes and open_.distance_m > 1000
    closed = town.planner().avoiding(ways=[town.way_id["defd"]])
    assert town.route("ac", planner=closed, depart=monday("12:00")).distance_m == pytest.approx(600, rel=0.01)


def test_a_gate_with_hours(sketch):
    nodes = {"g": {"barrier": "gate", "opening_hours": "08:00-dusk"}}
    town = sketch("a bgc d\n\n  e f", "ab bgc cd befc", nodes=nodes, at=LISBON)
    assert [is_direct(town, monday(clock), mode="foot") for clock in ("07:00", "12:00", "21:00")] == [0, 1, 0]


@pytest.mark.parametrize(
    ("tags", "members", "binds_at_eight"),
    [
        ({"restriction:conditional": "no_straight_on @ (07:00-09:00)"}, ("ab", "b", "bc"), True),
        ({"restriction:conditional": "only_right_turn @ (07:00-09:00)"}, ("ab", "b", "befc"), True),
        ({"restriction:conditional": "no_straight_on @ (07:00-09:00)"}, ("ab", "bc", "cd"), True),
        (
            {"restriction": "no_straight_on", "restriction:conditional": "none @ (07:00-09:00)"},
            ("ab", "b", "bc"),
            False,
        ),
    ],
)
def test_a_turn_restriction_at_times(block, tags, members, binds_at_eight):
    town = block(restrictions=[(tags, *members)])
    assert is_direct(town, monday("08:00")) != binds_at_eight and is_direct(town, monday("12:00")) == binds_at_eight
    assert town.route("bd", depart=monday("08:00")).distance_m == pytest.approx(400, rel=0.01)


def test_local_traffic_may_still_come(sketch):
    tags = {"name": "Mill Lane", "motor_vehicle:conditional": "destination @ (22:00-06:00)"}
    town = sketch("a b1c d\n\n  e f", {"ab": "", "bc": tags, "cd": "", "befc": ""}, at=LISBON)
    assert not is_direct(town, monday("23:00")) and is_direct(town, monday("12:00"))
    (note,) = town.route("a1", depart=monday("23:00")).notes
    assert note.startswith("Mill Lane is then only for local traffic")


def test_local_traffic_takes_the_shortest_way_in_and_out(sketch):
    tags = {"motor_vehicle:conditional": "destination @ (22:00-06:00)"}
    town = sketch("a b   1c d\n\n  e    f", {"ab": "", "bc": tags, "cd": "", "befc": ""}, at=LISBON)
    planner, night = town.planner(), monday("23:00")
    for marks in ("a1", "1a"):
        assert town.route(marks, depart=night).distance_m == town.route(marks, depart=monday("12:00")).distance_m
    cells = planner.matrix([town["a"]], [town["1"], town["d"]], depart=night).distance_m[0]
    assert cells == pytest.approx([town.route(marks, depart=night).distance_m for marks in ("a1", "ad")])
    assert cells[1] > town.route("ad", depart=monday("12:00")).distance_m


def test_a_closed_end_moves_with_a_note_or_has_no_route(sketch):
    town = sketch(
        "a   b c", {"ab": "", "bc": {"name": "Park Drive", "access:conditional": "no @ (20:00-08:00)"}}, at=LISBON
    )
    for marks, clock in (("ac", "22:00"), ("ac", "19:59:30"), ("ca", "22:00")):
        route = town.route(marks, depart=monday(clock), max_snap_m=500)
        assert route.distance_m == pytest.approx(400, rel=0.01) and "Park Drive is closed then" in route.notes[0]
    with pytest.raises(nav.NoPath, match=r"at that time\. Park Drive is closed then: access:conditional"):
        town.route("ac", depart=monday("22:00"))
    assert town.route("ac", depart=monday("07:59:30")).distance_m == pytest.approx(600, rel=0.01)


def test_trips_reach_alternatives_and_graphs(block):
    town = block({"access:conditional": "no @ (08:00-09:00)"})
    planner, stops = town.planner(), [town[mark] for mark in "adf"]
    early, late = (planner.trip(stops, depart=monday(clock)) for clock in ("07:00", "08:10"))
    assert early.distance_m < late.distance_m and late.to_frame().arrive.is_monotonic_increasing
    assert late.arrive == late.route.legs[-1].arrive
    bands = [planner.reach(town["a"], 1.5, depart=monday(clock)).polygons[0] for clock in ("07:00", "08:10")]
    assert bands[0].bounds[2] > bands[1].bounds[2]
    assert len(planner.alternatives(town["a"], town["d"], depart=monday("08:10"))) == 1
    of_graph = nav.Planner.from_networkx(planner.graph)
    assert [is_direct(town, monday(clock), planner=of_graph) for clock in ("07:00", "08:10")] == [True, False]


def test_a_map_without_times_gives_the_same_route_and_its_arrival(monaco):
    route = monaco.route(STADE, CASINO, via=[(43.7323, 7.4187)], depart="2027-01-11 08:00")
    assert route.edges == monaco.route(STADE, CASINO, via=[(43.7323, 7.4187)]).edges
    assert str(route.depart) == "2027-01-11 08:00:00+01:00" and route.legs[1].depart == route.legs[0].arrive
    frame = monaco.routes([STADE], [CASINO], depart=route.depart).to_frame()
    assert (frame.arrive[0] - route.depart).seconds == round(frame.duration_s[0])


@pytest.mark.parametrize("seed", range(30))
def test_a_town_at_a_moment_is_that_town_with_its_tags_settled(sketch, seed):
    """Private streets and restrictions are left out, since what they mean depends on which streets exist."""
    town, rng = random_town(sketch, seed)
    text, versions = town.file.read_text().replace('v="private"', 'v="yes"'), ([], [])
    for line in (line for line in text.splitlines() if not line.startswith("<relation")):
        key, value = rng.choice([("bicycle", "no"), ("oneway:bicycle", "yes"), ("bicycle:forward", "no")])
        holds, is_tagged = rng.random() < 0.5, rng.random() < 0.4 and 'way id="1"' not in line
        timed = f'<tag k="{key}:conditional" v="{value} @ ({"08:00-20:00" if holds else "20:00-08:00"})"/>'
        versions[0].append(line.replace("</way>", timed * is_tagged + "</way>"))
        versions[1].append(line.replace("</way>", f'<tag k="{key}" v="{value}"/>' * (is_tagged and holds) + "</way>"))
    planners = []
    for version in versions:
        town.file = town.file.with_name(f"{len(planners)}.osm")
        town.file.write_text("\n".join(version))
        planners.append(town.planner("bike"))
    junctions = [(data["y"], data["x"]) for _, data in planners[1].graph.nodes(data=True)]
    options = {"minimize": "distance", "max_snap_m": 0.1}
    settled = planners[1].matrix(junctions, **options).distance_m
    for (row, origin), (column, destination) in product(enumerate(junctions), repeat=2):
        route = attempt(planners[0], origin, destination, depart=monday("12:00"), **options)
        assert (route.distance_m if route else np.inf) == pytest.approx(settled[row, column])


@pytest.mark.parametrize("seed", range(30))
def test_a_car_with_a_clock_agrees_with_a_matrix_while_no_rule_changes(sketch, seed):
    town, rng = random_town(sketch, seed)

    def at_times(found):
        when = rng.choice(["08:00-20:00", "20:00-08:00"])
        return f'<tag k="{found[1]}:conditional" v="{found[2]} @ ({when})"/>'

    text = town.file.read_text().replace('k="maxspeed" v="70"', 'k="access" v="no"').replace("private", "no")
    town.file.write_text(re.sub(r'<tag k="(access|oneway|restriction)" v="([^"]*)"/>', at_times, text))
    planner, options = town.planner(), {"minimize": "distance", "max_snap_m": 0.1, "depart": monday("12:00")}
    junctions = [(data["y"], data["x"]) for _, data in planner.graph.nodes(data=True)]
    matrix = planner.matrix(junctions, errors="coerce", **options).distance_m
    for (row, column), metres in np.ndenumerate(np.nan_to_num(matrix, nan=np.inf, posinf=np.inf)):
        if row != column:
            route = attempt(planner, junctions[row], junctions[column], **options)
            assert (route.distance_m if route else np.inf) == pytest.approx(metres)


class RandomTraffic:
    def __init__(self, seed):
        self.seed = seed

    def congestion(self, network, profile):
        rng, count = np.random.default_rng(self.seed), len(network.speed_kmh)
        hourly = rng.uniform(0.7, 2.5, HOURS)

        def weekly(low, high):
            table = (hourly * rng.uniform(0.8, 1.2, (5, HOURS))).astype(np.float32)
            return Weekly(rng.uniform(low, high, count), rng.integers(5, size=count, dtype=np.int32), table)

        return Congestion(weekly(0.7, 2), weekly(0, 3), hourly)


def test_under_traffic_the_bounded_search_is_exact(monaco, points_near_streets):
    planner, rng = pickle.loads(pickle.dumps(monaco.with_traffic(RandomTraffic(1)))), np.random.default_rng(0)
    points, found = points_near_streets(monaco, 300), 0
    for ends in zip(points[::2], points[1::2], strict=True):
        depart = monday("00:50") + timedelta(hours=int(rng.integers(HOURS)))
        routes = [attempt(planner, *ends, depart=depart, algorithm=name) for name in ("dijkstra", "hierarchy", "astar")]
        assert len({route is None for route in (*routes, attempt(monaco, *ends))}) == 1
        if best := routes[0]:
            found += 1
            assert [route.cost for route in routes] == pytest.approx([best.cost] * 3, rel=1e-3) and best.has_traffic
            assert sum(step.duration_s for step in best.steps) == pytest.approx(best.duration_s)
    assert found > 100


def test_within_one_hour_a_matrix_is_exact_and_own_speeds_hold(monaco, points_near_streets):
    way = monaco.graph.edges[monaco.route(STADE, CASINO).edges[5]]["osmid"]
    planner, points = (
        monaco.with_speeds({way: 20}).with_traffic(RandomTraffic(2)),
        [STADE, CASINO, *points_near_streets(monaco, 8)],
    )
    matrix = planner.matrix(points, depart=monday("08:00"))
    for (row, column), seconds in np.ndenumerate(matrix.duration_s):
        if seconds < 3600:
            assert planner.route(points[row], points[column], depart=monday("08:00")).duration_s == pytest.approx(
                seconds
            )
    assert abs((planner.route(STADE, CASINO).depart - datetime.now(UTC)).total_seconds()) < 5


def test_nobody_arrives_earlier_by_leaving_later(monaco):
    planner = monaco.with_traffic(RandomTraffic(3))
    departures = [monday("07:45") + timedelta(seconds=30 * step) for step in range(200)]
    arrivals = [planner.route(STADE, CASINO, minimize="distance", depart=depart).arrive for depart in departures]
    assert arrivals == sorted(arrivals)


def test_results_pickle_with_their_moment(block):
    town = block({"access:conditional": "no @ (08:00-09:00)"})
    planner, stops, depart = (
        town.planner().with_traffic(RandomTraffic(4)),
        [town[mark] for mark in "adf"],
        monday("08:10"),
    )
    trip, matrix = planner.trip(stops, depart=depart), planner.matrix(stops, depart=depart)
    trip_again, matrix_again = pickle.loads(pickle.dumps((trip, matrix)))
    assert trip_again.arrive == trip.arrive and trip_again.route.steps == trip.route.steps
    assert matrix_again.to_frame().equals(matrix.to_frame())


def test_hills_hold_on_a_map_with_timed_rules(monaco_file):
    graph = nav.Planner.open(monaco_file, "foot").graph.copy()
    next(iter(graph.edges.values()))["foot:conditional"] = "no @ (01:00-02:00)"
    planner = nav.Planner.from_networkx(graph, "foot", elevation=monaco_file.with_name("monaco-elevation.tif"))
    timed, plain = planner.route(STADE, CASINO, depart=monday("12:00")), planner.route(STADE, CASINO)
    assert timed.scenario.schedule and (timed.duration_s, timed.ascent_m) == pytest.approx(
        (plain.duration_s, plain.ascent_m)
    )
