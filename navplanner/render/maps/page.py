"""Put a page together: Leaflet, the files in static/ and the data, all inside one document."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from xstatic.pkg import leaflet

from navplanner.render.maps.packing import compact_json
from navplanner.render.text.plain import printable

STATIC = Path(__file__).with_name("static")
LEAFLET = Path(leaflet.BASE_DIR)
STYLE_IMAGE = re.compile(r"url\(images/(.+?)\)")
NO_SCRIPT = "<noscript>This page needs JavaScript. Street maps are © OpenStreetMap contributors.</noscript>"

# "<" could close the script, and "{{", "{%" and "{#" mean something to Jinja, which folium and notebooks use.
# In JSON these only ever stand inside strings, where an escape means the same.
ACTIVE = re.compile(r"<|\{(?=[{%#])")


def static(*names: str, folder: Path = STATIC) -> tuple[Path, ...]:
    return tuple(folder / name for name in names)


COMMON = static("page.css", "elements.js", "packing.js", "view_canvas.js", "base_map.js")
BASE_MAP = static("scenery.js", "label_space.js", "place_names.js", "route_names.js", "street_names.js", "scale_bar.js")
PANEL = static("panel.css", "panel.js", "panel_rows.js", "paper.css", "paper.js")
HEIGHTS = static("height_profile.css", "height_profile.js")
TABLES = static("value_shapes.js", "value_layer.js", "legend.css", "legend.js")
RESULTS = static("pin_spacing.js", "result_layer.js", "chosen_route.js", "directions.js", "matrix_table.js", "scene.js")
MAP = BASE_MAP + static("map.css", "controls.js") + PANEL + HEIGHTS + TABLES + RESULTS


class Page(NamedTuple):
    """`files` are styles and scripts. One script defines `start`, which is called with `data`."""

    files: Sequence[Path]
    data: Any

    def head(self) -> str:
        styles = STYLE_IMAGE.sub(lambda url: f"url({leaflet_image(url[1])})", _read(LEAFLET / "leaflet.css"))
        library = _read(LEAFLET / "leaflet.js").partition("//# sourceMappingURL")[0]
        return f"<style>{styles}\n{self._joined('.css')}</style>\n<script>{library}</script>"

    def script(self, ending: str) -> str:
        """The scripts in a scope of their own."""
        return f'(() => {{\n"use strict";\n{self._joined(".js")}\n{ending}\n}})();'

    def html(self) -> str:
        script = self.script(f"start({script_json(self.data)});")
        return _read(STATIC / "page.html").format(head=self.head(), no_script=NO_SCRIPT, script=script)

    def _joined(self, suffix: str) -> str:
        return "\n".join(_read(file) for file in (*COMMON, *self.files) if file.suffix == suffix)


def script_json(data: Any) -> str:
    """The only way that text from a map or a user enters a page."""
    text = printable(compact_json(data))
    return ACTIVE.sub(lambda active: f"\\u{ord(active[0]):04x}", text)


def leaflet_image(name: str) -> str:
    return f"data:image/png;base64,{b64encode((LEAFLET / 'images' / name).read_bytes()).decode()}"


@cache
def _read(file: Path) -> str:
    return file.read_text("utf-8")
