"""The directions in which a way may be travelled."""

from collections.abc import Sequence

from navplanner.streets.network.profiles import Profile
from navplanner.streets.osm.roads import Tags

FORWARD, BACKWARD = BOTH = "forward", "backward"
ONE_WAY_VALUES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("yes", "true", "1"), (FORWARD,)),
    **dict.fromkeys(("-1", "reverse"), (BACKWARD,)),
    **dict.fromkeys(("no", "false", "0", "alternating"), BOTH),
    "reversible": (),
}
LANE_KEYS = ("cycleway", "cycleway:left", "cycleway:right", "cycleway:both")
LANES = ("lane", "track", "share_busway", "opposite", "opposite_lane", "opposite_track", "opposite_share_busway")
WITHOUT_VEHICLES = ("steps", "corridor", "via_ferrata")


def open_directions(tags: Tags, profile: Profile, kind: str) -> tuple[str, ...]:
    own = _own_directions(tags, profile, kind)
    lighter = _stated_directions(tags, profile.lighter_keys)
    if lighter is None or _stated_directions(tags, profile.access_keys[:1]) is not None:
        return own
    return tuple(direction for direction in own if direction in lighter)


def _stated_directions(tags: Tags, stems: Sequence[str]) -> tuple[str, ...] | None:
    for stem in stems:
        if (value := tags.get(f"oneway:{stem}")) in ONE_WAY_VALUES:
            return ONE_WAY_VALUES[value]
    return None


def _own_directions(tags: Tags, profile: Profile, kind: str) -> tuple[str, ...]:
    if (stated := _stated_directions(tags, profile.access_keys)) is not None:
        return stated
    if not profile.is_vehicle:
        return walking_directions(tags, kind)
    if profile.lane_reluctance is not None and _has_contraflow(tags):
        return BOTH
    implied = kind in ("motorway", "motorway_link") or tags.get("junction") in ("roundabout", "circular")
    return ONE_WAY_VALUES.get(tags.get("oneway", ""), (FORWARD,) if implied else BOTH)


def walking_directions(tags: Tags, kind: str) -> tuple[str, ...]:
    """A plain `oneway` is for vehicles, except where there are none for it to mean."""
    if (value := tags.get("oneway:foot")) in ONE_WAY_VALUES:
        return ONE_WAY_VALUES[value]
    conveying, signed = tags.get("conveying", "no"), ONE_WAY_VALUES.get(tags.get("oneway", ""), BOTH)
    if len(signed) == 1 and (kind in WITHOUT_VEHICLES or conveying != "no"):
        return signed
    return (conveying,) if conveying in BOTH else BOTH


def _has_contraflow(tags: Tags) -> bool:
    against = ("no", "yes") if tags.get("oneway") == "-1" else ("no", "-1")
    return any(
        tags.get(key, "").startswith("opposite") or (tags.get(key) in LANES and tags.get(f"{key}:oneway") in against)
        for key in LANE_KEYS
    )
