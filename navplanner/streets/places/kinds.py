"""What people call the kinds of place that OpenStreetMap tags."""

import re
from collections.abc import Container, Mapping

# The first of these that an object has gives its kind.
KIND_KEYS = re.findall(
    r"\w+",
    "place amenity tourism leisure shop aeroway railway highway historic office craft healthcare natural "
    "waterway public_transport man_made aerialway route landuse building",
)
EVERYDAY = {
    "pharmacy": "drugstore,drug store,chemist,chemists,pharmacie,farmacia,apotheke,аптека,药店",
    "chemist": "drugstore,drug store",
    "fuel": "petrol station,gas station,filling station,petrol,加油站",
    "atm": "cash machine,cashpoint",
    "parking": "car park,parking lot,停车场",
    "toilets": "toilet,restroom,wc",
    "aerodrome": "airport,airfield,机场",
    "station": "train station,railway station",
    "train station": "station,railway station",
    "supermarket": "grocery,grocery store,超市",
    "convenience": "convenience store,corner shop",
    "cafe": "coffee,coffee shop",
    "doctors": "doctor,gp",
    "police": "police station",
    "veterinary": "vet",
    "charging station": "charger,ev charger",
    "hospital": "医院",
}


def kind_tags(tags: Mapping[str, str]) -> str:
    """A line of key=value for each."""
    return "\n".join(f"{key}={tags[key]}" for key in KIND_KEYS if tags.get(key, "no") != "no")


def kinds_called(folded: str, known: Container[str]) -> list[str]:
    """Those among the map's kinds that this word means, in the singular or the plural."""
    forms = {folded, folded.removesuffix("s"), folded.removesuffix("es"), folded.replace("ies", "y")}
    meant = [kind for kind, words in EVERYDAY.items() if not forms.isdisjoint(words.split(","))]
    return [kind for kind in sorted({*forms, *meant}) if kind in known and kind not in ("address", "street", "path")]
