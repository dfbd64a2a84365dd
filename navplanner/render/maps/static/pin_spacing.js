// Pins that would hide each other step aside, each on a stem that leads to its true place.

const TOLERATED_OVERLAP_PX = 4;
const ASIDE_PX = [28, 42];
const ASIDE_TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => (eighths * Math.PI) / 4);

/** It looks after the markers that have a `precedence`. The highest keep their places, or their own `aside`. */
function spacePins(map) {
  let isDue = false;
  map.on("zoomend", () => spreadPins(map));
  map.on("layeradd layerremove pinchange", ({ layer }) => {
    if (isDue || (layer && !(layer instanceof L.Marker))) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      spreadPins(map);
    });
  });
}

function spreadPins(map) {
  const markers = [];
  map.eachLayer((layer) => layer.options.precedence !== undefined && markers.push(layer));
  markers.sort((one, other) => other.options.precedence - one.options.precedence);
  // All are measured before any is moved, so that the page is laid out once.
  const pins = markers.map((marker) => {
    const { offsetWidth, offsetHeight, textContent: text } = marker.getElement().firstChild;
    const half = L.point(offsetWidth - TOLERATED_OVERLAP_PX, offsetHeight - TOLERATED_OVERLAP_PX).divideBy(2);
    const aside = L.point(marker.options.aside ?? [0, 0]);
    return { marker, text, half, aside, point: map.project(marker.getLatLng()) };
  });
  const placed = [];
  for (const pin of pins.filter(({ half }) => half.x > 0)) {
    const twin = placed.find(({ text, point }) => text === pin.text && point.distanceTo(pin.point) < 2);
    pin.aside = twin?.aside ?? freeOffset(pin, placed);
    placed.push(pin);
  }
  for (const { marker, aside } of pins) setAside(marker, aside);
}

/** The usual one, where the pin is free there or a crowd leaves no room. */
function freeOffset({ point, half, aside: usual }, placed) {
  const blocker = (offset) =>
    placed.find((other) => {
      const apart = other.point.add(other.aside).subtract(point.add(offset));
      return Math.abs(apart.x) < half.x + other.half.x && Math.abs(apart.y) < half.y + other.half.y;
    });
  const other = blocker(usual);
  if (!other) return usual;
  const away = Math.atan2(point.y - other.point.y, point.x - other.point.x);
  const offsets = ASIDE_PX.flatMap((pixels) =>
    ASIDE_TURNS.map((turn) => L.point(Math.cos(away + turn), Math.sin(away + turn)).multiplyBy(pixels)),
  );
  return offsets.find((offset) => !blocker(offset)) ?? usual;
}

function setAside(marker, aside) {
  const { style, firstChild: face } = marker.getElement();
  marker.aside = aside;
  face.style.translate = `${aside.x}px ${aside.y}px`;
  style.setProperty("--np-stem", `${Math.hypot(aside.x, aside.y)}px`);
  style.setProperty("--np-stem-angle", `${Math.atan2(aside.y, aside.x)}rad`);
}
