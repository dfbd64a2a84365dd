// The points, lines and areas of a table: how each is drawn, and which lie under the pointer.

const AREA_OPACITY = 0.72;
const SIGN_DASHES = { cross: [5, 3], ring: [2, 3] };
const MARK_RADIUS_PX = 6.5;
const SHARPEST_MITRE = 0.5;

/** Shapes from shapes.py. `table` gives the `keys`, and the `key` of each row. */
class ValueShapes extends ProjectedLines {
  constructor(shapes, table, meridian) {
    super(shapes, meridian);
    Object.assign(this, { table, row: shapes.row });
  }

  keyOf(shape) {
    return this.table.keys[this.table.key[this.row[shape]]];
  }

  /** Pairs of a key and its shapes, the one to lie on top last. */
  piled(shapes) {
    const height = ({ sign, emphasis }) => (sign === "cross" ? 2 : emphasis);
    const pile = new Map(this.table.keys.toSorted((a, b) => height(a) - height(b)).map((key) => [key, []]));
    for (const shape of shapes) pile.get(this.keyOf(shape)).push(shape);
    return pile;
  }

  /** Those within `reach` pixels of `point`, each with its `gap`. The view's corner is that of the world. */
  near(point, view, reach) {
    const spot = point.divideBy(view.scale);
    return this.touching(L.bounds(spot, spot), (2 * reach) / view.scale)
      .map((shape) => ({ shape, gap: this.gap(shape, point, view) }))
      .filter(({ gap }) => gap <= reach);
  }
}

class ValuePoints extends ValueShapes {
  /** Dots are as large as their crowding allows. */
  radius(zoom) {
    const crowded = 3.2 * 2 ** (0.5 * (zoom - 15));
    return clamp(Math.max(crowded, 60 / Math.sqrt(this.count)), 1.5, 5.5);
  }

  draw(context, view) {
    const radius = this.radius(view.zoom);
    for (const [key, points] of this.piled(this.visible(view, radius))) {
      for (let from = 0; from < points.length; from += LINES_PER_STROKE) {
        const spots = points.slice(from, from + LINES_PER_STROKE).map((point) => this.pixels(point, view)[0]);
        drawSpots(context, spots, key, radius);
      }
    }
  }

  /** One point stands for those that it would cover. It is the first, so that no colour is favoured in a crowd. */
  visible(view, radius) {
    const taken = new Set();
    const cellsPerUnit = view.scale / (radius < 3 ? 1.5 * radius : 1);
    const [left, top] = [view.left / view.scale, view.top / view.scale];
    return this.within(view).filter((point) => {
      const [column, row] = [(this.x[point] - left) * cellsPerUnit, (this.y[point] - top) * cellsPerUnit];
      const cell = (row << 15) + (column << 1) + Boolean(this.keyOf(point).sign);
      return !taken.has(cell) && taken.add(cell);
    });
  }

  gap(point, pointer, view) {
    return this.pixels(point, view)[0].distanceTo(pointer);
  }

  outline(point, view, toLatLng, style) {
    return L.circleMarker(toLatLng(this.pixels(point, view)[0]), { ...style, radius: this.radius(view.zoom) + 4 });
  }
}

/** Signs differ from dots in shape, so that they need no colour vision. */
function drawSpots(context, spots, { colour, sign }, radius) {
  context.setLineDash([]);
  context.fillStyle = sign === "ring" ? "#ffffff" : colour;
  if (!sign && radius < 2) {
    for (const { x, y } of spots) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    return;
  }
  const size = sign === "mark" ? Math.min(radius + 2, MARK_RADIUS_PX) : Math.max(radius, sign ? 3 : 0);
  context.beginPath();
  for (const { x, y } of spots) traceSpot(context, x, y, size, sign);
  context.fill();
  if (!sign && radius < 3) return;
  context.strokeStyle = { mark: "#ffffff", cross: colour, ring: colour }[sign] ?? "#1c202880";
  context.lineWidth = sign ? 1.6 : 0.8;
  context.stroke();
}

function traceSpot(context, x, y, size, sign) {
  if (sign === "cross") {
    for (const side of [-size, size]) {
      context.moveTo(x - size, y - side);
      context.lineTo(x + size, y + side);
    }
  } else if (sign === "mark") {
    context.moveTo(x, y - size);
    context.lineTo(x + size, y);
    context.lineTo(x, y + size);
    context.lineTo(x - size, y);
    context.closePath();
  } else {
    context.moveTo(x + size, y);
    context.arc(x, y, size, 0, 2 * Math.PI);
  }
}

class ValueLines extends ValueShapes {
  width({ breadth }, zoom) {
    const crowded = 2.6 * 2 ** (0.45 * (zoom - 16));
    return breadth * clamp(crowded, clamp(30 / Math.sqrt(this.count), 1, 3.5), 5);
  }

  draw(context, view) {
    for (const [key, lines] of this.piled(this.within(view))) {
      const pen = { colour: key.colour, width: this.width(key, view.zoom), dash: SIGN_DASHES[key.sign] };
      this.stroke(lines, context, view, pen);
    }
  }

  /** Where streets run both ways, each line lies to the right of its course, so that neither hides the other. */
  walk(line, view, visit) {
    if (!this.table.keeps_right) return super.walk(line, view, visit);
    const aside = this.width(this.keyOf(line), view.zoom) / 2 + (view.zoom >= 15 ? 0.5 : 0);
    let [lastX, lastY, rightX, rightY, count] = [0, 0, 0, 0, 0];
    super.walk(line, view, (x, y, isFirst) => {
      const length = Math.sqrt((x - lastX) ** 2 + (y - lastY) ** 2);
      if (!isFirst && length > 0) {
        const [nextX, nextY] = [(lastY - y) / length, (x - lastX) / length];
        const mitre = aside / Math.max(1 + rightX * nextX + rightY * nextY, SHARPEST_MITRE);
        visit(lastX + (rightX + nextX) * mitre, lastY + (rightY + nextY) * mitre, count++ === 0);
        rightX = nextX;
        rightY = nextY;
      }
      lastX = x;
      lastY = y;
    });
    visit(lastX + rightX * aside, lastY + rightY * aside, count === 0);
  }

  gap(line, pointer, view) {
    const points = this.pixels(line, view);
    const toSegment = (point, at) => L.LineUtil.pointToSegmentDistance(pointer, points[Math.max(at - 1, 0)], point);
    return points.reduce((least, point, at) => Math.min(least, toSegment(point, at)), Infinity);
  }

  outline(line, view, toLatLng, style) {
    const weight = this.width(this.keyOf(line), view.zoom) + 6;
    return L.polyline(this.pixels(line, view).map(toLatLng), { ...style, weight, opacity: 0.3 });
  }
}

/** Its shapes are rings. Those of one `area` follow each other, the outer one first. */
class ValueAreas extends ValueShapes {
  constructor(rings, table, meridian) {
    super(rings, table, meridian);
    this.area = rings.area;
  }

  /** They are painted solid and then faded together, so that overlaps show no colour that the legend lacks. */
  draw(context, view) {
    if (!this.count) return;
    const extend = extending(context);
    Object.assign(context, { strokeStyle: "#ffffff", lineWidth: 0.7 });
    for (const rings of Map.groupBy(this.within(view), (ring) => this.area[ring]).values()) {
      const { colour, sign } = this.keyOf(rings[0]);
      context.beginPath();
      for (const ring of rings) this.walk(ring, view, extend);
      context.fillStyle = sign ? hatching(context, colour) : colour;
      context.fill("evenodd");
      if (this.extent(rings[0]) * view.scale > 12) context.stroke();
    }
    context.globalCompositeOperation = "destination-in";
    context.fillStyle = `rgb(0 0 0 / ${AREA_OPACITY})`;
    context.fillRect(0, 0, view.width, view.height);
    context.globalCompositeOperation = "source-over";
  }

  /** The area on top, if any. */
  near(point, view) {
    const spot = point.divideBy(view.scale);
    const around = this.touching(L.bounds(spot, spot), 0).filter((ring) => this.encloses(ring, spot));
    const areas = [...Map.groupBy(around, (ring) => this.area[ring]).values()];
    return areas.filter((rings) => rings.length % 2).slice(-1).map(([shape]) => ({ shape, gap: 0 }));
  }

  encloses(ring, { x, y }) {
    let isInside = false;
    for (let at = this.first[ring] + 1; at < this.first[ring + 1]; at++) {
      const share = (y - this.y[at - 1]) / (this.y[at] - this.y[at - 1]);
      const isCrossed = this.y[at] > y !== this.y[at - 1] > y;
      if (isCrossed && x < this.x[at - 1] + share * (this.x[at] - this.x[at - 1])) isInside = !isInside;
    }
    return isInside;
  }

  outline(ring, view, toLatLng, style) {
    return L.polyline(this.pixels(ring, view).map(toLatLng), style);
  }
}

const hatchings = {};

function hatching(context, colour) {
  if (!hatchings[colour]) {
    const tile = Object.assign(element("canvas", { width: 6, height: 6 }).getContext("2d"), { fillStyle: colour });
    tile.fillRect(0, 0, 6, 2);
    hatchings[colour] = context.createPattern(tile.canvas, "repeat");
  }
  return hatchings[colour];
}
