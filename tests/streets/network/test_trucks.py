from dataclasses import replace

import pytest

import navplanner as nav
from navplanner.streets.inputs.vehicle_size import with_sizes

TRUCK_18, VAN = replace(nav.TRUCK, weight_t=18), replace(nav.TRUCK, weight_t=3.2, height_m=2.6, length_m=6, width_m=2)
OPEN, FOR_DELIVERIES, CLOSED = (True, True), (False, True), (False, False)


def use_of(sketch, profile, tags, node=None):
    """Whether it goes through bc, and whether it may deliver there."""
    main = {"highway": "primary"}
    ways = {"ab": main, "bgc": main | tags, "cd": main, "befc": main}
    town = sketch("a bg1 c d\n\n\n  e   f", ways, nodes={"g": node or {}})
    planner = town.planner(profile)
    return town.route("ad", planner=planner).distance_m < 900, town.path("a1", planner=planner) is not None


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        *(
            ({"maxweight": limit}, CLOSED)
            for limit in ("7.5", "7,5 t", "17 T", "19 st", "39,000 lbs", "12000 kg", "20;12")
        ),
        *(({"maxweight": limit}, OPEN) for limit in ("18", "20 st", "18 lt", "40000 lbs", "none", "unsigned")),
        *(
            ({key: "7.5"}, CLOSED)
            for key in ("maxweightrating", "maxweightrating:hgv", "maxweight:goods", "maxgcweight")
        ),
        ({"maxweight:bus": "7.5"}, OPEN),
        ({"maxweight": "7.5", "maxweight:hgv": "none"}, OPEN),
        ({"maxweight:backward": "7.5"}, OPEN),
        ({"maxweight:forward": "7.5"}, (False, True)),
        ({"maxaxleload": "8"}, CLOSED),
        ({"maxaxleload": "11.5", "maxbogieload": "14"}, OPEN),
        *(
            ({"maxheight": limit}, CLOSED)
            for limit in ("3.9", "390 cm", "12'6\"", "12 ft 6 in", "12\"6'", "below_default")
        ),
        *(({"maxheight": limit}, OPEN) for limit in ("4", "14'", "default")),
        ({"maxheight": "none", "maxheight:physical": "3.8"}, CLOSED),
        ({"maxwidth:hgv": "6'6\""}, CLOSED),
        ({"maxlength": "26'"}, CLOSED),
        ({"maxlength": "12"}, OPEN),
        ({"maxweight": "7.5", "maxweight:conditional": "none @ destination"}, FOR_DELIVERIES),
        ({"maxweightrating:hgv": "7.5", "maxweightrating:conditional": "none @ (delivery; bus)"}, FOR_DELIVERIES),
        ({"maxweight": "7.5", "maxweight:delivery": "none"}, FOR_DELIVERIES),
        ({"maxweight": "7.5", "maxweight:conditional": "12 @ delivery"}, CLOSED),
        ({"maxweight": "7.5", "maxweight:conditional": "none @ bus"}, CLOSED),
        ({"maxweight": "7.5", "maxweight:conditional": "none @ destination", "maxheight": "3"}, CLOSED),
        ({"maxweight:conditional": "7.5 @ (22:00-06:00)"}, FOR_DELIVERIES),
        ({"oneway:motorcar": "-1"}, (False, True)),
        ({"oneway:goods": "-1", "oneway:hgv": "no"}, OPEN),
        ({"oneway": "-1", "oneway:motorcar": "no"}, (False, True)),
        ({"hgv": "no"}, CLOSED),
        ({"hgv": "delivery"}, FOR_DELIVERIES),
        ({"goods": "no"}, CLOSED),
        ({"motorcar": "no"}, CLOSED),
        ({"motorcar": "no", "hgv": "designated"}, OPEN),
        ({"motorcar": "yes", "motor_vehicle": "no"}, CLOSED),
        ({"hgv:conditional": "no @ (weight>26)"}, OPEN),
        ({"hgv:conditional": "no @ (weight>12)"}, CLOSED),
    ],
    ids=str,
)
def test_limits_and_access(sketch, tags, expected):
    assert use_of(sketch, TRUCK_18, tags) == expected


def test_a_limit_on_a_node(sketch):
    assert (
        not use_of(sketch, TRUCK_18, {}, {"maxweight": "7.5"})[0] and use_of(sketch, VAN, {}, {"maxweight": "7.5"})[0]
    )


@pytest.mark.parametrize(
    "node",
    [
        {"maxheight:physical": "3.8"},
        {"maxweightrating:hgv": "7.5"},
        {"goods": "no"},
        {"maxweight:conditional": "7.5 @ hgv"},
    ],
    ids=str,
)
def test_each_form_of_a_limit_binds_on_a_bare_node(sketch, node):
    assert not use_of(sketch, TRUCK_18, {}, node)[0] and use_of(sketch, nav.CAR, {}, node)[0]


def test_an_exception_for_deliveries_in_one_direction(sketch):
    tags = {"oneway": "yes", "maxweight:forward": "7.5"}
    assert use_of(sketch, TRUCK_18, tags) == CLOSED
    assert use_of(sketch, TRUCK_18, tags | {"maxweight:forward:conditional": "none @ delivery"}) == FOR_DELIVERIES


def test_a_van_is_no_heavy_goods_vehicle(sketch):
    assert (
        use_of(sketch, VAN, {"hgv": "no", "maxweight": "3.5"}) == OPEN
        and use_of(sketch, VAN, {"goods": "no"}) == CLOSED
    )
    assert replace(VAN, weight_t=12).access_keys == nav.TRUCK.access_keys


def test_a_lorry_of_no_stated_weight_keeps_off_a_weak_bridge(sketch):
    lorry = replace(nav.CAR, name="lorry", access_keys=("hgv", "motor_vehicle", "vehicle"))
    assert (use_of(sketch, lorry, {"maxweight": "7.5"}), use_of(sketch, nav.CAR, {"maxweight": "7.5"})) == (
        CLOSED,
        OPEN,
    )


def test_a_limit_at_night_goes_by_the_clock(sketch):
    ways = {"ab": "", "bc": {"maxweight:conditional": "7.5 @ (22:00-06:00)"}, "cd": "", "befc": ""}
    town = sketch("a b c d\n\n  e f", ways)
    assert [town.route("ad", "truck", depart=f"2027-01-11 {at}").distance_m < 700 for at in ("12:00", "23:00")] == [
        1,
        0,
    ]


def test_its_own_speed_limit(sketch):
    town = sketch("a b", {"ab": "highway=primary maxspeed=90 maxspeed:hgv=50"})
    assert town.route("ab", "truck").duration_s / town.route("ab").duration_s == pytest.approx(90 / 50)


@pytest.mark.parametrize(
    ("tags", "binds"),
    [
        ("restriction:hgv=no_straight_on", (1, 0)),
        ("restriction:goods=no_straight_on", (1, 0)),
        ("restriction:motorcar=no_straight_on", (1, 1)),
        ("restriction=no_straight_on except=hgv", (0, 1)),
    ],
)
def test_turn_restrictions_for_goods_vehicles(sketch, tags, binds):
    town = sketch("a b c d\n\n  e f", "ab bc cd befc", restrictions=[(tags, "ab", "b", "bc")])
    assert tuple(town.route("ad", mode).distance_m > 700 for mode in ("truck", "car")) == binds


def test_it_keeps_to_main_roads(sketch):
    main = "highway=secondary"
    town = sketch("a b c d\n\n\n  e f", {"ab": main, "bc": "", "cd": main, "befc": main})
    assert town.route("ad").distance_m < 700 < town.route("ad", "truck").distance_m


def test_it_turns_round_in_a_small_street_only_to_get_out(sketch):
    town = sketch("a b1c   d\n\n  e     f", "ab bcd befd")
    assert town.route("a1a").distance_m < 700 and town.route("a1a", "truck").distance_m > 1500
    assert sketch("a b1c", "ab bc").route("a1a", "truck").distance_m == pytest.approx(800, rel=0.01)
    ways = {"ab": "", "bc": "", "bd": "", "befghd": ""}
    dodge = sketch(
        "   e       f\n\na  bc\n\n   d\n   h       g", ways, restrictions=[("no_right_turn", "ab", "b", "bd")]
    )
    assert (dodge.path("ad"), dodge.path("ad", "truck")) == ("abcbd", "abd")


@pytest.mark.parametrize("size", [{"weight_t": 7500}, {"height_m": -1}, {"length_m": "12"}, {"width_m": float("nan")}])
def test_a_size_in_the_wrong_unit_is_refused(size):
    with pytest.raises(nav.BadInput, match=r"tonnes|metres"):
        replace(nav.TRUCK, **size)


@pytest.mark.parametrize("per_m", [1e-6, 1, 1e6])
def test_the_unit_of_own_costs_changes_neither_a_turn_nor_its_weight(sketch, per_m):
    def priced(town):
        planner = town.planner("truck")
        return town.route("a1a", planner=planner.with_costs(planner.streets()["length"] * per_m))

    assert priced(sketch("a b1c   d\n\n  e     f", "ab bcd befd")).distance_m > 1500
    dead_end = priced(sketch("a b1c", "ab bc"))
    assert dead_end.cost / per_m == pytest.approx(dead_end.distance_m, rel=1e-3)


@pytest.mark.parametrize("text", ["26 tons", "7.5 Ton"])
def test_a_vehicle_is_not_weighed_in_tons_of_no_kind(text):
    assert with_sizes(nav.TRUCK, {"weight": "26 st"}).weight_t == pytest.approx(23.59, abs=0.01)
    with pytest.raises(nav.BadInput, match="is not a weight"):
        with_sizes(nav.TRUCK, {"weight": text})
