"""Modes of travel, as data. Copy one with `dataclasses.replace` and pass it as `mode`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from numbers import Real
from typing import NamedTuple

from navplanner.errors import BadInput

HARDEST_GRADE = 6
HEAVY_VEHICLES = frozenset({"hgv", "bus", "coach"})
HEAVIEST_VAN_T, HEAVIEST_ON_TWO_AXLES_T, HEAVIEST_AXLE_T = 3.5, 18.0, 11.5
LARGEST = {"weight_t": 1000, "axle_load_t": 100, "length_m": 100, "height_m": 10, "width_m": 10}


class Size(NamedTuple):
    weight_t: float
    axle_load_t: float
    bogie_load_t: float
    length_m: float
    height_m: float
    width_m: float


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A mode of travel: what it may use, and how fast. Copy `CAR`, `TRUCK` or another with `dataclasses.replace`."""

    name: str
    access_keys: tuple[str, ...]
    """The tags that name this traveller, the most specific first. `access` follows them."""
    lighter_keys: tuple[str, ...] = ()
    """Those of smaller vehicles. What they may not do, this one may not, unless its first key says so."""
    speeds_kmh: Mapping[str, float]
    """By `highway`, for the ways that are open unless a tag closes them. "ferry" and "pier" count as kinds."""
    permitted_speeds_kmh: Mapping[str, float] = field(default_factory=dict)
    """For the ways that are closed unless one of `access_keys` opens them."""
    pushing: tuple[str, ...] = ()
    """Ways that a rider may walk along, in either direction."""
    pushing_kmh: float = 4
    reluctance: Mapping[str, float] = field(default_factory=dict)
    """By `highway` or `service`: what a second there costs. It steers the route and leaves its time alone."""
    uninvited_reluctance: Mapping[str, float] = field(default_factory=dict)
    """By `highway`: a further factor for ways meant for others, unless a tag names this traveller."""
    lane_reluctance: float | None = None
    """The most that a road with a cycle lane costs. None for a traveller who cannot use one."""
    surface_kmh: Mapping[str, float] = field(default_factory=dict)
    """The top speed on a `surface`, `tracktype` or `smoothness`."""
    top_kmh: float = inf
    share_of_limit: float | None = None
    """The average speed as a fraction of `maxspeed`. With None, the limit only caps the speed."""
    is_vehicle: bool = True
    """Whether plain `oneway` and `restriction` tags apply."""
    turns_round_anywhere: bool = True
    stopped_by: tuple[str, ...] | None = None
    """The barriers that block this traveller. None means all but those in `passes`."""
    passes: tuple[str, ...] = ()
    height_m: float = 0
    width_m: float = 0
    weight_t: float | None = None
    """Fully laden. Without it, that of a car, or with `hgv`, `bus` or `coach` that of `TRUCK`. Likewise the length."""
    length_m: float | None = None
    axle_load_t: float | None = None
    """On the heaviest axle. Without it, two thirds of the weight, up to 11.5 t."""
    no_turning_on: tuple[str, ...] = ()
    """Kinds of `highway` that are too small to turn round in, unless there is no other way out."""
    max_sac_scale: int = HARDEST_GRADE
    """The hardest trail, from 1 for `hiking` to 6 for `difficult_alpine_hiking`."""
    max_mtb_scale: int = HARDEST_GRADE
    """The hardest `mtb:scale`, from 0 to 6."""
    max_via_ferrata_scale: int | None = None
    """The hardest `via_ferrata_scale`, from 0 to 6. None for a traveller who keeps off them all."""
    turn_s: float = 0
    """For the sharpest turn at a junction. A right angle takes half."""
    u_turn_s: float = 0
    signal_s: float = 0
    gate_s: float = 0
    slope_model: str | None = None
    """How hills change the speed, given elevation: "cycling", "walking", or None for not at all."""

    @property
    def is_motor(self) -> bool:
        """Its speed follows the limit, so traffic holds it up."""
        return self.share_of_limit is not None

    def __post_init__(self) -> None:
        tables = self.speeds_kmh, self.permitted_speeds_kmh, self.reluctance, self.uninvited_reluctance
        for kind, value in (item for table in (*tables, self.surface_kmh) for item in table.items()):
            if not (isinstance(value, int | float) and 0 < value < inf):
                raise BadInput(f"The profile gives {kind!r} the value {value!r}. It must be a number above 0.")
        for name in ("pushing_kmh", "top_kmh", "share_of_limit", "lane_reluctance"):
            if getattr(self, name) is not None and not getattr(self, name) > 0:
                raise BadInput(f"The profile's {name} must be above 0.")
        for name in ("turn_s", "u_turn_s", "signal_s", "gate_s"):
            if not 0 <= getattr(self, name) < inf:
                raise BadInput(f"The profile's {name} must be 0 or more.")
        for name in ("max_sac_scale", "max_mtb_scale", "max_via_ferrata_scale"):
            grade = getattr(self, name)
            if grade not in range(HARDEST_GRADE + 1) and (name, grade) != ("max_via_ferrata_scale", None):
                raise BadInput(f"The profile's {name} must be a grade from 0 to {HARDEST_GRADE}, not {grade!r}.")
        for name, most in LARGEST.items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Real) and 0 <= float(value) <= most):
                unit = "tonnes" if name.endswith("_t") else "metres"
                raise BadInput(f"The profile's {name} must be from 0 to {most:,} {unit}, not {value!r}.")
        if self.weight_t and self.access_keys[:1] in (("hgv",), ("goods",)):
            kind = "hgv" if self.weight_t > HEAVIEST_VAN_T else "goods"  # the law goes by weight
            object.__setattr__(self, "access_keys", (kind, *self.access_keys[1:]))
        if self.slope_model not in ("cycling", "walking", None):
            raise BadInput(
                f'The profile\'s slope_model must be "cycling", "walking" or None, not {self.slope_model!r}.'
            )

    def __repr__(self) -> str:
        return f"Profile({self.name!r})"

    @property
    def is_heavy(self) -> bool:
        return not HEAVY_VEHICLES.isdisjoint(self.access_keys)

    @cached_property
    def size(self) -> Size:
        """With what is not given filled in."""
        usual = (26.0, 10.0) if self.is_heavy else (1.5, 4.5) if "motor_vehicle" in self.access_keys else (0.1, 1.8)
        weight_t, length_m = self.weight_t or usual[0], self.length_m or usual[1]
        axle_load_t = self.axle_load_t or min(2 / 3 * weight_t, HEAVIEST_AXLE_T)
        bogie_load_t = min(0.75 * weight_t, 2 * axle_load_t) * (weight_t > HEAVIEST_ON_TWO_AXLES_T)
        return Size(weight_t, axle_load_t, bogie_load_t, length_m, self.height_m, self.width_m)

    @property
    def limit_keys(self) -> tuple[str, ...]:
        """Those under which a limit on weight or size binds it, the most specific first."""
        return (*self.access_keys[:1], *self.lighter_keys[:1], *self.access_keys[1:])


def _each(value: float, kinds: str) -> dict[str, float]:
    return dict.fromkeys(kinds.split(), value)


_MAIN_ROADS = "trunk primary primary_link secondary secondary_link tertiary tertiary_link"
_SIDE_STREETS = "unclassified residential living_street service road"
_WALLS = ("wall", "fence", "hedge", "retaining_wall", "city_wall", "ditch", "guard_rail", "debris", "yes")

CAR = Profile(
    name="car",
    access_keys=("motorcar", "motor_vehicle", "vehicle"),
    speeds_kmh={
        "motorway": 90, "motorway_link": 44, "trunk": 82, "trunk_link": 40, "primary": 64, "primary_link": 32,
        "secondary": 54, "secondary_link": 28, "tertiary": 40, "tertiary_link": 22, "unclassified": 26,
        "residential": 24, "road": 22, "living_street": 10, "service": 14, "ice_road": 25, "winter_road": 25,
        "shuttle_train": 20,
    },
    permitted_speeds_kmh={"ferry": 10, "track": 12, "busway": 24}
    | _each(8, "pedestrian footway path cycleway bridleway pier"),
    reluctance={"service": 1.3} | _each(2, "parking_aisle driveway alley drive-through track pedestrian"),
    surface_kmh=_each(70, "compacted fine_gravel")
    | _each(45, "paving_stones sett bricks metal grade1")
    | _each(35, "unpaved gravel pebblestone cobblestone unhewn_cobblestone grade2 bad")
    | _each(22, "dirt earth ground grass sand grade3 grade4 very_bad")
    | _each(8, "mud grade5 horrible very_horrible"),
    top_kmh=135,
    share_of_limit=0.8,
    turns_round_anywhere=False,
    passes=(
        "gate", "lift_gate", "swing_gate", "sliding_gate", "sliding_beam", "bump_gate", "hampshire_gate",
        "toll_booth", "border_control", "checkpoint", "sally_port", "cattle_grid", "entrance", "arch",
        "height_restrictor", "no",
    ),
    height_m=1.6,
    width_m=1.8,
    turn_s=7,
    u_turn_s=20,
    signal_s=2,
    gate_s=5,
)  # fmt: skip

_SMALL_STREETS = ("residential", "living_street", "service", "unclassified", "road", "track", "pedestrian")

TRUCK = replace(
    CAR,
    name="truck",
    access_keys=("hgv", "motor_vehicle", "vehicle"),
    lighter_keys=("goods", "motorcar"),
    speeds_kmh={kind: min(0.9 * speed, 80) for kind, speed in CAR.speeds_kmh.items()},
    reluctance={"tertiary": 1.2, "tertiary_link": 1.2, "unclassified": 2, "road": 2, "residential": 4, "service": 4}
    | _each(8, "living_street parking_aisle driveway alley drive-through track pedestrian"),
    top_kmh=80,
    weight_t=26,
    length_m=10,
    height_m=4,
    width_m=2.55,
    no_turning_on=_SMALL_STREETS,
    turn_s=12,
    u_turn_s=60,
    signal_s=4,
)

BIKE = Profile(
    name="bike",
    access_keys=("bicycle", "vehicle"),
    speeds_kmh=_each(16, f"cycleway trunk_link {_MAIN_ROADS} {_SIDE_STREETS}")
    | {"living_street": 12, "service": 14, "track": 12, "path": 12, "ferry": 10},
    permitted_speeds_kmh=_each(16, "motorway motorway_link busway") | _each(10, "footway pedestrian bridleway pier"),
    pushing=("footway", "pedestrian", "platform", "pier", "steps", "corridor", "elevator"),
    reluctance=_each(1.15, f"{_SIDE_STREETS} path track footway pedestrian")
    | _each(1.3, "tertiary tertiary_link")
    | _each(1.5, "secondary secondary_link")
    | _each(1.8, "primary primary_link")
    | _each(4, "trunk trunk_link motorway motorway_link steps"),
    lane_reluctance=1.1,
    surface_kmh=_each(13, "compacted fine_gravel paving_stones grade2")
    | _each(10, "sett unpaved gravel dirt earth ground grade3 bad")
    | _each(7, "cobblestone unhewn_cobblestone pebblestone grass grade4 very_bad")
    | _each(4, "sand mud grade5 horrible very_horrible"),
    stopped_by=(*_WALLS, "turnstile", "full-height_turnstile"),
    max_sac_scale=1,
    max_mtb_scale=1,
    turn_s=5,
    u_turn_s=10,
    signal_s=4,
    gate_s=5,
    slope_model="cycling",
)

FOOT = Profile(
    name="foot",
    access_keys=("foot",),
    speeds_kmh=_each(5, f"footway pedestrian path track cycleway platform pier corridor {_MAIN_ROADS} {_SIDE_STREETS}")
    | {"steps": 2.5, "elevator": 2.5, "via_ferrata": 0.5, "ferry": 10},
    permitted_speeds_kmh=_each(5, "bridleway busway trunk_link motorway motorway_link"),
    reluctance={"trunk": 1.5, "primary": 1.1, "primary_link": 1.1},
    uninvited_reluctance={"cycleway": 1.5},
    surface_kmh=_each(3.5, "sand mud"),
    is_vehicle=False,
    stopped_by=_WALLS,
    max_sac_scale=2,
    signal_s=4,
    slope_model="walking",
)

PROFILES = {profile.name: profile for profile in (CAR, BIKE, FOOT, TRUCK)}
