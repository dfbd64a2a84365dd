// A networkx graph as a replay's surface. An item is a node. Points are in graphs.py's units, with y upwards.

const GRAPH_UNITS_PER_PIXEL = 4096;
const GRAPH_INK = { edge: "#566178", name: "#e8ecf3", cost: "#a3adbf", halo: "#10151f" };
const MOST_LABELLED_IN_VIEW = 120;
const ARROW_PX = 7;
const PINNED_RADIUS_PX = 14; // a node's colour shows around its pin
const LABEL_TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((twelfths) => (twelfths * Math.PI) / 6);

class GraphSurface {
  crs = L.CRS.Simple;
  zoomRange = { minZoom: -3, maxZoom: 12 };
  reach = POINTING_REACH_PX;
  padding = [36, 24];
  isGroundBelow = true;

  constructor({ graph, language }) {
    Object.assign(this, graph, { count: graph.names.length });
    this.numeral = new Intl.NumberFormat(language, { maximumFractionDigits: 9, useGrouping: false }).format;
  }

  keys() {
    return [];
  }

  place(x, y) {
    return L.latLng(y / GRAPH_UNITS_PER_PIXEL, x / GRAPH_UNITS_PER_PIXEL);
  }

  path({ x, y }) {
    return Array.from(x, (across, at) => this.place(across, y[at]));
  }

  point(node) {
    return this.place(this.x[node], this.y[node]);
  }

  middle(node) {
    return this.point(node);
  }

  name(node) {
    return this.names[node];
  }

  extent() {
    return L.latLngBounds(this.names.map((_, node) => this.point(node))).extend(this.place(1, 1));
  }

  bounds() {
    return this.extent();
  }

  pixel(x, y, { scale, left, top }) {
    return L.point((x * scale) / GRAPH_UNITS_PER_PIXEL - left, (-y * scale) / GRAPH_UNITS_PER_PIXEL - top);
  }

  /** The nodes in the view with their pixels, and a radius that leaves room between them. */
  inView(view) {
    const frame = L.bounds([-20, -20], [view.width + 20, view.height + 20]);
    const nodes = this.names
      .map((_, node) => [node, this.pixel(this.x[node], this.y[node], view)])
      .filter(([, pixel]) => frame.contains(pixel));
    const room = Math.min(view.width, view.height) / Math.sqrt(nodes.length);
    return { nodes, radius: clamp(room / 9, 1, 8) };
  }

  radiusOf(node, usual) {
    return this.pinned.includes(node) ? PINNED_RADIUS_PX : usual;
  }

  cover(view, paint) {
    const { nodes, radius: usual } = this.inView(view);
    for (const [node, { x, y }] of nodes) {
      const radius = this.radiusOf(node, usual);
      for (let down = -radius; down < radius; down += 0.5) {
        const half = Math.sqrt(Math.max(radius ** 2 - (down + 0.25) ** 2, 0));
        paint(node, x - half, y + down, 2 * half, 0.5);
      }
    }
  }

  drawGround(context, view) {
    const { nodes, radius } = this.inView(view);
    const isLabelled = nodes.length <= MOST_LABELLED_IN_VIEW;
    const { sizes, x, y, is_one_way: isOneWay, costs } = this.edges;
    const frame = L.bounds([0, 0], [view.width, view.height]);
    const pins = this.pinned.map((node) => this.pixel(this.x[node], this.y[node], view));
    const costLabels = [];
    Object.assign(context, { strokeStyle: GRAPH_INK.edge, lineWidth: isLabelled ? 1.3 : 0.7, lineJoin: "round" });
    for (let edge = 0, first = 0; edge < sizes.length; first += sizes[edge++]) {
      const line = Array.from({ length: sizes[edge] }, (_, at) => this.pixel(x[first + at], y[first + at], view));
      if (!frame.intersects(L.bounds(line))) continue;
      context.beginPath();
      for (const point of line) context.lineTo(point.x, point.y);
      if (isLabelled && isOneWay[edge]) {
        const endsOnPin = pins.some((pin) => pin.equals(line.at(-1)));
        addArrow(context, line.at(-2), line.at(-1), 2 + (endsOnPin ? PINNED_RADIUS_PX : radius));
      }
      context.stroke();
      if (isLabelled && costs) costLabels.push([this.numeral(costs.units[edge] / 10 ** costs.decimals), line]);
    }
    if (isLabelled) this.drawLabels(context, view, nodes, radius, costLabels);
  }

  /** Names first, each in the first free spot. One with none waits until the reader zooms in. */
  drawLabels(context, view, nodes, radius, costLabels) {
    const size = clamp(Math.min(view.width, view.height) / 24, 9, 14);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", strokeStyle: GRAPH_INK.halo, lineWidth: 3 });
    const frame = L.bounds([0, 0], [view.width, view.height]);
    const around = (centre, half) => L.bounds(centre.subtract(half), centre.add(half));
    const core = (node) => L.point(0.75, 0.75).multiplyBy(this.radiusOf(node, radius));
    const taken = nodes.map(([node, pixel]) => around(pixel, core(node)));
    const write = (text, gap, spots) => {
      const half = L.point(context.measureText(text).width / 2, size * 0.42);
      const box = spots
        .map(([{ x, y }, angle]) => L.point(x + Math.cos(angle) * (gap + half.x), y - Math.sin(angle) * (gap + half.y)))
        .map((centre) => around(centre, half))
        .find((each) => frame.contains(each) && !taken.some((other) => other.intersects(each)));
      if (!box) return;
      taken.push(box);
      const { x, y } = box.getCenter();
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    };
    Object.assign(context, { font: `${size}px system-ui, sans-serif`, fillStyle: GRAPH_INK.name });
    for (const [node, pixel] of nodes) {
      const angle = (this.label_angle[node] * Math.PI) / 180;
      write(this.names[node], this.radiusOf(node, radius) + 4, LABEL_TURNS.map((turn) => [pixel, angle + turn]));
    }
    Object.assign(context, { font: `${size - 1}px system-ui, sans-serif`, fillStyle: GRAPH_INK.cost });
    for (const [text, line] of costLabels) write(text, 3, besideLine(line));
  }
}

/** Points near a line's middle, each with an angle away from it, so that a path leaves the label clear. */
function besideLine(line) {
  const half = (line.length - 1) / 2;
  const [from, to] = [line[Math.ceil(half) - 1], line[Math.floor(half) + 1]];
  const angle = Math.atan2(to.x - from.x, to.y - from.y);
  return [0.5, 0.38, 0.62]
    .map((share) => from.add(to.subtract(from).multiplyBy(share)))
    .flatMap((point) => [angle, angle + Math.PI].map((side) => [point, side]));
}

function addArrow(context, from, to, short) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const back = (point, length, turn) =>
    point.subtract([length * Math.cos(angle + turn), length * Math.sin(angle + turn)]);
  const tip = back(to, short, 0);
  const [left, right] = [0.45, -0.45].map((turn) => back(tip, ARROW_PX, turn));
  context.moveTo(left.x, left.y);
  context.lineTo(tip.x, tip.y);
  context.lineTo(right.x, right.y);
}
