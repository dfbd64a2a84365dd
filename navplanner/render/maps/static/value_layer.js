// The rows of a table from table_scene.py, on one canvas, and what the page says of the one under the pointer.

const POINTER_REACH_PX = { mouse: 8, finger: 18 };
const SAME_SPOT_PX = 0.05;
const MOST_ROWS_TOLD = 4;
// Marks lie over other rows, which their names would hide.
const MOST_NAMED = { points: 400, marks: 25 };
const POINT_TEXT = { font: "600 12px", colour: "#1c2028", halo: "#ffffff" };

const ValueLayer = ViewCanvas.extend({
  initialize(table, meridian, pane) {
    const { rings, lines, points } = table.lines;
    this.table = table;
    this.isMarks = table.keys[0]?.sign === "mark";
    this.points = new ValuePoints(points, table, meridian);
    this.shapes = [new ValueAreas(rings, table, meridian), new ValueLines(lines, table, meridian), this.points];
    const draw = (context, view) => this.shapes.forEach((shapes) => shapes.draw(context, view));
    ViewCanvas.prototype.initialize.call(this, draw, { pane, margin: 0.25, className: "np-values" });
  },

  text(part, row) {
    const { distinct, which } = this.table.texts[part];
    return distinct[which[row]];
  },

  /** Beside its points, where few are in view. */
  drawNames(space, context, view) {
    const points = this.points.within(view);
    if (points.length > MOST_NAMED[this.isMarks ? "marks" : "points"]) return;
    const spots = points.map((point) => this.points.pixels(point, view)[0]);
    for (const spot of spots) space.take(boxAround(spot, 4));
    useLettering(context, POINT_TEXT);
    points.forEach((point, at) => {
      const name = this.text("name", this.points.row[point]);
      const halfWidth = context.measureText(name).width / 2;
      const fits = (middle) => space.claim(name, [boxAround(middle, halfWidth, NAME_HALF_HEIGHT_PX)]);
      const middle = name && [1, -1].map((side) => spots[at].add([side * (halfWidth + 10), 0])).find(fits);
      if (middle) writeWithHalo(context, [{ text: name, point: middle }]);
    });
  },

  /** The nearest of its shapes of one `dimension`, and any others on the same spot. */
  pick(dimension, point, view, reach) {
    const shapes = this.shapes[2 - dimension];
    const near = shapes.near(point, view, reach).sort((a, b) => a.gap - b.gap);
    const found = near.filter(({ gap }) => gap <= near[0].gap + SAME_SPOT_PX).map(({ shape }) => shape);
    return found.length > 0 && { layer: this, shapes, found, gap: near[0].gap };
  },

  describe(row) {
    const [name, id, value, detail] = ["name", "id", "value", "detail"].map((part) => this.text(part, row));
    const key = this.table.keys[this.table.key[row]];
    return element(
      "p",
      {},
      element("b", {}, name || id),
      name && id && element("small", {}, id),
      value && element("span", { class: "np-value" }, valueSwatch({ ...key, shape: "dot" }), value),
      detail && element("small", {}, detail),
    );
  },
});

/** The top one first. */
function valueLayersOn(map) {
  const layers = [];
  map.eachLayer((layer) => layer instanceof ValueLayer && layers.unshift(layer));
  const height = (layer) => Number(layer.getPane().style.zIndex);
  return layers.sort((a, b) => height(b) - height(a));
}

/** Canvases take no events, so the map's own are used. */
class ValuePointer {
  constructor(map) {
    this.map = map;
    this.shown = L.layerGroup().addTo(map);
    this.tooltip = L.tooltip({ className: "np-told", offset: [10, 0], opacity: 1, permanent: true });
    this.pane = pane(map, "np-pointed", 388);
    map.on("mousemove click", (event) => this.point(event));
    map.on("movestart mouseout overlayremove", () => this.clear());
  }

  clear() {
    this.shown.clearLayers();
    this.map.getContainer().classList.remove("np-pointing");
  }

  point({ latlng, originalEvent }) {
    const { map } = this;
    this.clear();
    if (originalEvent.buttons || originalEvent.target.closest(".leaflet-control, .leaflet-marker-icon")) return;
    const view = { zoom: map.getZoom(), scale: 2 ** map.getZoom(), left: 0, top: 0 };
    const reach = POINTER_REACH_PX[originalEvent.pointerType === "touch" ? "finger" : "mouse"];
    const picked = this.pick(map.project(latlng), view, reach);
    if (!picked) return;
    const { layer, shapes, found } = picked;
    const rows = [...new Set(found.map((shape) => shapes.row[shape]))];
    const more = rows.length > MOST_ROWS_TOLD && element("p", {}, say("{} others", rows.length - MOST_ROWS_TOLD));
    const content = element("div", {}, rows.slice(0, MOST_ROWS_TOLD).map((row) => layer.describe(row)), more);
    const style = { color: "#1c2028", weight: 2, fill: false, interactive: false, pane: this.pane };
    this.shown.addLayer(shapes.outline(found[0], view, (pixel) => map.unproject(pixel), style));
    // First, since a hidden tooltip has no size for Leaflet to place it by.
    map.getContainer().classList.add("np-pointing");
    this.shown.addLayer(this.tooltip.setLatLng(latlng).setContent(content));
  }

  /** Points come before lines, and lines before areas. A mark wins anywhere on its face. */
  pick(point, view, reach) {
    const layers = valueLayersOn(this.map);
    const gap = ({ layer, gap }) => gap - (layer.isMarks ? MARK_RADIUS_PX : 0);
    for (const dimension of [0, 1, 2]) {
      const picks = layers.map((layer) => layer.pick(dimension, point, view, reach)).filter(Boolean);
      if (picks.length) return picks.sort((a, b) => gap(a) - gap(b))[0];
    }
  }
}
