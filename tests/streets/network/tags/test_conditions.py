from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navplanner as nav
from navplanner.streets.network.tags import conditions
from navplanner.streets.network.tags.conditions import Conditions, Holds, split_clauses
from navplanner.streets.network.tags.dates import date_span, tidy_dates
from navplanner.streets.network.tags.rules import passages

NEVER, PERHAPS, AT_TIMES, ALWAYS = Holds
LORRY = replace(nav.CAR, access_keys=("hgv", "motor_vehicle", "vehicle"), height_m=4)
TANKER = replace(LORRY, access_keys=("hazmat", *LORRY.access_keys))
FIRST, LAST = date.min.isoformat(), date.max.isoformat()


@pytest.fixture(autouse=True)
def set_today(monkeypatch):
    def set_to(day):
        monkeypatch.setattr(conditions, "today", lambda: date.fromisoformat(day))

    set_to("2025-06-15")
    return set_to


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2019 Jul 23-2019 Jul 27", "2019-07-23", "2019-07-27"),
        ("2019 Jul 23-27", "2019-07-23", "2019-07-27"),
        ("2019 Jul 23 - Aug 2 Mo-Fr 07:00-17:00", "2019-07-23", "2019-08-02"),
        ("2019 Nov 01-Mar 31", "2019-11-01", "2020-03-31"),
        ("2019 Jul 23 20:00-2019 Jul 27 05:00", "2019-07-23", "2019-07-27"),
        ("2019 Jul 23 08:00-17:00", "2019-07-23", "2019-07-23"),
        ("2019 Jul-2020 Feb", "2019-07-01", "2020-02-29"),
        ("2019 Jul 01-05,20-25", "2019-07-01", "2019-12-31"),
        ("2018-2020", "2018-01-01", "2020-12-31"),
        ("2019", "2019-01-01", "2019-12-31"),
        ("2019 Jul 23+", "2019-07-23", LAST),
        ("2019 Jul 23-", "2019-07-23", LAST),
        ("from 2019 Jul 23", "2019-07-23", LAST),
        ("until 2019 Jul 23", FIRST, "2019-07-23"),
        ("Jul 23-2019 Jul 27", FIRST, "2019-07-27"),
        ("2019-07-23 - 2019-07-27", "2019-07-23", "2019-07-27"),
        ("2019-07-23T08:00-2019-07-27T18:00", "2019-07-23", "2019-07-27"),
        ("2019-07-23T08:00:00Z/2019-07-27T18:00:00Z", "2019-07-23", "2019-07-27"),
        ("2019-07-23T08:00+02:00 - 2019-07-27T18:00+02:00", "2019-07-23", "2019-07-27"),
        ("2019-07-23T08:00-05:00-2019-07-27T18:00-05:00", "2019-07-23", "2019-07-27"),
        ("23.07.2019-27.07.2019", "2019-07-23", "2019-07-27"),
        ("23 July 2019 to 27 July 2019", "2019-07-23", "2019-07-27"),
        ("Jul 23, 2019 - Sep 2019", "2019-07-23", "2019-09-30"),
    ],
)
def test_dates(text, first, last):
    assert [day.isoformat() for day in date_span(tidy_dates(text))] == [first, last]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        *((text, AT_TIMES) for text in (
            "(Nov-May)", "Su,PH", "(22:00-06:00)", "Mo-Fr 0800-2015", "2000-0600", "sunset-sunrise", "winter",
            "(07:30-09:00; 13:00-16:00; Su PH Off)", "(17:00-05:00),(PH 12:00-05:00)", "24/7; Su off",
            "(2025 Jun 15)", "2020 Mar 1+", "2024-2026 Nov-Mar", "(2019 Jul 23; Su)", "2019 Jul 23,2025 Jun 01-30",
            "(Nov-Apr; snow)", "(weight<3.5 AND Su)", 'Nov-Apr "snow, no bus"',
        )),
        *((text, NEVER) for text in (
            "(2025 Jun 14)", "(2025 Jun 16-2025 Jul 1)", "2030+", "(2019 Jul 1-2019 Aug 1; PH off)",
            "(2019 Jul 1-2019 Aug 1 AND 22:00-06:00)", "trailer", "caravan", "hazmat:water", "(hazmat AND 06:00-20:00)",
            "wet", "snow; ice", '"when flooded"', "high_water", "(Nov-Apr AND snow)", "(weight>7.5)", "weight>3500 kg",
            "(weight>7,5 AND 22:00-06:00)", "length>12 m", "height>6'6\"", "(occupants>1)", "delivery", "stay > 2 h",
        )),
        *((text, AT_TIMES) for text in (
            "(Mo-Fr 07:00-19:00 except bus)", "(07:00-19:00 except residents)", "(Su except bus and taxi)",
            "Mo-Fr except PH", "24/7 except bus", "Su except weight>7.5", "(2019 Jul 23 except bus; Su)",
            'Nov-Apr "not cleared"',
        )),
        *((text, PERHAPS) for text in (
            "(Mo-Fr 07:00-19:00, bus only)", "(private events)", '"private events"', "(Su, bus and taxi only)",
            "07:00-19:00 sauf bus", "Su 公交除外 bus", "ice hockey", "not wet", "except 2019 Jul 23", "motorcar racing",
            "since the 2019 landslide", "2019 Jul 23 until further notice", 'snow; "market days"', "emissions>3",
        )),
        *((text, NEVER) for text in (
            "(2019-07-23T08:00-2019-07-27T18:00)", "2019 Jul 23-27 roadworks", "2019 Jul 23 except bus", "axles>2",
            "weight>7.5 except delivery", "hgv except delivery", "Su except motorcar", "dangerous goods", "heavy snow",
        )),
        *((text, ALWAYS) for text in ("24/7", "(Mo-Su 00:00-24:00)", "weight<=3.5", "occupants=1", "motorcar")),
        *((text, PERHAPS) for text in ('"market days"', "", "(Su AND match)")),
    ],
)  # fmt: skip
def test_what_concerns_a_car(condition, holds):
    assert Conditions(nav.CAR).judge(condition) is holds


@pytest.mark.parametrize(
    ("profile", "condition", "holds"),
    [
        (LORRY, "weight>3.5", ALWAYS),
        (LORRY, "weight>7.5", PERHAPS),
        (LORRY, "weight<3.5", NEVER),
        (LORRY, "height>3.8", ALWAYS),
        (LORRY, "hgv AND Su,PH", AT_TIMES),
        (LORRY, "hazmat", NEVER),
        (TANKER, "hazmat", ALWAYS),
        (nav.BIKE, "length>4", NEVER),
    ],
)
def test_what_concerns_others(profile, condition, holds):
    assert Conditions(profile).judge(condition) is holds


@pytest.mark.parametrize(
    ("profile", "clauses", "closed_by"),
    [
        (nav.FOOT, {"access": "no @ (07:30-09:00; Su Off)", "foot": "designated @ (07:30-09:00;Su off)"}, None),
        (nav.CAR, {"foot": "designated @ Su", "access": "no @ Su"}, "access"),
        (nav.BIKE, {"vehicle": "no @ (Su)", "bicycle": "yes @ Su"}, None),
        (nav.BIKE, {"vehicle": "no @ Su", "bicycle": "yes @ Sa"}, "vehicle"),
        (nav.BIKE, {"vehicle": "yes @ Su", "bicycle": "no @ Su"}, "bicycle"),
        (nav.BIKE, {"oneway": "yes @ Su", "oneway:bicycle": "no @ Su"}, None),
    ],
)
def test_under_one_condition_the_more_specific_key_wins(profile, clauses, closed_by):
    tags = {"highway": "residential"} | {f"{key}:conditional": text for key, text in clauses.items()}
    for passage in passages(tags, profile, Conditions(profile)):
        assert passage.speed_kmh > 0
        assert passage.closure == (f"{closed_by}:conditional={clauses[closed_by]}" if closed_by else "")


def test_an_exemption_from_a_turn_restriction_under_the_same_condition(sketch):
    ban = "restriction:conditional=no_right_turn@Su restriction:bicycle:conditional=none@Su"
    fork = sketch("a b c\n  d", "ab bc bd", restrictions=[(ban, "ab", "b", "bd")])
    assert [fork.planner(mode).restrictions.applied for mode in ("car", "bike")] == [1, 0]


def test_clauses():
    text = "no @ (Mo 10:00-12:00; Tu); delivery;private @ Sa; Su 08:00-10:00; yes @ wet"
    assert split_clauses(text) == [
        ("no", "(Mo 10:00-12:00; Tu)"),
        ("delivery;private", "Sa; Su 08:00-10:00"),
        ("yes", "wet"),
    ]


def test_a_network_knows_when_its_dated_conditions_change(sketch, set_today):
    ways = {"ab": {"access:conditional": "no @ (2025 Jul 01-2025 Jul 31)"}, "acdb": "hgv:conditional=no@2040"}
    town = sketch("e a    b f\n  c    d", ways | {"ea": "", "bf": ""})
    calendar = town.planner().network.calendar
    assert calendar == (["2025-07-01", "2025-08-01"], 0, True)
    for day, period, metres in (("06-30", 0, 500), ("07-01", 1, 700), ("07-31", 1, 700), ("08-01", 2, 500)):
        set_today(f"2025-{day}")
        assert calendar.period_now() == town.planner().network.calendar.period == period
        assert round(town.route("ef", minimize="distance").distance_m) == 400 + metres


WORDS = [
    "2019",
    "2099",
    "Feb",
    "31",
    "99",
    "0",
    "-",
    "+",
    ",",
    ";",
    " ",
    "@",
    "(",
    ")",
    " AND ",
    "weight",
    ">",
    ":",
    "٣",
]


@settings(derandomize=True, max_examples=1000, database=None)
@given(st.text(max_size=12) | st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_any_text_gets_a_verdict(text):
    assert all(Conditions(LORRY).judge(condition) in Holds for _, condition in split_clauses(f"no @ {text}"))
