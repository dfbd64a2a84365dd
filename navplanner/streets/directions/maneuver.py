"""One thing that a traveller is told to do, before it is put into words."""

from bisect import bisect
from dataclasses import dataclass, field

from navplanner.streets.directions.junctions import ARRIVE, CHANGE_FERRY, DEPART, MAKE_U_TURN, OSRM_KINDS
from navplanner.streets.directions.signs import IS_FERRY
from navplanner.streets.network.segments import turn_degrees
from navplanner.support.coordinates import LatLon

STRAIGHT_DEGREES, SLIGHT_DEGREES, SHARP_DEGREES = 20, 50, 135

MODIFIER_LIMITS = (-SHARP_DEGREES, -SLIGHT_DEGREES, -STRAIGHT_DEGREES, STRAIGHT_DEGREES, SLIGHT_DEGREES, SHARP_DEGREES)
MODIFIERS = ("sharp left", "left", "slight left", "straight", "slight right", "right", "sharp right")
ANGLES = [int(turn_degrees(180, degree)) for degree in range(360)]
"""By the difference of two bearings, which may be negative. Looking one up is faster than NumPy."""
MODIFIER_BY_DEGREE = [MODIFIERS[bisect(MODIFIER_LIMITS, angle)] for angle in ANGLES]
SIDES = {-1: "left", 0: None, 1: "right"}
FIXED_MODIFIERS = {MAKE_U_TURN: "uturn", CHANGE_FERRY: "straight"}


@dataclass(slots=True)
class Maneuver:
    """It begins with the fields of a NOTE. `point` and the totals count from the start of the leg."""

    kind: int
    side: int
    exit: int
    point: int
    way: int
    flags: int
    road_before: int
    road: int
    at_m: float
    at_s: float
    at_cost: float
    bearing_before: int
    bearing_after: int
    faces_signpost: bool
    """A way's `destination` is for those who follow it forward."""
    needs_care: bool
    """At a new name: the old road goes off elsewhere, or this one turns a corner at a junction."""
    leads_to: int | None = None
    """For a ramp or a slip road with no name, the way that it comes out on."""
    turns_round: bool = False
    """On departing: the traveller still faces in the direction of arrival."""
    stays: bool = False
    """Whether its road is that of the maneuver before. `road_before` may never have been mentioned."""
    is_brief: bool = False
    """At a fork: the road has just been named at two others."""
    becomes: tuple["Maneuver", ...] = ()
    """The new names that its road takes before the next maneuver."""

    # The step from here to the next maneuver, which `run_to` fills in.
    type: str = field(init=False)
    modifier: str | None = field(init=False)
    """Both as OSRM has them."""
    location: LatLon = field(init=False)
    last_point: int = field(init=False)
    distance_m: float = field(init=False)
    duration_s: float = field(init=False)
    cost: float = field(init=False)

    @property
    def is_ferry(self) -> bool:
        return self.flags & IS_FERRY != 0

    def angle(self) -> int:
        return ANGLES[self.bearing_after - self.bearing_before]

    def lead_onto(self, later: "Maneuver") -> None:
        self.way, self.flags, self.road, self.faces_signpost = later.way, later.flags, later.road, later.faces_signpost

    def absorb(self, later: "Maneuver", kind: int) -> None:
        self.lead_onto(later)
        self.kind, self.side, self.bearing_after = kind, 0, later.bearing_after

    def run_to(self, following: "Maneuver", location: LatLon) -> None:
        self.location, self.last_point, self.distance_m = location, following.point, following.at_m - self.at_m
        self.duration_s, self.cost = following.at_s - self.at_s, following.at_cost - self.at_cost
        kind, name = self.kind, OSRM_KINDS[self.kind]
        self.type = "continue" if self.stays and name == "turn" else name
        if kind in (DEPART, ARRIVE):
            self.modifier = SIDES[self.side]
        elif self.side:
            self.modifier = "slight right" if self.side > 0 else "slight left"
        else:
            self.modifier = FIXED_MODIFIERS.get(kind) or MODIFIER_BY_DEGREE[self.bearing_after - self.bearing_before]
