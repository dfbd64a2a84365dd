// Write the names of towns, districts, stations, parks and landmarks.

// In the order in which they get room. One that `yields` comes after the streets' names.
// One with `leastPx` waits until what it names is that large on the screen. `steps` is how far it may move aside.
const PLACE_STYLES = {
  city: { font: "700 17px", colour: "#2b2f36", line: 19, steps: 3, toZoom: 15.5 },
  town: { font: "600 14px", colour: "#343941", line: 16, steps: 2, fromZoom: 8, toZoom: 16.5 },
  suburb: { font: "600 11px", colour: "#646b78", spacing: 0.9, isUpper: true, fromZoom: 12, toZoom: 17 },
  village: { font: "500 12.5px", colour: "#454a53", fromZoom: 10.5, toZoom: 17 },
  island: { font: "italic 500 12px", colour: "#5a606b", fromZoom: 12, toZoom: 17 },
  neighbourhood: { font: "600 10px", colour: "#767d89", spacing: 0.7, isUpper: true, fromZoom: 14, toZoom: 17.5 },
  hamlet: { font: "500 11px", colour: "#5a606b", fromZoom: 12.5 },
  station: { font: "600 11px", colour: "#3d64a3", fromZoom: 14.5, symbol: drawStationSymbol },
  water: { ...WATER_NAME, leastPx: 45, yields: true },
  park: { font: "500 11px", colour: "#3f7a45", leastPx: 42, yields: true },
  peak: { font: "italic 10.5px", colour: "#7d6b55", fromZoom: 12, yields: true, symbol: drawPeakSymbol },
  landmark: { font: "10.5px", colour: "#7b7366", fromZoom: 16, leastPx: 48, yields: true },
};
const PLACE_WRAP_PX = 110;
const PLACE_MAX_LINES = 3;
const PLACE_REPEAT_PX = 220;
const PLACE_STEP_PX = 12;
const SYMBOL_PX = 6;

/** Those that show at the view's zoom, the most important first. */
function placesInView(labels, view) {
  const order = Object.values(PLACE_STYLES);
  const pixelsPerMetre = 1 / metresPerPixel(view);
  return labels
    .showing(view)
    .map((label) => ({
      name: labels.name(label),
      style: labels.style(label),
      point: labels.pixels(label, view)[0],
      pixels: labels.data.size_m[label] * pixelsPerMetre,
    }))
    .filter(({ style, pixels }) => view.zoom <= (style.toZoom ?? Infinity) && pixels >= (style.leastPx ?? 0))
    .sort((one, other) => order.indexOf(one.style) - order.indexOf(other.style));
}

function metresPerPixel({ zoom, left, top, height }) {
  const crs = L.CRS.EPSG3857;
  return crs.distance(...[0, 1].map((step) => crs.pointToLatLng(L.point(left + step, top + height / 2), zoom)));
}

function drawPlaceNames(places, space, context) {
  for (const { name, style, point } of places) {
    if (space.isWrittenNear(name, point, PLACE_REPEAT_PX)) continue;
    useLettering(context, style);
    const lines = wrappedName(style.isUpper ? name.toUpperCase() : name, context);
    if (lines.length > PLACE_MAX_LINES) continue;
    const lineHeight = style.line ?? 13;
    const halfWidth = Math.max(...lines.map((line) => context.measureText(line).width)) / 2 + 4;
    const halfHeight = (lines.length * lineHeight) / 2 + 2;
    const symbolBox = style.symbol ? [boxAround(point, SYMBOL_PX)] : [];
    const middle = shiftsOf(style, halfWidth, halfHeight)
      .map((shift) => point.add(shift))
      .find((spot) => space.claim(name, [...symbolBox, boxAround(spot, halfWidth, halfHeight)]));
    if (!middle) continue;
    const lineAt = (row) => middle.add([0, (row - (lines.length - 1) / 2) * lineHeight]);
    const pieces = lines.map((text, row) => ({ text, point: lineAt(row) }));
    writeWithHalo(context, pieces);
    style.symbol?.(context, point);
  }
}

/** Where a name may stand, from its point. It steps aside for a route or a pin, and always for its own symbol. */
function shiftsOf({ symbol, yields, steps = yields && !symbol ? 0 : 1 }, halfWidth, halfHeight) {
  const shifts = symbol ? [] : [[0, 0]];
  for (let step = 0; step < steps; step++) {
    const [across, down] = [halfWidth, halfHeight].map((half) => half + SYMBOL_PX + 1 + step * PLACE_STEP_PX);
    shifts.push([0, down], [0, -down], [across, 0], [-across, 0]);
  }
  return shifts;
}

/** In lines of about equal length. */
function wrappedName(name, context) {
  const width = (text) => context.measureText(text).width;
  const target = width(name) / Math.ceil(width(name) / PLACE_WRAP_PX);
  const lines = [];
  for (const word of name.split(/(?<=[ -])/)) {
    if (lines.length && width(lines.at(-1)) + width(word) / 2 <= target) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines.map((line) => line.trim());
}

function drawStationSymbol(context, { x, y }) {
  context.beginPath();
  context.roundRect(x - 4.5, y - 4.5, 9, 9, 2.5);
  context.stroke();
  context.fill();
  context.fillStyle = "#ffffff";
  context.fillRect(x - 2.5, y - 2.5, 5, 2.5);
}

function drawPeakSymbol(context, { x, y }) {
  context.fill(new Path2D(`M${x} ${y - 4}l4.5 7.5h-9z`));
}
