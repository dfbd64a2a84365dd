// The room that names share, and how they are written.

const LABEL_CELL_PX = 5;
const LABEL_FONT = "system-ui, Roboto, Helvetica, Arial, sans-serif";
const ROUTE_CLEARANCE_PX = 4;
const PIN_CLEARANCE_PX = 15;

/** Which parts of the view are taken, and where each name has been written. Boxes are L.Bounds, in pixels. */
class LabelSpace {
  constructor(view) {
    this.view = view;
    this.screen = L.bounds([0, 0], [view.width, view.height]);
    this.columns = Math.floor(view.width / LABEL_CELL_PX) + 1;
    this.rows = Math.floor(view.height / LABEL_CELL_PX) + 1;
    this.taken = new Uint8Array(this.columns * this.rows);
    this.written = new Map();
  }

  keepClearOf(map, routes) {
    for (const route of routes) {
      for (const { point } of evenlyAlong(pixelsOf(map, route, this.view), LABEL_CELL_PX, this.screen)) {
        this.take(boxAround(point, ROUTE_CLEARANCE_PX));
      }
    }
    map.eachLayer((layer) => {
      if (!(layer instanceof L.Marker)) return;
      const [point] = pixelsOf(map, [layer.getLatLng()], this.view);
      this.take(boxAround(point.add(layer.aside ?? [0, 0]), PIN_CLEARANCE_PX));
    });
  }

  /** Take these boxes for a name, if all of them are free. */
  claim(name, boxes) {
    const isFree = (box) => this.screen.contains(box) && this.cells(box).every((cell) => !this.taken[cell]);
    if (!boxes.every(isFree)) return false;
    for (const box of boxes) this.take(box);
    this.written.set(name, [...(this.written.get(name) ?? []), boxes[boxes.length >> 1].getCenter()]);
    return true;
  }

  isWrittenNear(name, point, pixels) {
    return this.written.get(name)?.some((other) => other.distanceTo(point) < pixels);
  }

  take(box) {
    for (const cell of this.cells(box)) this.taken[cell] = 1;
  }

  cells({ min, max }) {
    const [from, to] = [min, max].map((corner) => corner.divideBy(LABEL_CELL_PX).floor());
    const cells = [];
    for (let row = Math.max(from.y, 0); row <= Math.min(to.y, this.rows - 1); row++) {
      for (let column = Math.max(from.x, 0); column <= Math.min(to.x, this.columns - 1); column++) {
        cells.push(row * this.columns + column);
      }
    }
    return cells;
  }
}

function boxAround({ x, y }, halfWidth, halfHeight = halfWidth) {
  return L.bounds([x - halfWidth, y - halfHeight], [x + halfWidth, y + halfHeight]);
}

function useLettering(context, { font, colour, halo = "#ffffffd9", spacing = 0 }) {
  Object.assign(context, { font: `${font} ${LABEL_FONT}`, letterSpacing: `${spacing}px` });
  Object.assign(context, { fillStyle: colour, strokeStyle: halo, lineWidth: 3 });
}

/** Pieces of a name: each has `text`, a `point` and maybe an `angle`. Every halo lies under every letter. */
function writeWithHalo(context, pieces) {
  for (const method of ["strokeText", "fillText"]) {
    for (const { text, point, angle = 0 } of pieces) {
      context.save();
      context.translate(point.x, point.y);
      context.rotate(angle);
      context[method](text, 0, 0);
      context.restore();
    }
  }
}
