"""The map page as a folium.Map, for notebooks and for adding layers of one's own."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import folium
from xstatic.pkg import jquery

from navplanner.errors import BadInput
from navplanner.render.maps.page import Page, leaflet_image, script_json
from navplanner.render.maps.scene import map_page
from navplanner.render.results import flatten

MARKER_IMAGES = {"iconUrl": "marker-icon.png", "iconRetinaUrl": "marker-icon-2x.png", "shadowUrl": "marker-shadow.png"}


def draw_map(*results: Any, language: str = "en", units: str = "metric") -> folium.Map:
    """A folium map of street results that needs no network. Show it in a notebook, add layers to it or `save` it.

    Args:
        results: Routes, trips, reaches, matrices, places, comparisons of routes and planners, or lists of them.
            A planner adds its streets and closures.
        language: Of the directions and the panel, such as "en" or "zh".
        units: "metric" or "imperial".
    """
    if not (shown := flatten(results)):
        raise BadInput("There is nothing to draw.")
    canvas = folium.Map(location=(0, 0), zoom_start=2, tiles=None, zoom_control=False)
    canvas.default_js, canvas.default_css = [], []
    canvas.add_child(_Results(map_page(shown, language=language, units=units)))
    return canvas


class _Verbatim(folium.Element):
    """folium would read a plain Element's text as a Jinja template."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text

    def render(self, **options: Any) -> str:
        return self.text


class _Results(folium.MacroElement):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page

    def render(self, **options: Any) -> Any:
        figure: Any = self.get_root()
        canvas: Any = self._parent
        figure.header.add_child(_Verbatim(self.page.head() + _what_folium_expects()), name="navplanner")
        figure.script.add_child(_Verbatim(self.page.script(canvas.get_name())), name=self.get_name())
        if any(isinstance(part, folium.Icon) for part in _descendants(canvas)):
            defaults = {folium.JavascriptLink: folium.Map.default_js, folium.CssLink: folium.Map.default_css}
            for link, files in defaults.items():
                for name, url in files:
                    if name.startswith(("awesome", "glyphicons")):
                        figure.header.add_child(link(url), name=name)


def _what_folium_expects() -> str:
    """Its popups use jQuery, and its markers Leaflet's images."""
    library = Path(jquery.BASE_DIR, "jquery.min.js").read_text("utf-8")
    images = script_json({option: leaflet_image(name) for option, name in MARKER_IMAGES.items()})
    return f'<script>{library}\nL.Icon.Default.imagePath = "";\nL.Icon.Default.mergeOptions({images});</script>'


def _descendants(element: Any) -> Iterator[Any]:
    for child in element._children.values():
        yield child
        yield from _descendants(child)
