// A route's steps in the panel, numbered from first to last, under a heading for each leg.

// Turns to the left mirror those to the right.
const MANEUVER_DRAWINGS = {
  straight: "M12 20V5M7 10l5-5 5 5",
  slight: "M9 20v-7l8-8M11 5h6v6",
  turn: "M6 20v-7a3 3 0 0 1 3-3h10M15 6l4 4-4 4",
  sharp: "M7 20V6l11 11M18 11v6h-6",
  uturn: "M17 20V9a4.5 4.5 0 0 0-9 0v8M4 13l4 4 4-4",
  roundabout: "M12 17a5.5 5.5 0 1 1 0-11 5.5 5.5 0 0 1 0 11v5M7.2 8.8L3 6.3M16.8 8.8L21 6.3",
  ferry: "M4 13h16l-3 6H7zM8 13V8h8v5M12 8V5",
  arrive: "M7 21V4h11l-3 4 3 4H7",
};

/** `pick(row, leg, first, last)` hears which points of a leg the reader wants to see. */
function directionList({ legs, stops }, pick) {
  let count = 0;
  const stepRow = (step, leg) => {
    const show = (row) => pick(row, leg, step.first, step.last);
    const parts = [
      element("span", { class: "np-number" }, `${++count}`),
      drawing(MANEUVER_DRAWINGS[step.shape], { mirrored: step.mirrored }),
      element("span", { class: "np-text" }, step.instruction),
      element("span", { class: "np-figure" }, step.distance),
    ];
    return element("li", {}, selectableRow("np-step", show, parts));
  };
  const legHeading = ({ title, summary, arrival, colour }, at) => {
    const end = stops[at + 1] ?? stops[0];
    const text = element("span", { class: "np-text" }, element("b", {}, title), ` ${end.label}`, timingLine(arrival));
    const parts = [swatch({ shape: "line", colour }), text, element("span", { class: "np-figure" }, summary)];
    return element("h3", {}, selectableRow("np-leg-heading", (row) => pick(row, at), parts));
  };
  const lists = legs.map((leg, at) => [
    legs.length > 1 && legHeading(leg, at),
    element("ol", { start: count + 1 }, leg.steps.map((step) => stepRow(step, at))),
  ]);
  return element("section", {}, element("h2", {}, say("Directions")), lists);
}
