// What the panel says of a table: what its colours mean, and how many rows have each.

const SPOT_DRAWINGS = {
  dot: "M6.5 8a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0",
  cross: "M7.5 3.5l9 9M7.5 12.5l9-9",
  mark: "M12 1l7 7-7 7-7-7z",
};

function legend({ title, subtitle, keys, notes, is_coloured: isColoured }, isFirst) {
  const row = (key) =>
    element(
      "li",
      {},
      valueSwatch(key),
      element("span", { class: "np-text" }, key.label),
      element("span", { class: "np-figure" }, key.count),
    );
  const smallHeading = isColoured && [element("h2", {}, title), element("small", {}, subtitle)];
  return [
    isFirst && heading(title, null, subtitle),
    element(
      "section",
      { class: "np-legend" },
      !isFirst && smallHeading,
      element("ol", {}, keys.map(row)),
      notes.map((text) => element("small", {}, text)),
    ),
  ];
}

function valueSwatch({ shape, colour, sign, breadth }) {
  const solid = { fill: colour, stroke: "#1c202880", "stroke-width": 0.8 };
  const open = { fill: "none", stroke: colour, "stroke-width": 1.8 };
  const samples = {
    dot: { d: SPOT_DRAWINGS[sign] ?? SPOT_DRAWINGS.dot, ...(sign in SIGN_DASHES ? open : solid) },
    line: { d: "M1 8h22", ...open, "stroke-width": 3.5 * breadth, "stroke-dasharray": SIGN_DASHES[sign]?.join(" ") },
    band: sign ? { d: "M3 3h18M3 8h18M3 13h18", ...open } : { d: "M3 1h18v14H3z", ...solid, opacity: AREA_OPACITY },
  };
  return swatchOf(svgElement("path", samples[shape]));
}
