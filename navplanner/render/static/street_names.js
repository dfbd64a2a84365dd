// Write each street's name along a straight stretch of it, major roads first, never over another name.

const NAME_CELL_PX = 11;
const NAME_REPEAT_PX = 320;
const NAME_BEND_PX = 3.5;

function drawStreetNames(streets, context, view) {
  context.font = "500 11.5px system-ui, sans-serif";
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: 3 });
  Object.assign(context, { fillStyle: "#4d5159", strokeStyle: "#ffffffe6" });
  const taken = new Set();
  const written = new Map();
  const screen = L.bounds([0, 0], [view.width, view.height]);

  for (const { name, points } of namedRuns(streets, view)) {
    const width = context.measureText(name).width;
    if (!written.has(name)) written.set(name, []);
    for (const [from, to] of straightStretches(points, width + 6)) {
      const middle = from.add(to).divideBy(2);
      if (!screen.contains(from) || !screen.contains(to)) continue;
      if (written.get(name).some((other) => other.distanceTo(middle) < NAME_REPEAT_PX)) continue;
      const cells = cellsAlong(from, to);
      if (cells.some((cell) => taken.has(cell))) continue;
      for (const cell of cells) taken.add(cell);
      written.get(name).push(middle);
      context.save();
      context.translate(middle.x, middle.y);
      context.rotate(Math.atan((to.y - from.y) / (to.x - from.x)));
      context.strokeText(name, 0, 0);
      context.fillText(name, 0, 0);
      context.restore();
    }
  }
}

/** Streets are cut at every junction. Join those that carry on under the same name. */
function namedRuns(streets, view) {
  const runs = [];
  for (const street of streets.within(view)) {
    const [name, { namedFrom }] = [streets.name(street), streets.style(street)];
    if (!name || view.zoom < namedFrom || streets.data.is_tunnel[street]) continue;
    const points = [];
    streets.walk(street, view, (x, y) => points.push(L.point(x, y)));
    const last = runs.at(-1);
    if (last?.name === name && last.points.at(-1).equals(points[0])) last.points.push(...points.slice(1));
    else runs.push({ name, namedFrom, points });
  }
  return runs.sort((one, other) => one.namedFrom - other.namedFrom);
}

/** Pairs of points, `length` apart, between which the line hardly bends. */
function* straightStretches(points, length) {
  const corners = L.LineUtil.simplify(points, NAME_BEND_PX);
  for (let at = 1; at < corners.length; at++) {
    const [start, span] = [corners[at - 1], corners[at].distanceTo(corners[at - 1])];
    const along = (distance) => start.add(corners[at].subtract(start).multiplyBy(distance / span));
    const places = Math.floor(span / length);
    for (let place = 0; place < places; place++) {
      const middle = ((place + 0.5) * span) / places;
      yield [along(middle - length / 2), along(middle + length / 2)];
    }
  }
}

function cellsAlong(from, to) {
  const steps = Math.ceil(from.distanceTo(to) / NAME_CELL_PX);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const { x, y } = from.add(to.subtract(from).multiplyBy(step / steps)).divideBy(NAME_CELL_PX).round();
    return [`${x},${y}`, `${x - 1},${y}`, `${x},${y - 1}`, `${x - 1},${y - 1}`];
  }).flat();
}
