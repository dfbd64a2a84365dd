// A plan, and its spelling in a link. People keep links, so no field or default here may change its meaning.

const PLAN_DEFAULTS = {
  mode: "car",
  alternatives: "yes",
  reach: "",
  depart: "",
  weight: "",
  height: "",
  width: "",
  length: "",
  language: "en",
  units: "metric",
  choice: "0",
};
const PLAN_LISTS = ["stop", "closed", "avoid"];
// "name@lat,lon" or "name (kind, town, near street) at lat,lon", as in streets/places/index.py.
const PICKED_STOP = /^(?<name>.+?)(?:@| \((?<about>[^()]*(?:\([^()]*\)[^()]*)*)\) at )-?[\d.]+,-?[\d.]+$/;

/** A link without a mode means the car, so the `opening` fields are only for an address that holds no plan. */
function planOf(search, opening = {}) {
  const query = new URLSearchParams(search);
  const plan = {};
  for (const name of PLAN_LISTS) plan[name] = query.getAll(name).map((value) => value.trim());
  const holdsPlan = [...PLAN_LISTS, "mode", "reach"].some((name) => query.has(name));
  const defaults = holdsPlan ? PLAN_DEFAULTS : { ...PLAN_DEFAULTS, ...opening };
  for (const [name, usual] of Object.entries(defaults)) plan[name] = query.get(name) ?? usual;
  while (plan.stop.length < 2) plan.stop.push("");
  return plan;
}

function queryOf(fields) {
  const pairs = Object.entries(fields)
    .filter(([name, value]) => value !== PLAN_DEFAULTS[name])
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return `?${new URLSearchParams(pairs)}`.replaceAll("%2C", ",").replaceAll("%3A", ":");
}

/** The positions of the boxes that count. Once there is a route, it passes the empty ones by. */
function countedBoxes(stops) {
  const all = [...stops.keys()];
  const filled = all.filter((at) => stops[at]);
  return filled.length > 1 ? filled : all;
}

/** What the server is asked. One answer serves for every choice of route. */
function questionOf(plan) {
  return { ...plan, stop: countedBoxes(plan.stop).map((at) => plan.stop[at]), choice: PLAN_DEFAULTS.choice };
}

function haveSameRoutes(...plans) {
  const [one, other] = plans.map((plan) => queryOf({ ...questionOf(plan), reach: [], language: [], units: [] }));
  return one === other;
}

/** Each box's pin, marked as the route's directions mark it. */
function stopPins(stops) {
  const counted = countedBoxes(stops);
  return stops.map((_, at) => {
    const rank = counted.indexOf(at);
    if (rank < 0) return { mark: "+", role: "unset", name: say("New stop") };
    if (rank === 0) return { mark: "A", role: "start", name: say("Start") };
    if (rank === counted.length - 1) return { mark: "B", role: "end", name: say("Destination") };
    return { mark: `${rank}`, role: "stop", name: say("Stop {}", rank) };
  });
}

/** What a stop's box shows. A picked place has its town there, and its point only in the link. */
function stopText(stop) {
  const { name, about = "" } = PICKED_STOP.exec(stop)?.groups ?? { name: stop };
  const town = about.split(", near ")[0].split(", ").slice(1).join(", ");
  return town && town !== name ? `${name}, ${town}` : name;
}

function coordinatesText({ lat, lng }) {
  return `${lat.toFixed(6)},${lng.toFixed(6)}`;
}

/** Null for any text but "lat,lon". */
function coordinatesIn(text) {
  const point = text.split(",").map((part) => Number(part.trim() || NaN));
  return point.length === 2 && Math.abs(point[0]) <= 90 && Math.abs(point[1]) <= 360 ? point : null;
}
