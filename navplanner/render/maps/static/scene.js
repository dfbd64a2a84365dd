// A scene from scene.py, on the map and in the panel.

const NO_ROUTE = -1;

class Scene {
  /**
   * Without `markers`, the caller shows its own. `onChoose` hears which route the reader picked.
   * `layers` are on the map already where folium has made them.
   */
  constructor(data, panel, node, { markers = true, chosen = 0, onChoose = () => {}, layers } = {}) {
    Object.assign(this, { data, panel, node, onChoose, map: panel.map });
    const draw = (layer) => resultLayer({ ...layer, meridian: data.meridian }, { markers }).addTo(this.map);
    this.layers = layers ?? data.layers.map(draw);
    data.routes.forEach(({ layer }, number) => {
      for (const leg of this.layers[layer].legs) leg.on("click", () => this.choose(number));
    });
    this.show(data.fleets.length ? NO_ROUTE : chosen in data.routes ? chosen : 0);
  }

  /** On paper, a fleet's chosen vehicle is its driver's sheet. */
  get chosenVehicle() {
    const route = this.data.routes[this.number];
    return route?.vehicle && this.layers[route.layer];
  }

  remove() {
    for (const layer of this.layers) layer.remove();
    fill(this.node);
  }

  bounds() {
    return this.layers.reduce((bounds, { extent }) => bounds.extend(extent), L.latLngBounds([]));
  }

  /** The panel describes only a route that is on the map. */
  followLayers() {
    const shown = this.data.routes.map(({ layer }) => this.map.hasLayer(this.layers[layer]));
    if (!shown[this.number]) this.show(this.data.fleets.length ? NO_ROUTE : shown.indexOf(true));
  }

  choose(number) {
    this.layers[this.data.routes[number]?.layer]?.addTo(this.map);
    this.show(number);
    this.node.querySelector("[aria-pressed=true]")?.focus();
    if (this.data.fleets.length) this.bringIntoView();
    this.onChoose(number);
  }

  /** A vehicle's sheet opens under the list of vehicles, which may fill the panel. */
  bringIntoView() {
    this.node.querySelector(".np-print")?.scrollIntoView({ block: "center" });
    this.panel.frame(this.chosenVehicle ? this.chosenVehicle.getBounds() : this.bounds());
  }

  show(number) {
    const { fleets, routes, reaches, searches, matches, matrices, places, tables, keys, notes } = this.data;
    const route = routes[number];
    const section = (rows) => rows.length > 0 && element("section", {}, rows);
    const note = (text) => element("p", { class: "np-note" }, text);
    const pinRows = (list) => list.map((pin) => this.pinRow(pin));
    const group = (each) => section([element("h2", {}, each.title), pinRows(each.pins), each.notes.map(note)]);
    const choices = routes.map((other, at) => this.choice(other, at, at === number));
    this.number = number;
    routes.forEach(({ layer }, at) => this.layers[layer].showMarks(at === number, !route));
    this.panel.page.classList.toggle("np-all-vehicles", fleets.length > 0 && !route);
    this.panel.page.classList.toggle("np-one-vehicle", Boolean(route?.vehicle));
    this.chosen?.remove();
    this.chosen = route && new ChosenRoute(this.map, this.layers[route.layer], route.legs);
    fill(
      this.node,
      matches.map((match) => [
        section([element("h2", {}, match.title), element("div", { class: "np-row" }, match.totals), match.keys.map(key)]),
        match.notes.map(note),
      ]),
      fleets.length > 0
        ? element("div", { class: "np-fleet" }, [
            fleets.map((fleet) => heading(fleet.title, "", fleet.summary, fleet.timing)),
            routes.length > 0 && section([this.allVehicles(!route), choices]),
            !route && fleets.map(({ unserved }) => unserved.pins.length > 0 && group(unserved)),
          ])
        : routes.length > (route ? 1 : 0) && section([timingLine(route?.departure), choices]),
      route?.vehicle
        ? vehicleHeading(route)
        : routes.length === 1 && route && heading(route.duration, route.distance, route.title, route.departure, route.outlook),
      route && this.stopList(route),
      route?.notes.map(note),
      route?.heights && heightProfile(route.heights),
      searches.map((search) => [heading(search.cost), section([pinRows(search.stops), search.keys.map(key)])]),
      reaches.map((reach) => [
        section([
          element("h2", {}, reach.title),
          timingLine(reach.timing),
          reach.origin && this.pinRow(reach.origin),
          reach.keys.map(key),
        ]),
        reach.notes.filter((text) => !route?.notes.includes(text)).map(note),
      ]),
      tables.map((table, at) => legend(table, at === 0 && routes.length + searches.length + reaches.length === 0)),
      section(keys.map(key)),
      matrices.map((matrix) => [
        heading(matrix.title, matrix.size, matrix.mode, matrix.timing),
        matrix.table && matrixTable(matrix),
        matrix.groups.map(group),
      ]),
      places.map(group),
      notes.map(note),
      route && directionList(route, (...stretch) => this.pick(...stretch)),
    );
    this.map.fire("pinchange");
  }

  choice(route, number, isChosen) {
    const { vehicle, title, duration } = route;
    const [first, second] = vehicle ? [title, vehicleSummary(route)] : [duration, title];
    const lines = [element("b", {}, first), element("small", {}, phrases(second)), timingLine(route.outlook)];
    return element(
      "button",
      { class: "np-row np-choice", "aria-pressed": isChosen, click: () => this.choose(number) },
      swatch({ shape: "line", colour: route.legs[0].colour }),
      element("span", { class: "np-text" }, lines),
      element("span", { class: "np-figure" }, route.distance),
    );
  }

  allVehicles(isChosen) {
    const attributes = { class: "np-row", "aria-pressed": isChosen, click: () => this.choose(NO_ROUTE) };
    return element("button", attributes, element("b", {}, say("All vehicles")));
  }

  pinRow(pin) {
    const frame = (point) => this.panel.frame(L.latLngBounds([beside(this.data.meridian, point)]), { maxZoom: 17 });
    const show = () => pin.point && frame(pin.point);
    const lines = [element("b", {}, pin.label), element("small", {}, phrases(pin.detail)), visitLines(pin)];
    const text = element("span", { class: "np-text" }, lines);
    return selectableRow("np-place", show, badge(pin), text);
  }

  stopList({ stops, legs }) {
    const legRow = ({ summary, arrival, colour }) => {
      const row = element("div", { class: "np-leg" }, phrases(arrival ? `${summary} · ${arrival}` : summary));
      row.style.borderColor = colour;
      return row;
    };
    const rows = stops.map((stop, at) => [this.pinRow(stop), legs.length > 1 && legs[at] && legRow(legs[at])]);
    return element("section", {}, rows);
  }

  pick(row, ...stretch) {
    this.node.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    this.panel.frame(this.chosen.pick(...stretch));
  }
}

function vehicleSummary({ vehicle, duration }) {
  return `${vehicle.summary} · ${say("Driving {}", duration)}`;
}

function vehicleHeading(route) {
  const { vehicle, distance, departure, outlook } = route;
  const header = heading(vehicle.title, distance, vehicleSummary(route), vehicle.size, departure, outlook);
  header.append(element("button", { class: "np-print", click: () => print() }, say("Print the driver's sheet")));
  return header;
}
