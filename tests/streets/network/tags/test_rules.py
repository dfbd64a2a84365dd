from dataclasses import replace

import pytest

import navplanner as nav

BOTH, FORWARD, BACKWARD, NEITHER = (True, True), (True, False), (False, True), (False, False)


def passable(sketch, mode, way="", node=""):
    road = sketch("a b c d e", {"ab": "", "bcd": way, "de": ""}, nodes={"c": node})
    planner = road.planner(mode)
    return tuple(road.path(trip, planner=planner) is not None for trip in ("ae", "ea"))


@pytest.mark.parametrize(
    ("mode", "tags", "expected"),
    [
        ("car", "", BOTH),
        ("car", "access=no", NEITHER),
        ("car", "access=no motorcar=yes", BOTH),
        ("car", "vehicle=yes motor_vehicle=agricultural", NEITHER),
        ("car", "motor_vehicle:forward=no", BACKWARD),
        ("car", "access=no access:backward=yes", BACKWARD),
        ("car", "motorcar=forestry;permissive", BOTH),
        ("car", "oneway=yes", FORWARD),
        ("car", "oneway=-1", BACKWARD),
        ("car", "oneway=reversible", NEITHER),
        ("car", "highway=motorway", FORWARD),
        ("car", "highway=motorway oneway=no", BOTH),
        ("car", "junction=circular", FORWARD),
        ("car", "junction=roundabout", FORWARD),
        ("car", "highway=footway access=yes", NEITHER),
        ("car", "highway=track motor_vehicle=yes", BOTH),
        ("car", "highway= building=yes access=yes", NEITHER),
        ("car", "area=yes", NEITHER),
        ("car", "highway=construction", NEITHER),
        ("car", "maxheight=1.4", NEITHER),
        ("car", "maxheight=12'6\"", BOTH),
        ("car", "highway= route=ferry", NEITHER),
        ("car", "highway= route=ferry motorcar=yes", BOTH),
        ("car", {"motor_vehicle:conditional": "no @ (Mo-Fr 07:00-09:00; Sa 10:00-12:00)"}, BOTH),
        ("car", {"access": "no", "access:conditional": "yes @ Su"}, BOTH),
        ("car", {"access": "no", "access:conditional": "delivery @ Su"}, NEITHER),
        ("car", {"access": "no", "access:conditional": "yes @ permit_holder"}, NEITHER),
        ("car", {"access": "no", "access:conditional": "yes @ (2019 Jul)"}, NEITHER),
        ("car", {"access:conditional": "no @ 24/7"}, NEITHER),
        ("car", {"oneway:conditional": "yes @ (2019 Jul 23-2019 Jul 27)"}, BOTH),
        ("car", {"oneway:conditional": "yes @ snow"}, BOTH),
        ("car", {"oneway": "yes", "oneway:conditional": "no @ Su"}, FORWARD),
        ("car", "hov=designated", NEITHER),
        ("car", "hov=designated motor_vehicle=yes", BOTH),
        ("car", "hov=designated access=yes", NEITHER),
        ("bike", "highway=path bicycle=designated mtb:scale=0 sac_scale=mountain_hiking", BOTH),
        ("bike", "highway=path bicycle=designated sac_scale=mountain_hiking", NEITHER),
        ("bike", "highway=path mtb:scale=0 sac_scale=mountain_hiking", NEITHER),
        ("foot", "highway=path foot=designated mtb:scale=0 sac_scale=alpine_hiking", NEITHER),
        ("car", "hov=designated toll=yes toll:hov=no", BOTH),
        ("car", "hov=yes", BOTH),
        ("car", "hov:lanes=designated|designated", NEITHER),
        ("car", "hov=designated hov:lanes=designated|yes", BOTH),
        ("car", "hov:lanes:forward=designated", BACKWARD),
        ("car", "highway=track motor_vehicle=yes mtb:scale=2", BOTH),
        ("bike", "hov=designated", BOTH),
        ("bike", "highway=path sac_scale=hiking mtb:scale=1+", BOTH),
        ("bike", "highway=path sac_scale=mountain_hiking", NEITHER),
        ("bike", "highway=footway sac_scale=T2", NEITHER),
        ("bike", "highway=path bicycle=yes mtb:scale=2-", NEITHER),
        ("bike", "mtb:scale=3", BOTH),
        ("bike", "highway=steps conveying=backward", BACKWARD),
        ("bike", "highway=steps oneway=yes", FORWARD),
        ("foot", "highway=path sac_scale=mountain_hiking mtb:scale=5", BOTH),
        ("foot", "highway=path sac_scale=demanding_mountain_hiking", NEITHER),
        ("foot", "highway=path sac_scale=hiking;alpine_hiking", NEITHER),
        ("foot", "highway=path sac_scale=unknown", BOTH),
        ("foot", "highway=path via_ferrata_scale=1", NEITHER),
        ("foot", "highway=via_ferrata foot=yes", NEITHER),
        ("foot", "highway=steps conveying=forward", FORWARD),
        ("foot", "highway=footway conveying=backward", BACKWARD),
        ("foot", "highway=footway conveying=yes oneway=yes", FORWARD),
        ("foot", "highway=steps conveying=reversible", BOTH),
        ("foot", "highway=steps oneway=-1", BACKWARD),
        ("foot", "highway=steps oneway=yes oneway:foot=no", BOTH),
        ("foot", "highway=cycleway oneway=yes", BOTH),
        ("foot", "highway=cycleway foot=no", NEITHER),
        ("foot", "highway=cycleway access=no bicycle=yes", NEITHER),
        ("car", {"motor_vehicle:conditional": "no @ (weight>7.5)"}, BOTH),
        ("car", {"oneway:conditional": "yes @ (08:00-10:00)"}, FORWARD),
        ("bike", "oneway=yes", FORWARD),
        ("bike", "oneway=yes oneway:bicycle=no", BOTH),
        ("bike", "oneway=yes cycleway=opposite_lane", BOTH),
        ("bike", "oneway=yes cycleway:left=lane cycleway:left:oneway=-1", BOTH),
        ("bike", "oneway=yes cycleway:right=lane", FORWARD),
        ("bike", "highway=motorway", NEITHER),
        ("bike", "highway=primary motorroad=yes", NEITHER),
        ("bike", "highway=footway", BOTH),
        ("bike", "highway=footway bicycle=no", NEITHER),
        ("bike", "bicycle=use_sidepath", NEITHER),
        ("foot", "oneway=yes", BOTH),
        ("foot", "oneway:foot=yes", FORWARD),
        ("foot", "access=no foot=yes", BOTH),
        ("foot", "highway=steps", BOTH),
        ("foot", "highway=motorway", NEITHER),
        ("foot", "highway= route=ferry", BOTH),
    ],
)
def test_ways(sketch, mode, tags, expected):
    assert passable(sketch, mode, way=tags) == expected


@pytest.mark.parametrize(
    ("tags", "open_to"),
    [
        ("barrier=bollard", "bike foot"),
        ("barrier=bollard motor_vehicle=yes", "car bike foot"),
        ("barrier=bollard motor_vehicle:conditional=destination@(07:00-09:00)", "bike foot"),
        ("barrier=gate", "car bike foot"),
        ("barrier=gate access=no foot=yes", "foot"),
        ("barrier=wall", ""),
        ("barrier=turnstile", "foot"),
        ("barrier=kerb kerb=lowered", "car bike foot"),
        ("vehicle=no", "foot"),
    ],
)
def test_barriers(sketch, tags, open_to):
    assert [mode for mode in ("car", "bike", "foot") if all(passable(sketch, mode, node=tags))] == open_to.split()


def kmh(sketch, tags, mode="car", trip="ab"):
    route = sketch("a         b", {"ab": tags}).route(trip, mode)
    return 3.6 * route.distance_m / route.duration_s


@pytest.mark.parametrize(
    ("value", "limit"),
    [("50", 50), ("30 mph", 48.28), ("50;30", 30), ("walk", 7), ("DE:zone30", 30), ("RO:urban", 50), ("none", 150)],
)
def test_maxspeed(sketch, value, limit):
    assert kmh(sketch, {"maxspeed": value}) == pytest.approx(limit * nav.CAR.share_of_limit, rel=1e-3)


@pytest.mark.parametrize("value", ["0", "signals", "-5", "nan", "1e999"])
def test_a_meaningless_maxspeed_leaves_the_road_class_speed(sketch, value):
    assert kmh(sketch, {"maxspeed": value}) == pytest.approx(nav.CAR.speeds_kmh["residential"])


@pytest.mark.parametrize(
    ("tags", "limit"),
    [
        ("maxspeed:type=BE-BRU:urban", 30),
        ("source:maxspeed=DE:rural", 100),
        ("zone:maxspeed=DE:30", 30),
        ("maxspeed:type=sign zone:traffic=FI:urban", 50),
        ("maxspeed=70 source:maxspeed=DE:rural", 70),
    ],
)
def test_a_code_under_another_key_stands_in_for_maxspeed(sketch, tags, limit):
    assert kmh(sketch, f"highway=tertiary {tags}") == pytest.approx(limit * nav.CAR.share_of_limit)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("highway=service zone:traffic=DE:rural", 14),
        ("highway=living_street source:maxspeed=DE:urban", 10),
        ("highway=track motor_vehicle=yes maxspeed:type=DE:rural", 12),
        ("highway=residential zone:traffic=DE:rural", 24),
        ("highway=residential zone:maxspeed=DE:20", 16),
        ("highway=service maxspeed=DE:rural", 14),
        ("highway=service maxspeed=none", 14),
        ("highway=service maxspeed=walk", 5.6),
        ("highway=service maxspeed=30", 24),
        ("highway=unclassified maxspeed=DE:rural", 80),
    ],
)
def test_a_code_only_caps_the_speed_of_a_minor_road(sketch, tags, expected):
    assert kmh(sketch, tags) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(("tags", "path"), [("", "acdb"), ("foot=yes", "ab"), ("sidewalk=left", "ab")])
def test_a_walker_would_rather_keep_off_a_cycleway(sketch, tags, path):
    town = sketch("a        b\nc        d", {"ab": f"highway=cycleway {tags}", "ac": "", "cd": "", "db": ""})
    assert town.path("ab", "foot") == path
    assert town.route("ab", "foot", minimize="distance").duration_s == pytest.approx(900 * 3.6 / 5, abs=1)


def test_profiles_for_climbers_and_car_pools(sketch):
    climber = replace(nav.FOOT, max_sac_scale=6, max_via_ferrata_scale=2)
    assert passable(sketch, climber, way="highway=via_ferrata via_ferrata_scale=2 sac_scale=alpine_hiking") == BOTH
    assert passable(sketch, climber, way="highway=via_ferrata via_ferrata_scale=3") == NEITHER
    assert passable(sketch, climber, way="highway=via_ferrata") == NEITHER
    car_pool = replace(nav.CAR, access_keys=("hov", *nav.CAR.access_keys))
    assert passable(sketch, car_pool, way="hov=designated access=no") == BOTH
    with pytest.raises(nav.BadInput, match="max_sac_scale"):
        replace(nav.FOOT, max_sac_scale="hiking")


def test_maxspeed_by_direction(sketch):
    tags = "maxspeed=50 maxspeed:backward=25"
    assert kmh(sketch, tags) == pytest.approx(2 * kmh(sketch, tags, trip="ba"))


def test_surfaces_and_pushing_slow_a_bike(sketch):
    assert kmh(sketch, "surface=cobblestone", "bike") == pytest.approx(nav.BIKE.surface_kmh["cobblestone"])
    assert kmh(sketch, "bicycle=dismount", "bike") == pytest.approx(nav.BIKE.pushing_kmh)


def test_a_ferry_keeps_its_timetable(sketch):
    route = sketch("a    b", {"ab": "highway= route=ferry duration=00:25"}).route("ab", "foot")
    assert route.duration_s == pytest.approx(25 * 60)


def test_a_bike_prefers_the_cycleway_and_reports_its_true_time(sketch):
    town = sketch("a        b\nc        d", {"ab": "highway=primary", "acdb": "highway=cycleway"})
    quiet, short = town.route("ab", "bike"), town.route("ab", "bike", minimize="distance")
    assert (round(quiet.distance_m), round(short.distance_m)) == (1100, 900)
    assert short.duration_s < quiet.duration_s == pytest.approx(1100 * 3.6 / nav.BIKE.speeds_kmh["cycleway"], 1e-3)


def test_signals_and_turns_cost_time(sketch):
    def seconds(trip, node=""):
        return sketch("a b c\n\n  d", "ab bc bd", nodes={"b": node}).route(trip).duration_s

    assert seconds("ac", "highway=traffic_signals") - seconds("ac") == pytest.approx(nav.CAR.signal_s)
    assert seconds("ad") - seconds("ac") == pytest.approx(nav.CAR.turn_s / 2, abs=0.01)


def test_a_profile_can_be_adjusted(sketch):
    lorry = replace(nav.CAR, name="lorry", access_keys=("hgv", "motor_vehicle", "vehicle"), height_m=4)
    assert passable(sketch, lorry, way="hgv=no") == passable(sketch, lorry, node="hgv=no") == NEITHER
    assert passable(sketch, lorry, way="maxheight=3.5") == NEITHER
    assert passable(sketch, lorry, way="motorcar=no") == BOTH
    with pytest.raises(nav.BadInput, match="residential"):
        replace(nav.CAR, speeds_kmh={"residential": -1})
