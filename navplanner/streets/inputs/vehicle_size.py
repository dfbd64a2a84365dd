"""A vehicle's weight and size, as people type them."""

from collections.abc import Mapping
from dataclasses import replace

from navplanner.errors import BadInput
from navplanner.phrase import Phrase
from navplanner.streets.network.profiles import LARGEST, Profile
from navplanner.streets.network.tags.tag_values import size_m, weight_t

SIZES = {"weight": "weight_t", "height": "height_m", "width": "width_m", "length": "length_m"}


def with_sizes(profile: Profile, sizes: Mapping[str, str | None]) -> Profile:
    """`sizes` go by the keys of `SIZES`. A bare number is in tonnes or metres, and a blank one is not given."""
    given = {SIZES[name]: _amount(SIZES[name], text) for name, text in sizes.items() if text and text.strip()}
    return replace(profile, **given) if given else profile  # type: ignore[arg-type]


def _amount(field: str, text: str) -> float:
    is_weight, most = field.endswith("_t"), LARGEST[field]
    amount = (weight_t if is_weight else size_m)(text)
    # A ton is 907, 1,000 or 1,016 kg. The least is the safe reading of a limit, but not of a vehicle.
    if amount and amount <= most and not text.strip().lower().endswith(("ton", "tons")):
        return amount
    if is_weight:
        problem = Phrase('"{}" is not a weight of up to {} t. Write it as 7.5, 7500 kg or 26000 lbs.', text[:40], most)
    else:
        problem = Phrase('"{}" is not a size of up to {} m. Write it as 3.8, 380 cm or 12 ft 6 in.', text[:40], most)
    raise BadInput(problem)
