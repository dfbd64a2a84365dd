// A route's heights, from height_scene.py. The drawing stretches to the panel, so the labels stand outside it.

function heightProfile({ climb, line, levels, distances, stops }) {
  const path = (name, d) => svgElement("path", { class: name, d });
  const labels = (name, texts) => element("div", { class: name }, texts.map((text) => element("span", {}, text)));
  const rules = levels.map((_, at) => `M0 ${(100 * at) / (levels.length - 1)}H100`);
  const outline = `M${line.join("L")}`;
  const chart = svgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": say("Elevation") },
    path("np-heights-land", `${outline}V100H0z`),
    path("np-heights-rules", [...rules, ...stops.map((across) => `M${across} 0V100`)].join("")),
    path("np-heights-line", outline),
  );
  const figure = element("figure", {}, labels("np-heights-levels", levels), chart, labels("np-heights-along", distances));
  return element("section", { class: "np-heights" }, element("h2", {}, say("Elevation")), element("p", {}, climb), figure);
}
