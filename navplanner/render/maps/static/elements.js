// Build the page. Text only ever becomes text nodes, so no name in a map can turn into markup.

let catalogue = {};

/** `words` are the translations of the English phrases. */
function speak(words) {
  catalogue = words;
}

/** An English phrase in the page's language, with each {} filled. A translation may number them to change their order. */
function say(phrase, ...values) {
  let next = 0;
  return (catalogue[phrase] ?? phrase).replace(/\{(\d?)\}/g, (_, at) => values[at === "" ? next++ : at]);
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

/** A line drawing on a grid of 24 by 24. */
function drawing(outline, { mirrored = false } = {}) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", mirrored ? "np-drawing np-mirrored" : "np-drawing");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

function badge({ mark, role }) {
  return element("span", { class: `np-badge np-${role}` }, mark);
}

function pinMarker(point, pin, options = {}) {
  const icon = L.divIcon({ html: badge(pin), className: "np-pin", iconSize: [28, 28] });
  return L.marker(point, { icon, zIndexOffset: ["start", "end"].includes(pin.role) ? 500 : 0, ...options });
}

function swatch(shape, colour) {
  const node = element("i", { class: shape });
  node.style.color = colour;
  return node;
}

function key(shape, colour, label) {
  return element("span", { class: "np-key" }, swatch(shape, colour), label);
}

function casedLine(points, colour, weight, options = {}) {
  return L.featureGroup([
    L.polyline(points, { color: "#ffffff", weight: weight + 3.5, ...options }),
    L.polyline(points, { color: colour, weight, ...options }),
  ]);
}

function wholePageMap() {
  return L.map(document.querySelector("main"), { center: [0, 0], zoom: 2, zoomControl: false });
}

function credit() {
  const link = element("a", { href: "https://www.openstreetmap.org/copyright" }, "OpenStreetMap");
  return element("span", {}, "© ", link, " contributors");
}
