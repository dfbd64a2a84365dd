"""Places as the page offers them, in suggestions and in messages."""

from collections import Counter
from collections.abc import Sequence

from navplanner.render.maps.packing import Json
from navplanner.render.text.wording import Wording, phrases
from navplanner.server.page_plan import picked_stop
from navplanner.streets.places.place import Place
from navplanner.support.coordinates import LatLon
from navplanner.support.geodesy import haversine_m

SUGGESTIONS = 6


def offered_places(places: Sequence[Place], near: LatLon | None, wording: Wording) -> list[Json]:
    """Each has a `detail` that tells it from the others, and the `stop` that picking it puts in the plan."""

    def detail(place: Place) -> str:
        distance = near and wording.distance(haversine_m(*near, *place.point))
        return phrases(wording.kind(place.kind), place.beside, place.town, distance)

    lines = [(place.name, detail(place)) for place in places]
    counts = Counter(lines)
    return [
        {
            "label": wording.label(place.label),
            "detail": phrases(line[1], counts[line] > 1 and "{:.5f},{:.5f}".format(*place.point)),
            "stop": picked_stop(place),
        }
        for place, line in zip(places, lines, strict=True)
    ]
