// A layer from layers.py. Each kind has a pane below Leaflet's own, so that a user's layers lie on top.

const PANES = { graph: 310, search: 320, points: 330, reach: 340, values: 350, change: 360, route: 380, marks: 387 };
const MOST_IN_SVG = 3000;
// Changed streets lie over the routes that ignore them, unless they are so many that they would hide every route.
const OVER_ROUTES = { name: "np-over-routes", zIndex: 386, mostStreets: 2000 };
const SMALL_RING_PX = 24;
const MOST_SMALL_RINGS = 40;

const STYLES = {
  leg: ({ colour }) => ({ color: colour, weight: 4.5, opacity: 0.6, className: "np-option" }),
  path: ({ colour }) => ({ color: colour, weight: 5.5, className: "np-route" }),
  edge: ({ colour }) => ({ color: colour, weight: 1.6, interactive: false }),
  track: ({ colour }) => ({ color: colour, weight: 3, interactive: false }),
  moved: () => ({ color: "#4d5159", weight: 2.5, dashArray: "0.1 6", interactive: false }),
  band: ({ colour }) => ({ color: colour, stroke: false, fillOpacity: 0.42, className: "np-band" }),
};

/** From afar a city's band is lace, which outlines would turn into speckles. So they show only close up. */
const BandOutline = L.Polyline.extend({
  _clipPoints() {
    const isSmall = (ring) => L.bounds(ring).getSize().distanceTo([0, 0]) < SMALL_RING_PX;
    L.Polyline.prototype._clipPoints.call(this);
    if (this._parts.filter(isSmall).length > MOST_SMALL_RINGS) this._parts = [];
  },
});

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
    Object.assign(this, { kind, meridian, extent: bounds && L.latLngBounds(bounds), legs: [], pins: [] });
    L.GeoJSON.prototype.initialize.call(this, shapes, {
      pane: `np-${kind}`,
      filter: ({ geometry }) => markers || geometry.type !== "Point",
      style: ({ geometry, properties }) => (geometry.type === "Point" ? {} : this.styleOf(properties)),
      pointToLayer: ({ properties }, point) => this.pin(properties, point),
      onEachFeature: (feature, layer) => this.complete(feature.properties, layer),
    });
    const add = (part) => {
      if (part.role === "values") this.addLayer(new ValueLayer(part, meridian, this.options.pane));
      else if (part.ring_counts) this.addArea(part);
      else this.addBulk(part);
    };
    this.ready = unpack(bulk).then((parts) => parts.forEach(add));
  },

  /** Known before the packed shapes are, as folium's FitOverlays needs. */
  getBounds() {
    return L.latLngBounds([]).extend(this.extent);
  },

  beforeAdd(map) {
    pane(map, this.options.pane, PANES[this.kind]);
    pane(map, OVER_ROUTES.name, OVER_ROUTES.zIndex);
    // A canvas would take the clicks of all below it, but the lowest panes have nothing below them.
    if (PANES[this.kind] <= PANES.points) map.getPane(this.options.pane).style.pointerEvents = "auto";
  },

  styleOf(properties) {
    return (STYLES[properties.role] ?? changeStyle)(properties);
  },

  complete({ role, tooltip: text, ...style }, layer) {
    tooltip(layer, text);
    if (role === "band") this.addOutline(layer, style);
    if (role !== "leg" && role !== "path") return;
    L.setOptions(layer, { isRoute: true, bubblingMouseEvents: false });
    const { weight, opacity = 1 } = layer.options;
    const className = role === "leg" ? "np-leg-casing" : "";
    const casing = { color: "#ffffff", weight: weight + 3.5, opacity, className, interactive: false };
    this.addLayer(L.polyline(layer.getLatLngs(), { ...casing, pane: this.options.pane }));
    if (role === "leg") this.legs.push(layer);
  },

  addOutline(band, { colour, dash }) {
    const rings = band.getLatLngs().flat().map((ring) => [...ring, ring[0]]);
    const style = { color: colour, weight: dash ? 2 : 1.2, dashArray: dash, opacity: 0.8 };
    this.addLayer(new BandOutline(rings, { ...style, interactive: false, pane: this.options.pane }));
  },

  /**
   * Every route has an A and a B, so only the chosen one shows its marks. The stops of the others are dots.
   * Where none is chosen, the start stands out.
   */
  showMarks(isChosen, noneIsChosen) {
    for (const { marker, pin } of this.pins) {
      const face = element("span");
      face.style.background = pin.colour ?? "";
      const dot = L.divIcon({ html: face, className: "np-dot", iconSize: [12, 12] });
      // The chosen vehicle's pin stands for the depot that all share.
      marker.setOpacity(pin.lines && pin.role === "start" && !isChosen && !noneIsChosen ? 0 : 1);
      const isMarked = isChosen || (noneIsChosen && pin.role === "start");
      const precedence = isMarked ? marker.options.precedence : 0;
      marker.setIcon(isMarked ? pinIcon(pin) : dot).setZIndexOffset(PIN_LIFT * (precedence - 1));
    }
  },

  pin(pin, point) {
    if (pin.role === "node") {
      const offset = [pin.is_under_pin ? 10 : -2, -10];
      const label = { permanent: true, direction: "right", offset, className: "np-node" };
      return tooltip(L.circleMarker(point, dotStyle({ radius: 5, ...pin }, this.options.pane)), pin.label, label);
    }
    const isShared = pin.listed.length > 1;
    const rows = pin.listed.map((stop) => {
      const name = element("b", {}, isShared ? `${stop.mark}. ${stop.label}` : stop.label);
      return element("p", {}, name, element("br"), phrases(stop.detail), visitLines(stop));
    });
    const title = pin.listed.map(({ label }) => label).join(", ");
    const marker = pinMarker(point, pin, { title }).bindPopup(element("div", {}, rows));
    this.pins.push({ marker, pin });
    return marker;
  },

  addArea({ lines, ring_counts: ringCounts, ...properties }) {
    const rings = latLngs(lines, this.meridian);
    let at = 0;
    const polygons = Array.from(ringCounts, (count) => rings.slice(at, (at += count)));
    const area = L.polygon(polygons, { ...this.styleOf(properties), pane: this.options.pane });
    this.addLayer(area).complete(properties, area);
  },

  addOverRoutes(shapes, properties) {
    const style = { ...this.styleOf(properties), weight: properties.dash ? 3 : 4, pane: OVER_ROUTES.name };
    const casing = { color: "#ffffff", weight: style.weight + 3, className: "", interactive: false };
    this.addLayer(L.polyline(shapes, { ...style, ...casing }));
    this.addLayer(tooltip(L.polyline(shapes, style), properties.tooltip));
  },

  addBulk({ lines, labels, ...properties }) {
    const { pane } = this.options;
    const shapes = latLngs(lines, this.meridian);
    const isOverRoutes = this.kind === "change" && shapes.length <= OVER_ROUTES.mostStreets;
    if (isOverRoutes) return this.addOverRoutes(shapes, properties);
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
