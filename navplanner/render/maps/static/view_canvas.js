// Draw many lines at once, on one canvas that covers the view.

const LINES_PER_STROKE = 200; // canvases slow down sharply on very long paths

/** A layer that calls `draw(context, view)` whenever the map comes to rest. The context counts CSS pixels. */
const ViewCanvas = L.SVGOverlay.extend({
  options: { margin: 0, minSharpness: 1 },

  initialize(draw, options) {
    L.SVGOverlay.prototype.initialize.call(
      this,
      element("canvas"),
      [
        [0, 0],
        [0, 0],
      ],
      options,
    );
    this.draw = draw;
  },

  onAdd(map) {
    L.SVGOverlay.prototype.onAdd.call(this, map);
    this.redraw();
  },

  getEvents() {
    return { ...L.SVGOverlay.prototype.getEvents.call(this), moveend: this.redraw };
  },

  redraw() {
    const map = this._map;
    if (!map || !map.getSize().x || !map.getSize().y) return;
    const margin = map.getSize().multiplyBy(this.options.margin).round();
    const corner = map.getPixelBounds().min.subtract(margin);
    const size = map.getSize().add(margin).add(margin);
    this.setBounds(L.latLngBounds(map.unproject(corner), map.unproject(corner.add(size))));

    const sharpness = clamp(devicePixelRatio, this.options.minSharpness, 2);
    const canvas = this.getElement();
    canvas.width = size.x * sharpness;
    canvas.height = size.y * sharpness;
    const context = canvas.getContext("2d");
    context.scale(sharpness, sharpness);
    context.lineCap = context.lineJoin = "round";
    const zoom = map.getZoom();
    this.draw(context, {
      zoom,
      scale: 2 ** zoom,
      left: corner.x,
      top: corner.y,
      width: size.x,
      height: size.y,
      sharpness,
    });
  },
});

function pane(map, name, zIndex) {
  Object.assign((map.getPane(name) ?? map.createPane(name)).style, { zIndex, pointerEvents: "none" });
  return name;
}

function pixelsOf(map, points, { left, top }) {
  return L.LineUtil.simplify(
    points.map((point) => map.project(point).subtract([left, top])),
    1,
  );
}

/** A point every `gap` pixels along a line, and the direction there. With `screen`, only those on it. */
function* evenlyAlong(points, gap, screen) {
  let ahead = gap / 2;
  for (let at = 1; at < points.length; at++) {
    const length = points[at].distanceTo(points[at - 1]);
    const forward = points[at].subtract(points[at - 1]).divideBy(length);
    if (screen && ahead < length && !screen.intersects(L.bounds(points[at - 1], points[at]))) {
      ahead += gap * Math.ceil((length - ahead) / gap);
    }
    for (; ahead < length; ahead += gap) {
      const point = points[at - 1].add(forward.multiplyBy(ahead));
      if (!screen || screen.contains(point)) yield { point, forward };
    }
    ahead -= length;
  }
}

/** What `ProjectedLines.walk` needs, to add a line to the context's path. */
function extending(context) {
  return (x, y, isFirst) => (isFirst ? context.moveTo(x, y) : context.lineTo(x, y));
}

/** Unpacked lines in the pixels of zoom 0. The points of line i are first[i] up to first[i + 1]. */
class ProjectedLines {
  constructor(lines, meridian) {
    this.count = lines.sizes.length;
    this.first = new Int32Array(this.count + 1);
    [this.x, this.y] = [0, 1].map(() => new Float64Array(lines.lat.length));
    [this.west, this.north] = [0, 1].map(() => new Float64Array(this.count).fill(Infinity));
    [this.east, this.south] = [0, 1].map(() => new Float64Array(this.count).fill(-Infinity));
    for (let line = 0; line < this.count; line++) {
      this.first[line + 1] = this.first[line] + lines.sizes[line];
      for (let at = this.first[line]; at < this.first[line + 1]; at++) {
        const { x, y } = L.CRS.EPSG3857.latLngToPoint(packedPoint(lines, at, meridian), 0);
        this.x[at] = x;
        this.y[at] = y;
        this.west[line] = Math.min(this.west[line], x);
        this.east[line] = Math.max(this.east[line], x);
        this.north[line] = Math.min(this.north[line], y);
        this.south[line] = Math.max(this.south[line], y);
      }
    }
  }

  bounds() {
    const extreme = (values, pick) => values.reduce((one, other) => pick(one, other));
    const corner = (x, y, pick) =>
      L.CRS.EPSG3857.pointToLatLng(L.point(extreme(x, pick), extreme(y, pick)), 0);
    return L.latLngBounds(corner(this.west, this.north, Math.min), corner(this.east, this.south, Math.max));
  }

  /** The numbers of the lines in the view, or near enough for their width to show. */
  within({ scale, left, top, width, height }) {
    const box = L.bounds([left / scale, top / scale], [(left + width) / scale, (top + height) / scale]);
    return this.touching(box, 20 / scale);
  }

  touching({ min, max }, slack) {
    const [west, east, north, south] = [min.x - slack, max.x + slack, min.y - slack, max.y + slack];
    const lines = [];
    for (let line = 0; line < this.count; line++) {
      const across = this.east[line] >= west && this.west[line] <= east;
      if (across && this.south[line] >= north && this.north[line] <= south) lines.push(line);
    }
    return lines;
  }

  /** The longer side of a line's box. */
  extent(line) {
    return Math.max(this.east[line] - this.west[line], this.south[line] - this.north[line]);
  }

  distanceTo(line, point) {
    const corner = (at) => L.point(this.x[at], this.y[at]);
    let nearest = Infinity;
    for (let at = this.first[line] + 1; at < this.first[line + 1]; at++) {
      nearest = Math.min(nearest, L.LineUtil.pointToSegmentDistance(point, corner(at - 1), corner(at)));
    }
    return nearest;
  }

  pixels(line, view) {
    const points = [];
    this.walk(line, view, (x, y) => points.push(L.point(x, y)));
    return points;
  }

  stroke(lines, context, view, { colour, width, dash = [] }) {
    const lineCap = dash.length || width < 2 ? "butt" : "round";
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap });
    context.setLineDash(dash);
    const extend = extending(context);
    for (let from = 0; from < lines.length; from += LINES_PER_STROKE) {
      context.beginPath();
      for (const line of lines.slice(from, from + LINES_PER_STROKE)) this.walk(line, view, extend);
      context.stroke();
    }
  }

  /** Call `visit(x, y, isFirst)` along a line, in the view's pixels, skipping points too close to tell apart. */
  walk(line, { scale, left, top }, visit) {
    const [first, last] = [this.first[line], this.first[line + 1] - 1];
    for (let at = first, lastX = 0, lastY = 0; at <= last; at++) {
      const x = this.x[at] * scale - left;
      const y = this.y[at] * scale - top;
      if (at > first && at < last && Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5) continue;
      visit((lastX = x), (lastY = y), at === first);
    }
  }
}
