"""Look a place up with osmnx, in one request to Nominatim."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import osmnx
import requests
import shapely

from navplanner.errors import BadInput
from navplanner.streets.osm.box import radius_option
from navplanner.streets.osm.download.area import Area, area_within
from navplanner.streets.osm.download.service import USER_AGENT, Service, page_text, plain
from navplanner.support.coordinates import LatLon, checked_coordinates

DEFAULT_URL = "https://nominatim.openstreetmap.org"
TIMEOUT_S = 60
# Nominatim ranks counties up to 12, and cities and municipalities from 13.
TOWN_RANKS = range(13, 26)
RADIUS_M_BY_KIND = {"city": 10_000, "town": 4000, "village": 2000, "suburb": 2000}
OTHER_RADIUS_M = 1000

Result = dict[str, Any]


def find_area(place: str, nominatim: Service) -> Area:
    """The boundary of the best match. Other results, such as a hotel that has the town's name, do not stand in."""
    results = _look_up(_ask_for_shapes, place, nominatim)
    with _blaming(nominatim):
        best = results[0]
        for result in results:
            if (boundary := _boundary(result)) and (result is best or _is_same_town(best, result, boundary)):
                return area_within(plain(result["display_name"]), boundary)
        radius = radius_option(RADIUS_M_BY_KIND.get(best.get("type", ""), OTHER_RADIUS_M))
        name = plain(best["display_name"])
    raise BadInput(f'"{place}" is {name}, which has no boundary. Add {radius} to get the land around it.')


def find_centre(place: str, nominatim: Service) -> tuple[str, LatLon]:
    """The full name and the position of the best match."""
    best = _look_up(osmnx.geocode, place, nominatim)[0]
    with _blaming(nominatim):
        return plain(best["display_name"]), _centre(best)


def _ask_for_shapes(place: str) -> None:
    # osmnx goes on to pick the first polygon of any result, and raises this if there is none.
    with suppress(TypeError):
        osmnx.geocode_to_gdf(place)


def _centre(result: Result) -> LatLon:
    return checked_coordinates((float(result["lat"]), float(result["lon"])))


def _boundary(result: Result) -> shapely.Geometry | None:
    if result.get("geojson", {}).get("type") not in ("Polygon", "MultiPolygon"):
        return None
    return shapely.make_valid(shapely.geometry.shape(result["geojson"]))


def _is_same_town(point: Result, other: Result, boundary: shapely.Geometry) -> bool:
    """A town's node and its boundary are two results where the map does not link them."""
    name, other_name = (result["display_name"].partition(",")[0] for result in (point, other))
    is_town = other.get("class") == "place" or other.get("type") == "administrative"
    return (
        point.get("class") == "place"
        and is_town
        and other.get("place_rank") in TOWN_RANKS
        and name == other_name
        and boundary.intersects(shapely.Point(_centre(point)[::-1]))
    )


def _look_up(geocode: Callable[[str], object], place: str, nominatim: Service) -> list[Result]:
    """Nominatim's results, the best first. There is at least one."""
    results: list[Result] = []

    def inspect(response: requests.Response, **_: Any) -> None:
        """Raises before osmnx sees a bad response, which it would retry silently and for ever."""
        nominatim.check_status(response)
        if response.is_redirect:
            return
        try:
            results[:] = [{**result, "display_name": result["display_name"]} for result in response.json()]
        except (ValueError, TypeError, KeyError):
            raise nominatim.error(f"sent no list of places, but: {page_text(response.content)}") from None
        if not results:
            raise BadInput(f'Nominatim knows no place called "{place}". Add the country, or give a box.')

    settings = {
        "nominatim_url": nominatim.url,
        "http_user_agent": USER_AGENT,
        "http_referer": USER_AGENT,
        "requests_timeout": TIMEOUT_S,
        "requests_kwargs": {**osmnx.settings.requests_kwargs, "hooks": {"response": inspect}},
        "use_cache": False,
        "doh_url_template": None,
    }
    # osmnx's settings are global, and the user's own must survive.
    before = {name: getattr(osmnx.settings, name) for name in settings}
    vars(osmnx.settings).update(settings)
    try:
        with _blaming(nominatim):
            nominatim.ask(lambda: geocode(place))
    finally:
        vars(osmnx.settings).update(before)
    return results


@contextmanager
def _blaming(nominatim: Service) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except (AttributeError, KeyError, TypeError, ValueError, shapely.errors.ShapelyError) as error:
        raise nominatim.error(f"sent a place that cannot be used: {error!r}") from None
