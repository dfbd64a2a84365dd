// Name the streets that a route follows. The line hides them, so each name stands beside it on a small flag.

const FLAG_TEXT = { font: "600 11px", colour: "#1f3a66" };
const FLAG_HALF_HEIGHT_PX = 9;
const FLAG_POINTER_PX = 13;
const SHORTEST_FLAGGED_PX = 45;
const FLAG_REPEAT_PX = 600;
const FLAG_STEP_PX = 12;
// In the pixels of zoom 0: a metre at the equator.
const ON_STREET = 256 / 40_000_000;

/** The points of every route line on the map. */
function routesOn(map) {
  const routes = [];
  map.eachLayer((layer) => {
    if (!layer.options.isRoute || !layer.getLatLngs) return;
    const points = layer.getLatLngs();
    routes.push(...(L.LineUtil.isFlat(points) ? [points] : points));
  });
  return routes.filter((points) => points.length > 1);
}

function drawRouteNames(map, routes, streets, space, context, view) {
  streets.followedBy ??= new WeakMap();
  const stretches = routes.flatMap((route) => {
    if (!streets.followedBy.has(route)) streets.followedBy.set(route, namedStretches(route, streets));
    return streets.followedBy.get(route).map(({ name, points }) => ({
      name,
      spots: [...evenlyAlong(pixelsOf(map, points, view), FLAG_STEP_PX, space.screen)],
    }));
  });
  useLettering(context, FLAG_TEXT);
  for (const { name, spots } of stretches.sort((one, other) => other.spots.length - one.spots.length)) {
    if (spots.length * FLAG_STEP_PX < SHORTEST_FLAGGED_PX) break;
    const halfWidth = context.measureText(name).width / 2 + 6;
    for (const at of fromTheMiddle(spots.length)) {
      const { point, forward } = spots[at];
      if (space.isWrittenNear(name, point, FLAG_REPEAT_PX)) continue;
      const box = [1, -1]
        .map((side) => flagBeside(point, L.point(forward.y, -forward.x).multiplyBy(side), halfWidth))
        .find((flag) => space.claim(name, [flag]));
      if (box) drawFlag(context, name, box, point);
    }
  }
}

/** The route, cut where the name of the street under it changes. */
function namedStretches(route, streets) {
  const stretches = [];
  streetsUnder(route, streets).forEach((street, at) => {
    const name = street >= 0 && streets.name(street);
    if (stretches.at(-1)?.name === name) stretches.at(-1).points.push(route[at + 1]);
    else stretches.push({ name, points: [route[at], route[at + 1]] });
  });
  return stretches.filter(({ name }) => name);
}

/** For each piece of the route, the street that passes through its middle, or -1. */
function streetsUnder(route, streets) {
  const corners = route.map((point) => L.CRS.EPSG3857.latLngToPoint(point, 0));
  const middles = corners
    .slice(1)
    .map((corner, piece) => ({ piece, point: corner.add(corners[piece]).divideBy(2) }))
    .sort((one, other) => one.point.x - other.point.x);
  const under = new Array(middles.length).fill(-1);
  const distance = new Array(middles.length).fill(ON_STREET);
  for (const street of streets.touching(L.bounds(corners), ON_STREET)) {
    const [west, east] = [streets.west[street] - ON_STREET, streets.east[street] + ON_STREET];
    const [north, south] = [streets.north[street] - ON_STREET, streets.south[street] + ON_STREET];
    for (let at = firstEastOf(west, middles); middles[at]?.point.x <= east; at++) {
      const { piece, point } = middles[at];
      if (point.y < north || point.y > south) continue;
      const away = streets.distanceTo(street, point);
      if (away < distance[piece]) [distance[piece], under[piece]] = [away, street];
    }
  }
  return under;
}

function firstEastOf(x, middles) {
  let [low, high] = [0, middles.length];
  while (low < high) {
    const half = (low + high) >> 1;
    if (middles[half].point.x < x) low = half + 1;
    else high = half;
  }
  return low;
}

/** A box with a corner or a side towards `point`, in the direction `outward`. */
function flagBeside(point, outward, halfWidth) {
  const lean = (share) => (Math.abs(share) < 0.2 ? 0 : Math.sign(share));
  const nearest = point.add(outward.multiplyBy(FLAG_POINTER_PX));
  const middle = nearest.add([lean(outward.x) * halfWidth, lean(outward.y) * FLAG_HALF_HEIGHT_PX]);
  return boxAround(middle, halfWidth, FLAG_HALF_HEIGHT_PX);
}

function drawFlag(context, name, box, point) {
  const [{ min, max }, size, middle] = [box, box.getSize(), box.getCenter()];
  const root = L.point(clamp(point.x, min.x + 5, max.x - 5), clamp(point.y, min.y + 5, max.y - 5));
  const toward = point.subtract(root).divideBy(root.distanceTo(point));
  const [tip, flank] = [point.subtract(toward.multiplyBy(3)), L.point(toward.y, -toward.x).multiplyBy(4)];
  const corners = [root.subtract(flank), root.add(flank), tip];
  const [pointer, plate] = [new Path2D(`M${corners.map(({ x, y }) => [x, y]).join("L")}z`), new Path2D()];
  plate.roundRect(min.x, min.y, size.x, size.y, 4);
  Object.assign(context, { strokeStyle: "#8ea3c4", lineWidth: 1.6, fillStyle: "#ffffff" });
  for (const method of ["stroke", "fill"]) for (const shape of [pointer, plate]) context[method](shape);
  context.fillStyle = FLAG_TEXT.colour;
  context.fillText(name, middle.x, middle.y + 0.5);
}
