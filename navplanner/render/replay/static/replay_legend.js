// What explains a replay: the key, and the table with its notes.

function replayKey(surface) {
  const names = {
    unseen: say("Not reached"),
    explored: say("Explored"),
    frontier: say("Frontier"),
    path: say("Path"),
  };
  const keys = Object.entries(names).map(([part, name]) =>
    key({ shape: "line", colour: cssColour(REPLAY_COLOURS[part]), label: name }),
  );
  return element("div", {}, keys, surface.keys().map(key));
}

function replayTable({ table: [heading, ...rows], notes, trials, is_from_osm: isFromOsm }) {
  const hasCosts = trials.some(({ cost }) => cost.is_known.includes(1));
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  const body = element(
    "tbody",
    {},
    rows.map((cells) => row("td", cells)),
  );
  const table = element("table", {}, element("thead", {}, row("th", heading)), body);
  const remarks = [...notes, hasCosts && say("Point at a state to see its g, h and rank."), isFromOsm && credit()];
  return element("section", {}, table, remarks.map((remark) => remark && element("p", {}, remark)));
}
