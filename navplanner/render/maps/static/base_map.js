// The map under the results: drawn from the streets themselves, so that it needs no network.

// From the top of the pile to the bottom. Widths are pixels at zoom 16.
const ROAD_STYLES = {
  motorway: { width: 9, fill: "#f8c291", edge: "#dc9c62", fromZoom: 0, namedFrom: 13 },
  primary: { width: 8, fill: "#fde3a7", edge: "#dcb868", fromZoom: 0, namedFrom: 13.5 },
  secondary: { width: 7, fill: "#fef5cd", edge: "#d3c48c", fromZoom: 0, namedFrom: 14 },
  tertiary: { width: 6.2, fill: "#ffffff", edge: "#c3bdb0", fromZoom: 0, namedFrom: 14.5 },
  street: { width: 4.8, fill: "#ffffff", edge: "#d2cdc2", fromZoom: 0, namedFrom: 15 },
  service: { width: 2.6, fill: "#fbfaf8", edge: "#dbd7cd", fromZoom: 12.5, namedFrom: 17 },
  cycleway: { width: 1.3, edge: "#8fb9a0", fromZoom: 12, namedFrom: 16.5 },
  path: { width: 1.1, edge: "#c2b5a3", dash: [3, 3], fromZoom: 13, namedFrom: 17 },
  ferry: { width: 1.3, edge: "#7fa8cf", dash: [7, 6], fromZoom: 0, namedFrom: 14 },
};
const NARROWEST_CASED_PX = 2.2;
const LINES_PER_STROKE = 200; // canvases slow down sharply on very long paths

class Streets extends ProjectedLines {
  constructor(streets) {
    super(streets.lines, streets.meridian);
    this.data = streets;
    this.styles = streets.classes.map((name) => ROAD_STYLES[name]);
  }

  style(street) {
    return this.styles[this.data.road_class[street]];
  }

  name(street) {
    return this.data.names[this.data.name[street]];
  }
}

function roadWidth(style, zoom) {
  return Math.max(style.width * 2 ** (0.6 * (zoom - 16)), style.width / 7, 0.6);
}

function drawStreets(streets, context, view) {
  const pile = Object.values(ROAD_STYLES)
    .filter((style) => view.zoom >= style.fromZoom)
    .reverse();
  const [tunnels, surface] = [0, 1].map(() => new Map(pile.map((style) => [style, []])));
  for (const street of streets.within(view)) {
    (streets.data.is_tunnel[street] ? tunnels : surface).get(streets.style(street))?.push(street);
  }
  const extend = (x, y, isFirst) => (isFirst ? context.moveTo(x, y) : context.lineTo(x, y));

  function stroke(lines, colour, width, dash = []) {
    Object.assign(context, {
      strokeStyle: colour,
      lineWidth: width,
      lineCap: dash.length || width < 2 ? "butt" : "round",
    });
    context.setLineDash(dash);
    for (let from = 0; from < lines.length; from += LINES_PER_STROKE) {
      context.beginPath();
      for (const line of lines.slice(from, from + LINES_PER_STROKE)) streets.walk(line, view, extend);
      context.stroke();
    }
  }

  for (const level of [tunnels, surface]) {
    const cased = pile.filter((style) => style.fill && roadWidth(style, view.zoom) >= NARROWEST_CASED_PX);
    for (const style of pile) {
      const width = roadWidth(style, view.zoom);
      if (cased.includes(style))
        stroke(level.get(style), style.edge, width + 1.6, level === tunnels ? [4, 3] : []);
      else
        stroke(
          level.get(style),
          style.edge,
          style.fill ? width : Math.min(width, 2),
          view.zoom >= 15 ? style.dash : [],
        );
    }
    for (const style of cased) {
      stroke(level.get(style), level === tunnels ? "#eeebe4" : style.fill, roadWidth(style, view.zoom));
    }
  }
}

/** The layer. It is blank until `show` gives it what base_map.py described, unpacked. */
const OfflineMap = L.LayerGroup.extend({
  onAdd(map) {
    if (!this.names) {
      const roads = new ViewCanvas((context, view) => this.streets && drawStreets(this.streets, context, view), {
        pane: "tilePane",
        margin: 0.25,
      });
      this.names = new ViewCanvas(
        (context, view) => this.streets && drawStreetNames(map, this.streets, context, view),
        { pane: pane(map, "names", 390) },
      );
      this.addLayer(roads).addLayer(this.names);
    }
    L.LayerGroup.prototype.onAdd.call(this, map);
  },

  show(data) {
    this.streets = data && new Streets(data);
    this.invoke("redraw");
  },

  /** Names keep clear of the routes, so they are placed again when those change. */
  relabel() {
    this.names?.redraw();
  },

  bounds() {
    return this.streets?.bounds();
  },

  isWhole() {
    return this.streets?.data.is_whole !== false;
  },
});
