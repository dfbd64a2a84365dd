// The map under the results: drawn from the map file itself, so that it needs no network.

const LAND_COLOUR = "#f5f3ee";
const PALE_VEIL = "#fafafa99";
// From the top of the pile to the bottom. Widths are pixels at zoom 16. `far` is the colour of a road too thin to case.
const ROAD_STYLES = {
  motorway: { width: 9, fill: "#f9c88f", edge: "#dfa162", far: "#e9a257", fromZoom: 0, namedFrom: 13 },
  primary: { width: 8.2, fill: "#fde6a8", edge: "#dfbd6e", far: "#e6b952", fromZoom: 0, namedFrom: 13 },
  secondary: { width: 7.2, fill: "#fff6d0", edge: "#d8ca96", far: "#d9c47f", fromZoom: 0, namedFrom: 14 },
  tertiary: { width: 6.4, fill: "#ffffff", edge: "#b3ad9f", far: "#b5ae9f", fromZoom: 0, namedFrom: 14.5 },
  street: { width: 5, fill: "#ffffff", edge: "#bfb9ac", far: "#c3bdaf", fromZoom: 0, namedFrom: 15 },
  service: { width: 2.7, fill: "#fdfdfb", edge: "#cfcabf", far: "#d3cec3", fromZoom: 13, namedFrom: 16.5 },
  cycleway: { width: 1.1, far: "#9cc3ab", fromZoom: 13, namedFrom: 17 },
  path: { width: 1, far: "#c9bfae", dash: [3, 2.5], fromZoom: 14, namedFrom: 17 },
  ferry: { width: 1.1, far: "#79a9d1", dash: [7, 6], fromZoom: 0, namedFrom: 14 },
};
const NARROWEST_CASED_PX = 2;
const DASHED_FROM_ZOOM = 15;
const TUNNEL_OPACITY = 0.7;
const TUNNEL_FILL = "#f1eee6";
// On a small map every street and path matters, even when all of it is in view.
const FEW_STREETS = 1500;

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
    return this.data.names?.[this.data.name[street]];
  }

  isTunnel(street) {
    return Boolean(this.data.is_tunnel?.[street]);
  }
}

function roadWidth(style, zoom) {
  return Math.max(style.width * 2 ** (0.6 * (zoom - 16)), style.width / 5, 0.6);
}

/** `networks` are the mode's own streets, then the roads closed to it. They share one pile, so that junctions join. */
function drawStreets(networks, context, view) {
  const pile = Object.values(ROAD_STYLES).reverse();
  const [tunnels, surface] = [0, 1].map(() => new Map(pile.map((style) => [style, networks.map(() => [])])));
  networks.forEach((streets, network) => {
    const showsAll = network === 0 && streets.count < FEW_STREETS;
    for (const street of streets.within(view)) {
      const style = streets.style(street);
      if (view.zoom < style.fromZoom && !showsAll) continue;
      (streets.isTunnel(street) ? tunnels : surface).get(style)[network].push(street);
    }
  });
  const cased = pile.filter((style) => style.fill && roadWidth(style, view.zoom) >= NARROWEST_CASED_PX);

  for (const level of [tunnels, surface]) {
    const stroke = (style, pen) =>
      networks.forEach((streets, network) => streets.stroke(level.get(style)[network], context, view, pen));
    context.globalAlpha = level === tunnels ? TUNNEL_OPACITY : 1;
    for (const style of pile) {
      const width = roadWidth(style, view.zoom);
      if (cased.includes(style)) {
        stroke(style, { colour: style.edge, width: width + 1.5, dash: level === tunnels ? [4, 3] : [] });
      } else {
        const dash = view.zoom >= DASHED_FROM_ZOOM || style === ROAD_STYLES.ferry ? style.dash : [];
        stroke(style, { colour: style.far, width: style.fill ? width : Math.min(width, 1.6), dash });
      }
    }
    context.globalAlpha = 1;
    for (const style of cased) {
      stroke(style, { colour: level === tunnels ? TUNNEL_FILL : style.fill, width: roadWidth(style, view.zoom) });
    }
  }
}

/** The layer. It is blank until `show` gives it what base_map.py described, unpacked. Only the streets are required. */
const OfflineMap = L.LayerGroup.extend({
  /** Under colours that carry a meaning, its own stand back. */
  isPale: false,
  /** Layers whose `drawNames` comes before its own. */
  namedLayers: () => [],

  onAdd(map) {
    if (!this.names) {
      const ground = new ViewCanvas((context, view) => this.streets && this.drawGround(context, view), {
        pane: "tilePane",
        margin: 0.25,
      });
      this.names = new ViewCanvas((context, view) => this.drawNames(map, context, view), {
        pane: pane(map, "names", 390),
      });
      this.addLayer(ground).addLayer(this.names);
    }
    L.LayerGroup.prototype.onAdd.call(this, map);
  },

  show(data) {
    this.streets = data && new Streets(data);
    const closed = data?.closed_roads && new Streets({ ...data, ...data.closed_roads });
    this.networks = [this.streets, closed].filter(Boolean);
    this.scenery = data?.scenery && new Scenery(data.scenery, data.meridian);
    this.invoke("redraw");
  },

  /** The land is painted here, since printers drop CSS backgrounds. */
  drawGround(context, view) {
    context.fillStyle = LAND_COLOUR;
    context.fillRect(0, 0, view.width, view.height);
    this.scenery?.draw(context, view);
    drawStreets(this.networks, context, view);
    this.scenery?.drawOverRoads(context, view);
    if (!this.isPale) return;
    context.fillStyle = PALE_VEIL;
    context.fillRect(0, 0, view.width, view.height);
  },

  /** Whatever is written first keeps its room. */
  drawNames(map, context, view) {
    if (!this.streets && !this.namedLayers().length) return;
    const [space, routes] = [new LabelSpace(view), routesOn(map)];
    space.keepClearOf(map, routes);
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    for (const layer of this.namedLayers()) layer.drawNames(space, context, view);
    if (!this.streets) return;
    const places = this.scenery ? placesInView(this.scenery.labels, view) : [];
    const [major, minor] = [true, false].map((side) => places.filter(({ style }) => !style.yields === side));
    drawPlaceNames(major, space, context);
    drawRouteNames(map, routes, this.streets, space, context, view);
    drawStreetNames([...this.networks, this.scenery?.lines].filter(Boolean), space, context, view);
    drawPlaceNames(minor, space, context);
  },

  /** Names follow the routes, so they are placed again when those change. */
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
