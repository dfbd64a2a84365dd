// The plan lives in the URL and nowhere else, so a link, a reload and the Back button all restore it.

const DEFAULTS = {
  mode: "car",
  alternatives: "yes",
  reach: "",
  language: "en",
  units: "metric",
  choice: "0",
};
const LISTS = ["stop", "closed", "avoid"];

function readPlan() {
  const query = new URLSearchParams(location.search);
  const plan = {};
  for (const [name, usual] of Object.entries(DEFAULTS)) plan[name] = query.get(name) ?? usual;
  for (const name of LISTS) plan[name] = query.getAll(name);
  while (plan.stop.length < 2) plan.stop.push("");
  return plan;
}

function queryOf(fields) {
  const pairs = Object.entries(fields)
    .filter(([name, value]) => value !== DEFAULTS[name])
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return `?${new URLSearchParams(pairs)}`.replaceAll("%2C", ",");
}

/** The server's answer, which has a `problem` if all or part of it failed. */
async function ask(what, fields) {
  try {
    const response = await fetch(`page/${what}${queryOf(fields)}`);
    if (!response.ok) return { problem: `The server refused the request (${response.status}).` };
    return await unpack(await response.json());
  } catch {
    return { problem: "The server does not answer. Is navplanner serve still running?" };
  }
}

/** A function like `ask` whose answer is null if a newer question has been put since. */
function latestOnly(what) {
  let latest;
  return async (fields) => {
    const question = (latest = {});
    const answer = await ask(what, fields);
    return question === latest ? answer : null;
  };
}

function coordinatesText({ lat, lng }) {
  return `${lat.toFixed(6)},${lng.toFixed(6)}`;
}

function stopPin(at, count) {
  if (at === 0) return { mark: "A", role: "start", name: "Start" };
  if (at === count - 1) return { mark: "B", role: "end", name: "Destination" };
  return { mark: `${at}`, role: "stop", name: `Stop ${at}` };
}
