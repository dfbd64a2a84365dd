// The panel's table of a matrix.

/** `groups` are the origins and the destinations, or one group that is both. */
function matrixTable({ table, groups }) {
  const header = (scope) => (pin) => element("th", { scope, title: pin.label }, badge(pin));
  const rows = groups[0].pins.map((pin, at) =>
    element("tr", {}, header("row")(pin), table[at].map((text) => element("td", {}, text))),
  );
  const top = element("tr", {}, element("td"), groups.at(-1).pins.map(header("col")));
  return element("div", { class: "np-matrix", tabindex: 0 }, element("table", {}, top, rows));
}
