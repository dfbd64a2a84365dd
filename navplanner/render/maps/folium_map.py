"""Results as the layers of a folium.Map. A saved page is this map, saved."""

import html
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import folium
from folium.template import Template
from xstatic.pkg import jquery

from navplanner.errors import BadInput
from navplanner.render.maps.layers import with_packed_areas
from navplanner.render.maps.packing import Json, packed_bytes
from navplanner.render.maps.page import MAP, NO_SCRIPT, Page, leaflet_image, script_json, static
from navplanner.render.maps.scene import Scene
from navplanner.render.results import either_spelling, flatten, with_traffic_on_streets
from navplanner.render.text.plain import printable
from navplanner.render.text.wording import Wording

MARKER_IMAGES = {"iconUrl": "marker-icon.png", "iconRetinaUrl": "marker-icon-2x.png", "shadowUrl": "marker-shadow.png"}


def draw_map(
    *results: Any, colour: Any = None, color: Any = None, language: str = "en", units: str = "metric",
    on_earth: bool | None = None, depart: Any = None,
) -> folium.Map:  # fmt: skip
    """A folium map that needs no network. Show it in a notebook, add layers to it or `save` it.

    Each result is a `folium.GeoJson` layer, under any that you add.

    Args:
        results: Any results on streets, GeoDataFrames, planners and the solutions of `find_path` on a graph with
            coordinates, or lists of them. A planner adds its streets and closures.
        colour: What colours the rows of a frame, `Routes`, `Nearest` or `Reaches`: the name of a column, a Series,
            which is matched by its index, or a value for each row.
        color: The same.
        language: Of the directions and the panel, such as "en" or "zh".
        units: "metric" or "imperial".
        on_earth: Whether a searched graph's x and y are longitude and latitude. False draws it on a plane, as for a
            floor plan. By default it is guessed.
        depart: The time at which a `Traffic` colours the planner's streets. By default, its slowest hour.
    """
    if not (shown := with_traffic_on_streets(flatten(results), depart)):
        raise BadInput("There is nothing to draw.")
    wording = Wording(language, units)
    scene = Scene(shown, wording, on_earth=on_earth, colour=either_spelling(colour, color))
    described, canvas = scene.description(), ResultMap()
    layers = [ResultLayer(each, described["meridian"]) for each in described.pop("layers")]
    settings = {key: described.pop(key) for key in ("words", "language", "units", "is_on_earth")}
    streets = scene.streets(taken_bytes=packed_bytes(described) + sum(layer.size_bytes for layer in layers))

    page = canvas.page_name
    _Script(f"var {page} = new navplanner.MapPage(", [canvas], f", {script_json(settings)});").add_to(canvas)
    OfflineLayer(streets, wording.say("Streets (offline)"), control=scene.is_on_earth).add_to(canvas)
    for layer in layers:
        layer.add_to(canvas)
    _Script(f"{page}.show({script_json(described)}, [", layers, "]);").add_to(canvas)
    figure: Any = canvas.get_root()
    figure.title = _as_html(described["title"])
    return canvas


class ResultMap(folium.Map):
    """It has one LayerControl, the user's if there is one, which lists every layer whenever that was added."""

    def __init__(self) -> None:
        super().__init__(location=(0, 0), zoom_start=2, tiles=None, zoom_control=False, font_size="12px")
        self.default_js, self.default_css = [], []
        self.page_name = f"{self.get_name()}_page"
        self._control = folium.LayerControl()

    def render(self, **options: Any) -> Any:
        figure: Any = self.get_root()
        if not isinstance(figure.script, _SeparateScripts):
            figure.script = _SeparateScripts(figure.script)
        figure.header.add_child(_Verbatim(_head()), name="navplanner")
        figure.html.add_child(_Verbatim(NO_SCRIPT), name="navplanner")
        if any(isinstance(part, folium.Icon) for part in _descendants(self)):
            defaults = {folium.JavascriptLink: folium.Map.default_js, folium.CssLink: folium.Map.default_css}
            for link, files in defaults.items():
                for name, url in files:
                    if name.startswith(("awesome", "glyphicons")):
                        figure.header.add_child(link(url), name=name)
        own = [
            each for each in self._children.values() if type(each) is folium.LayerControl and each is not self._control
        ]
        controls = own or [self._control]
        ending = _Script(f"{self.page_name}.complete(", controls[-1:], ");", name=f"{self.page_name}_tiles")
        # A figure keeps the scripts of an earlier rendering in their order, and a control must follow all layers.
        for each in (self._control, *own, ending):
            self._children.pop(each.get_name(), None)
            figure.script._children.pop(each.get_name(), None)
        for each in (*controls, ending):
            self.add_child(each)
        super().render(**options)


class _Verbatim(folium.Element):
    """folium would read a plain Element's text as a Jinja template."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text

    def render(self, **options: Any) -> str:
        return self.text


class _SeparateScripts(folium.Element):
    """folium has one script for a whole page, so an add-on that fails would stop all that follow it."""

    def __init__(self, joined: Any) -> None:
        super().__init__()
        self._parent = joined._parent
        for name, script in joined._children.items():
            self.add_child(script, name=name)

    def render(self, **options: Any) -> str:
        return "\n</script><script>\n".join(script.render(**options) for script in self._children.values())


class _Scripted(folium.MacroElement):
    """Its script goes into the page as it stands, with no template."""

    _template = Template("")

    def script(self) -> str:
        raise NotImplementedError

    def render(self, **options: Any) -> Any:
        figure: Any = self.get_root()
        figure.script.add_child(_Verbatim(self.script()), name=self.get_name())
        super().render(**options)


class _Script(_Scripted):
    """Text around the names of some elements, which are looked up only when it is rendered."""

    def __init__(self, before: str, elements: Sequence[Any], after: str, name: str = "") -> None:
        super().__init__()
        self._before, self._elements, self._after, self._own_name = before, elements, after, name

    def script(self) -> str:
        return self._before + ", ".join(each.get_name() for each in self._elements) + self._after

    def get_name(self) -> str:
        return self._own_name or super().get_name()


class OfflineLayer(_Scripted, folium.map.Layer):
    """The base map, drawn from the map file."""

    def __init__(self, streets: Json | None, name: str, *, control: bool) -> None:
        super().__init__(name=_as_html(name), control=control)
        self._name, self._streets = "OfflineLayer", streets

    def script(self) -> str:
        page: Any = self._parent
        return f"var {self.get_name()} = {page.page_name}.offline({script_json(self._streets)});"


class ResultLayer(_Scripted, folium.GeoJson):
    """Its `data` has a result's lines, areas and pins, with how each is drawn."""

    def __init__(self, described: Json, meridian: float) -> None:
        super().__init__(described.pop("shapes"), name=_as_html(described.pop("name")))
        self._described = described | {"meridian": meridian}

    @property
    def size_bytes(self) -> int:
        return len(self.script().encode())

    def script(self) -> str:
        described = with_packed_areas(self._described | {"shapes": self.data})
        return f"var {self.get_name()} = navplanner.resultLayer({script_json(described)});"

    def _get_self_bounds(self) -> Any:
        return self._described["bounds"] or [[None, None], [None, None]]


def _as_html(text: str) -> str:
    """Leaflet takes a layer's name for HTML, and folium passes it through Jinja once more."""
    return html.escape(printable(text)).replace("{", "&#123;")


def _head() -> str:
    """Our scripts, and what folium's expect: its popups use jQuery, and its markers Leaflet's images."""
    page = Page(MAP + static("map_page.js"), None)
    library = Path(jquery.BASE_DIR, "jquery.min.js").read_text("utf-8")
    images = script_json({option: leaflet_image(name) for option, name in MARKER_IMAGES.items()})
    icons = f'L.Icon.Default.imagePath = "";\nL.Icon.Default.mergeOptions({images});'
    ours = f"var navplanner = {page.script('return { MapPage, resultLayer };')}"
    return f'<link rel="icon" href="data:,">\n{page.head()}<script>{library}\n{icons}\n{ours}</script>'


def _descendants(element: Any) -> Iterator[Any]:
    for child in element._children.values():
        yield child
        yield from _descendants(child)
