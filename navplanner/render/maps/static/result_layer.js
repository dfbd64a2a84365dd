// A layer from layers.py. Each kind has a pane below Leaflet's own, so that a user's layers lie on top.

const PANES = { graph: 310, search: 320, points: 330, reach: 340, change: 360, route: 380 };
const MOST_IN_SVG = 3000;

const STYLES = {
  leg: ({ colour }) => ({ color: colour, weight: 4.5, opacity: 0.6, className: "np-option" }),
  path: ({ colour }) => ({ color: colour, weight: 5.5, className: "np-route" }),
  edge: ({ colour }) => ({ color: colour, weight: 1.6, interactive: false }),
  moved: () => ({ color: "#4d5159", weight: 2.5, dashArray: "0.1 6", interactive: false }),
  band: ({ colour, dash }) => ({
    color: colour,
    weight: dash ? 2 : 1.2,
    dashArray: dash,
    opacity: 0.8,
    fillOpacity: 0.34,
    className: "np-band",
  }),
};

/** Closed and avoided streets, and those with a new speed. */
function changeStyle({ role, colour, dash }) {
  const line = { color: colour, weight: dash ? 3 : 2, dashArray: dash, lineCap: "butt" };
  return { ...line, fillOpacity: 0.12, className: `np-${role}` };
}

function tooltip(layer, text, options = { sticky: true }) {
  return text ? layer.bindTooltip(element("span", {}, text), options) : layer;
}

const ResultLayer = L.GeoJSON.extend({
  initialize({ kind, shapes, bulk, bounds, meridian }, { markers = true } = {}) {
    Object.assign(this, { kind, meridian, extent: bounds && L.latLngBounds(bounds), legs: [] });
    L.GeoJSON.prototype.initialize.call(this, shapes, {
      pane: `np-${kind}`,
      filter: ({ geometry }) => markers || geometry.type !== "Point",
      style: ({ geometry, properties }) => (geometry.type === "Point" ? {} : this.styleOf(properties)),
      pointToLayer: ({ properties }, point) => this.pin(properties, point),
      onEachFeature: (feature, layer) => this.complete(feature.properties, layer),
    });
    const add = (part) => (part.ring_counts ? this.addArea(part) : this.addBulk(part));
    this.ready = unpack(bulk).then((parts) => parts.forEach(add));
  },

  /** Known before the packed shapes are, as folium's FitOverlays needs. */
  getBounds() {
    return L.latLngBounds([]).extend(this.extent);
  },

  beforeAdd(map) {
    pane(map, this.options.pane, PANES[this.kind]);
    // A canvas would take the clicks of all below it, but the lowest panes have nothing below them.
    if (PANES[this.kind] <= PANES.points) map.getPane(this.options.pane).style.pointerEvents = "auto";
  },

  styleOf(properties) {
    return (STYLES[properties.role] ?? changeStyle)(properties);
  },

  complete({ role, tooltip: text }, layer) {
    tooltip(layer, text);
    if (role !== "leg" && role !== "path") return;
    L.setOptions(layer, { isRoute: true, bubblingMouseEvents: false });
    const { weight, opacity = 1 } = layer.options;
    const casing = { color: "#ffffff", weight: weight + 3.5, opacity, interactive: false };
    this.addLayer(L.polyline(layer.getLatLngs(), { ...casing, pane: this.options.pane }));
    if (role === "leg") this.legs.push(layer);
  },

  pin(pin, point) {
    if (pin.role === "node") {
      const label = { permanent: true, direction: "right", offset: [-2, -10], className: "np-node" };
      return tooltip(L.circleMarker(point, dotStyle({ radius: 5, ...pin }, this.options.pane)), pin.label, label);
    }
    const isShared = pin.listed.length > 1;
    const rows = pin.listed.map(({ mark, label, detail }) =>
      element("p", {}, element("b", {}, isShared ? `${mark}. ${label}` : label), element("br"), detail),
    );
    const title = pin.listed.map(({ label }) => label).join(", ");
    return pinMarker(point, pin, { title }).bindPopup(element("div", {}, rows));
  },

  addArea({ lines, ring_counts: ringCounts, ...properties }) {
    const rings = latLngs(lines, this.meridian);
    let at = 0;
    const polygons = Array.from(ringCounts, (count) => rings.slice(at, (at += count)));
    const area = L.polygon(polygons, { ...this.styleOf(properties), pane: this.options.pane });
    this.addLayer(tooltip(area, properties.tooltip));
  },

  addBulk({ lines, labels, ...properties }) {
    const { pane } = this.options;
    const shapes = latLngs(lines, this.meridian);
    // Changes lie above the bands, where a canvas would take their tooltips.
    if (shapes.length > MOST_IN_SVG && this.kind !== "change") this.canvas ??= L.canvas({ pane });
    const renderer = this.canvas;
    if (properties.role !== "dots") {
      const line = L.polyline(shapes, { ...this.styleOf(properties), pane, renderer });
      this.addLayer(tooltip(line, properties.tooltip));
    } else {
      const style = { ...dotStyle(properties, pane), renderer, interactive: Boolean(labels) };
      shapes.forEach(([point], at) => this.addLayer(L.circleMarker(point, { ...style, label: labels?.[at] })));
      // Tooltips are made when wanted, as there may be 50,000.
      this.on("mouseover click", ({ propagatedFrom: dot }) => {
        if (dot?.options.label && !dot.getTooltip()) tooltip(dot, dot.options.label).openTooltip();
      });
    }
  },
});

function dotStyle({ radius, colour }, pane) {
  return { radius, color: "#ffffff", weight: radius / 3, fillColor: colour, fillOpacity: 1, pane };
}

function resultLayer(description, options) {
  return new ResultLayer(description, options);
}
