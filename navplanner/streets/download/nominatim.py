"""Look a place up with osmnx, in one request to Nominatim."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import osmnx
import requests
import shapely

from navplanner.errors import BadInput
from navplanner.streets.download.area import Area, area_within
from navplanner.streets.download.service import USER_AGENT, Answer, Service, page_text, plain
from navplanner.streets.points import LatLon, checked_coordinates

DEFAULT_URL = "https://nominatim.openstreetmap.org"
TIMEOUT_S = 60


def find_area(place: str, nominatim: Service) -> Area:
    """The best match that has a boundary."""
    match, _ = _look_up(osmnx.geocode_to_gdf, place, nominatim)
    return area_within(plain(match["display_name"][0]), shapely.make_valid(match.geometry[0]))


def find_centre(place: str, nominatim: Service) -> tuple[str, LatLon]:
    """The full name and the position of the best match."""
    centre, results = _look_up(osmnx.geocode, place, nominatim)
    return plain(results[0]["display_name"]), checked_coordinates(centre)


def _look_up(geocode: Callable[[str], Answer], place: str, nominatim: Service) -> tuple[Answer, list[Any]]:
    results: list[Any] = []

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

    with _osmnx_settings(
        nominatim_url=nominatim.url,
        http_user_agent=USER_AGENT,
        http_referer=USER_AGENT,
        requests_timeout=TIMEOUT_S,
        requests_kwargs={**osmnx.settings.requests_kwargs, "hooks": {"response": inspect}},
        use_cache=False,
        doh_url_template=None,
    ):
        try:
            return nominatim.ask(lambda: geocode(place)), results
        except BadInput:
            raise
        except TypeError:
            name = plain(results[0]["display_name"])
            raise BadInput(f'"{place}" is {name}, which has no boundary. Give a radius around it.') from None
        except (KeyError, ValueError, shapely.errors.ShapelyError) as error:
            raise nominatim.error(f"sent a place that cannot be used: {error!r}") from None


@contextmanager
def _osmnx_settings(**settings: Any) -> Iterator[None]:
    """osmnx's settings are global, and the user's own must survive."""
    before = {name: getattr(osmnx.settings, name) for name in settings}
    vars(osmnx.settings).update(settings)
    try:
        yield
    finally:
        vars(osmnx.settings).update(before)
