// Paint what scenery.py described: the ground, water, railways and buildings.

const WATER_COLOUR = "#aad4ef";
const UNMAPPED_RGB = "235 234 231";
// Water covers the ground, and decks cover the water.
const [GROUND_LEVEL, WATER_LEVEL, DECK_LEVEL] = [0, 1, 2];
const AREA_STYLES = {
  residential: { fill: "#efece6" },
  commercial: { fill: "#f5f0e6" },
  industrial: { fill: "#ebe9ea" },
  campus: { fill: "#f1ecdc", fromZoom: 13 },
  hospital: { fill: "#f7e6e3", fromZoom: 13 },
  farmland: { fill: "#eff1de" },
  grass: { fill: "#dbedcb" },
  scrub: { fill: "#d6e6c6" },
  park: { fill: "#cde8bf" },
  wood: { fill: "#c6e2bb" },
  cemetery: { fill: "#d2e2cb" },
  pitch: { fill: "#bce1c3", edge: "#abd4b4", fromZoom: 13 },
  sand: { fill: "#f7edcd" },
  rock: { fill: "#e7e4de" },
  ice: { fill: "#f2f9fc" },
  square: { fill: "#faf9f6", edge: "#e0dcd3", fromZoom: 14 },
  // An edge of the same colour hides the seams between the tiles of a large area.
  sea: { fill: WATER_COLOUR, edge: WATER_COLOUR, level: WATER_LEVEL },
  water: { fill: WATER_COLOUR, edge: WATER_COLOUR, level: WATER_LEVEL },
  pool: { fill: "#bfe2f4", level: WATER_LEVEL, fromZoom: 16 },
  pier: { fill: LAND_COLOUR, level: DECK_LEVEL },
  bridge: { fill: "#e6e3dc", level: DECK_LEVEL, fromZoom: 14 },
  building: { fill: "#e5e1d9", edge: "#cfc9bc", edgeFrom: 16 },
};
const WATER_NAME = { colour: "#3f77a3", font: "italic 500 11.5px", halo: "#ffffff99" };
// Widths are pixels at zoom 16, as for roads.
const SCENERY_LINE_STYLES = {
  stream: { width: 1.4, colour: WATER_COLOUR, level: GROUND_LEVEL, fromZoom: 12, namedFrom: 15.5, text: WATER_NAME },
  river: { width: 7, colour: WATER_COLOUR, level: GROUND_LEVEL, fromZoom: 0, namedFrom: 13, text: WATER_NAME },
  taxiway: { width: 5, colour: "#dcdae0", level: DECK_LEVEL, fromZoom: 12 },
  runway: { width: 20, colour: "#d5d3da", level: DECK_LEVEL, fromZoom: 0 },
  pier: { width: 2.6, colour: LAND_COLOUR, level: DECK_LEVEL, fromZoom: 14 },
  siding: { width: 0.8, widest: 1.3, colour: "#cbcbd0", fromZoom: 14 },
  tram: { width: 0.7, widest: 1.1, colour: "#b9b6c2", isOnRoad: true, fromZoom: 15.5 },
  railway: { width: 1.4, widest: 1.6, colour: "#b3b3ba", hasSleepers: true, fromZoom: 0 },
};
const BUILDINGS_FADE_IN = { fromZoom: 14.25, toZoom: 15.5 };
const SLEEPERS_FROM_ZOOM = 14.5;
const SMALLEST_AREA_PX = 1.5;

/** One layer of the scenery, whose lines are rings, lines or single points. */
class SceneryLayer extends ProjectedLines {
  constructor(data, styles, meridian) {
    super(data.lines, meridian);
    this.data = data;
    this.styles = data.kinds.map((kind) => styles[kind]);
  }

  style(line) {
    return this.styles[this.data.kind[line]];
  }

  name(line) {
    return this.data.names[this.data.name[line]];
  }

  isTunnel() {
    return false;
  }

  /** Fill each outline, less the holes that follow it. */
  fill(rings, context, view) {
    const extend = extending(context);
    context.setLineDash([]);
    context.lineWidth = 0.7;
    for (let at = 0, current; at < rings.length; ) {
      const style = this.style(rings[at]);
      if (style !== current) Object.assign(context, { fillStyle: style.fill, strokeStyle: style.edge });
      current = style;
      context.beginPath();
      do {
        this.walk(rings[at], view, extend);
        context.closePath();
      } while (this.data.is_hole[rings[++at]]);
      context.fill("evenodd");
      if (style.edge && view.zoom >= (style.edgeFrom ?? 0)) context.stroke();
    }
  }

  /** Those in the view that show at its zoom. */
  showing(view) {
    return this.within(view).filter((line) => view.zoom >= (this.style(line).fromZoom ?? 0));
  }
}

class Scenery {
  constructor(data, meridian) {
    Object.assign(this, { data, meridian });
    this.areas = new SceneryLayer(data.areas, AREA_STYLES, meridian);
    this.lines = new SceneryLayer(data.lines, SCENERY_LINE_STYLES, meridian);
    this.labels = new SceneryLayer(data.labels, PLACE_STYLES, meridian);
  }

  /** All that lies under the roads. */
  draw(context, view) {
    const { areas } = this;
    const rings = areas.showing(view).filter((ring) => areas.extent(ring) * view.scale >= SMALLEST_AREA_PX);
    for (const level of [GROUND_LEVEL, WATER_LEVEL, DECK_LEVEL]) {
      const onLevel = rings.filter((ring) => (areas.style(ring).level ?? GROUND_LEVEL) === level);
      areas.fill(onLevel, context, view);
      this.drawLines((style) => style.level === level, context, view);
    }
    this.fadeOut(context, view);
    this.drawBuildings(context, view);
    this.drawLines((style) => style.level === undefined && !style.isOnRoad, context, view);
  }

  drawOverRoads(context, view) {
    this.drawLines((style) => style.isOnRoad, context, view);
  }

  drawLines(isWanted, context, view) {
    const showing = this.lines.showing(view);
    for (const style of Object.values(SCENERY_LINE_STYLES).filter(isWanted)) {
      const lines = showing.filter((line) => this.lines.style(line) === style);
      const width = Math.min(roadWidth(style, view.zoom), style.widest ?? Infinity);
      this.lines.stroke(lines, context, view, { colour: style.colour, width });
      if (style.hasSleepers && view.zoom >= SLEEPERS_FROM_ZOOM) {
        this.lines.stroke(lines, context, view, { colour: style.colour, width: width + 3, dash: [1, 11] });
      }
    }
  }

  drawBuildings(context, view) {
    const { fromZoom, toZoom } = BUILDINGS_FADE_IN;
    if (view.zoom <= fromZoom) return;
    this.buildings ??= new SceneryLayer(this.data.buildings, AREA_STYLES, this.meridian);
    context.globalAlpha = Math.min((view.zoom - fromZoom) / (toZoom - fromZoom), 1);
    this.buildings.fill(this.buildings.within(view), context, view);
    context.globalAlpha = 1;
  }

  /** Beyond the map's frame the shores are guesses, so they fade into a blank. */
  fadeOut(context, view) {
    const [frame, sheet] = [this.data.frame, this.data.sheet].map(([south, west, north, east]) => {
      const corners = [beside(this.meridian, [south, west]), beside(this.meridian, [north, east])];
      const project = (corner) => L.CRS.EPSG3857.latLngToPoint(corner, view.zoom).subtract([view.left, view.top]);
      return L.bounds(corners.map(project));
    });
    for (const side of ["min", "max"]) {
      const [inner, outer] = [frame[side], sheet[side]];
      const start = side === "min" ? L.point(0, 0) : inner;
      const end = side === "min" ? inner : L.point(view.width, view.height);
      const veil = (gradient, ...rectangle) => {
        gradient.addColorStop(0, `rgb(${UNMAPPED_RGB} / 0)`);
        gradient.addColorStop(0.3, `rgb(${UNMAPPED_RGB} / 0.15)`);
        gradient.addColorStop(0.7, `rgb(${UNMAPPED_RGB} / 0.85)`);
        gradient.addColorStop(0.98, `rgb(${UNMAPPED_RGB})`);
        context.fillStyle = gradient;
        context.fillRect(...rectangle);
      };
      const [across, down] = [end.x - start.x, end.y - start.y];
      if (across > 0) veil(context.createLinearGradient(inner.x, 0, outer.x, 0), start.x, 0, across, view.height);
      if (down > 0) veil(context.createLinearGradient(0, inner.y, 0, outer.y), 0, start.y, view.width, down);
    }
  }
}
