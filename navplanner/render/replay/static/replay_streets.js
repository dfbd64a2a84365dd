// Streets as a replay's surface.

const BARRED_COLOURS = { closed: "#ff5c8a", avoided: "#c9b6f2" };
const BARRED_DASH = [4, 3];

class StreetSurface {
  crs = L.CRS.EPSG3857;
  zoomRange = { minZoom: 3, maxZoom: 19 };
  reach = POINTING_REACH_PX;

  constructor({ streets, changes }) {
    this.streets = new Streets(streets);
    Object.assign(this, { count: this.streets.count, meridian: streets.meridian, changes });
    const project = (lines) => new ProjectedLines(lines, this.meridian);
    this.barred = changes.flatMap(({ role, lines, areas }) => [[role, project(lines)], [role, project(areas)]]);
  }

  keys() {
    const dash = BARRED_DASH.join(" ");
    return this.changes.map(({ role, label }) => ({ shape: "line", colour: BARRED_COLOURS[role], dash, label }));
  }

  path({ lines }) {
    return latLngs(lines, this.meridian)[0];
  }

  point(point) {
    return beside(this.meridian, point);
  }

  name() {
    return "";
  }

  middle(street) {
    const { first, x, y } = this.streets;
    const half = (first[street] + first[street + 1] - 1) / 2;
    const [before, after] = [Math.floor(half), Math.ceil(half)].map((at) => L.point(x[at], y[at]));
    return this.crs.pointToLatLng(before.add(after).divideBy(2), 0);
  }

  extent() {
    return this.streets.bounds();
  }

  /** The best route and its surroundings. With none, the searches went everywhere. */
  bounds(trials) {
    const best = trials.find((trial) => trial.optimal) ?? trials.find((trial) => trial.paths.length);
    return best ? L.latLngBounds(best.paths.flatMap((leg) => this.path(leg))).pad(0.18) : this.extent();
  }

  drawGround(context, view) {
    for (const [role, lines] of this.barred) {
      lines.stroke(lines.within(view), context, view, { colour: BARRED_COLOURS[role], width: 2, dash: BARRED_DASH });
    }
  }

  /** Call `paint(item, x, y, width, height)` with rectangles that cover each item in the view. */
  cover(view, paint) {
    for (const street of this.streets.within(view)) {
      const size = Math.max(0.5 * roadWidth(this.streets.style(street), view.zoom), 0.5);
      let [fromX, fromY] = [0, 0];
      this.streets.walk(street, view, (x, y, isFirst) => {
        const dabs = isFirst ? 0 : Math.ceil(Math.hypot(x - fromX, y - fromY) / Math.max(size / 2, 0.5));
        for (let dab = 0; dab < dabs; dab++) {
          const [atX, atY] = [fromX + ((x - fromX) * dab) / dabs, fromY + ((y - fromY) * dab) / dabs];
          paint(street, atX - size / 2, atY - size / 2, size, size);
        }
        [fromX, fromY] = [x, y];
      });
    }
  }
}
