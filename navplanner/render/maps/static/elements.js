// Build the page. Text only ever becomes text nodes, so no name in a map can turn into markup.

// Leaflet piles markers by their height on the screen, plus this for each degree of precedence.
const PIN_LIFT = 500;
const FIT_DRAWING = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

let catalogue = {};

/** `words` are the translations of the English phrases. */
function speak(words) {
  catalogue = words;
}

/** An English phrase in the page's language, with each {} filled. A translation may reorder them by number. */
function say(phrase, ...values) {
  let next = 0;
  return (catalogue[phrase] ?? phrase).replace(/\{(\d?)\}/g, (_, at) => values[at === "" ? next++ : at]);
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  fill(node, ...children);
  return node;
}

/** Children may be nested in arrays, and false or empty ones are left out. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
}

function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) if (value) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A line drawing on a grid of 24 by 24. */
function drawing(outline, { mirrored = false } = {}) {
  const name = mirrored ? "np-drawing np-mirrored" : "np-drawing";
  const attributes = { viewBox: "0 0 24 24", "aria-hidden": "true", class: name };
  return svgElement("svg", attributes, svgElement("path", { d: outline }));
}

function badge({ mark, role, colour }) {
  const node = element("span", { class: `np-badge np-${role}` }, mark);
  if (colour) node.style.setProperty("--np-badge", colour);
  return node;
}

function pinIcon(pin) {
  return L.divIcon({ html: badge(pin), className: "np-pin", iconSize: [28, 28] });
}

function pinMarker(point, pin, options = {}) {
  const precedence = ["start", "end"].includes(pin.role) ? 2 : 1;
  return L.marker(point, { icon: pinIcon(pin), precedence, zIndexOffset: PIN_LIFT * (precedence - 1), ...options });
}

/** A sample of a line or a band. It is a drawing, since printers leave backgrounds out. */
function swatch({ shape, colour, dash }) {
  if (shape === "dot") return swatchOf(svgElement("circle", { cx: 12, cy: 8, r: 4.5, fill: colour }));
  const stroke = { stroke: colour, "stroke-dasharray": dash };
  const sample =
    shape === "line"
      ? svgElement("path", { d: "M1 8h22", "stroke-width": dash ? 3 : 5, ...stroke })
      : svgElement("path", { d: "M3 1h18v14H3z", fill: colour, "fill-opacity": 0.5, "stroke-width": 1.5, ...stroke });
  return swatchOf(sample);
}

function swatchOf(sample) {
  return svgElement("svg", { viewBox: "0 0 24 16", class: "np-swatch", "aria-hidden": "true" }, sample);
}

function key(entry) {
  return element("span", { class: "np-key" }, swatch(entry), entry.label);
}

function casedLine(points, colour, weight, options = {}) {
  return L.featureGroup([
    L.polyline(points, { color: "#ffffff", weight: weight + 3.5, ...options }),
    L.polyline(points, { color: colour, weight, ...options }),
  ]);
}

function credit() {
  const link = element("a", { href: "https://www.openstreetmap.org/copyright" }, "OpenStreetMap");
  return element("span", {}, "© ", link, " contributors");
}
