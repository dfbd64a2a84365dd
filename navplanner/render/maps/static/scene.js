// A scene from scene.py, on the map and in the panel.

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

class Scene {
  /** Without `markers`, the caller shows its own. `onChoose` hears which route the reader picked. */
  constructor(data, panel, node, { markers = true, chosen = 0, onChoose = () => {} } = {}) {
    Object.assign(this, { data, panel, node, markers, onChoose, map: panel.map });
    const { meridian } = data;
    this.lines = data.routes.map((route) => latLngs(route.line, meridian)[0]);
    this.extent = L.featureGroup([
      ...data.reaches.map((reach) => bandLayer(reach.bands, meridian)),
      ...this.lines.map((points, number) => {
        const style = { opacity: 0.6, className: "np-option", isRoute: true, bubblingMouseEvents: false };
        const line = casedLine(points, routeColour(number), 4.5, style);
        return tooltip(line, data.routes[number].summary).on("click", () => this.choose(number));
      }),
      pinLayer([...data.pins, ...data.reaches.map((reach) => reach.origin)], meridian, { markers }),
    ]);
    [this.chosen, this.highlight] = [L.layerGroup(), L.layerGroup()];
    const closures = data.closures.map((closure) => closureLayer(closure, meridian));
    this.layer = L.layerGroup([...closures, this.extent, this.chosen, this.highlight]).addTo(this.map);
    this.show(chosen in data.routes ? chosen : 0);
  }

  remove() {
    this.layer.remove();
    fill(this.node);
  }

  bounds() {
    const bounds = this.extent.getBounds();
    for (const pin of this.data.routes.flatMap((route) => route.stops)) {
      bounds.extend(beside(this.data.meridian, pin.requested ?? pin.point));
    }
    return bounds;
  }

  choose(number) {
    this.show(number);
    this.node.querySelector("[aria-pressed=true]")?.focus();
    this.onChoose(number);
  }

  show(number) {
    const { routes, reaches, pins, closures, meridian } = this.data;
    const route = routes[number];
    const colourOfLeg = (leg) => routeColour(routes.length > 1 ? number : leg);
    this.highlight.clearLayers();
    this.chosen.clearLayers();
    if (route) {
      this.chosen.addLayer(chosenRouteLayer(this.map, route, this.lines[number], colourOfLeg));
      this.chosen.addLayer(pinLayer(route.stops, meridian, { markers: this.markers }));
    }
    fill(
      this.node,
      routes.length > 1 &&
        element(
          "section",
          {},
          routes.map((other, at) => this.choice(other, at, at === number)),
        ),
      routes.length === 1 && heading(route.duration, route.distance, route.title),
      route && this.stopList(route, colourOfLeg),
      route?.notes.map((note) => element("p", { class: "np-note" }, note)),
      reaches.map((reach) => this.reachKey(reach)),
      closures.length > 0 && element("section", {}, key("np-closed-key", CLOSED_COLOUR, say("Closed"))),
      pins.length > 0 &&
        element(
          "section",
          {},
          pins.filter((pin) => pin.mark).map((pin) => this.pinRow(pin)),
        ),
      this.data.notes.map((note) => element("p", { class: "np-note" }, note)),
      route && this.directions(route, this.lines[number]),
    );
  }

  choice(route, number, isChosen) {
    return element(
      "button",
      { class: "np-row np-choice", "aria-pressed": isChosen, click: () => this.choose(number) },
      swatch("np-line-key", routeColour(number)),
      element(
        "span",
        { class: "np-text" },
        element("b", {}, route.duration),
        element("small", {}, route.title),
      ),
      element("span", { class: "np-figure" }, route.distance),
    );
  }

  pinRow(pin) {
    const click = () =>
      this.panel.frame(L.latLngBounds([beside(this.data.meridian, pin.point)]), { maxZoom: 17 });
    const text = element(
      "span",
      { class: "np-text" },
      element("b", {}, pin.label),
      element("small", {}, pin.detail),
    );
    return element("button", { class: "np-row np-place", click }, badge(pin), text);
  }

  stopList({ stops, legs }, colourOfLeg) {
    const legRow = (leg, at) => {
      const row = element("div", { class: "np-leg" }, leg.summary);
      row.style.borderColor = colourOfLeg(at);
      return row;
    };
    const rows = stops.map((stop, at) => [
      this.pinRow(stop),
      legs.length > 1 && legs[at] && legRow(legs[at], at),
    ]);
    return element("section", {}, rows);
  }

  reachKey({ title, origin, bands }) {
    const keys = bands.map((band) => key("np-band-key", bandColour(band), band.label));
    return element("section", {}, element("h2", {}, title), this.pinRow(origin), element("div", {}, keys));
  }

  directions({ steps }, points) {
    const rows = steps.map((step) => {
      const click = (event) => this.showStep(event.currentTarget, points.slice(step.first, step.last + 1));
      const row = element(
        "button",
        { class: "np-row np-step", click },
        drawing(MANEUVER_DRAWINGS[step.shape], { mirrored: step.mirrored }),
        element("span", { class: "np-text" }, step.instruction),
        element("span", { class: "np-figure" }, step.distance),
      );
      return element("li", {}, row);
    });
    return element("section", {}, element("h2", {}, say("Directions")), element("ol", {}, rows));
  }

  showStep(row, points) {
    this.node.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    const spot = {
      radius: 8,
      color: "#1c2028",
      weight: 3,
      fillColor: "#ffffff",
      fillOpacity: 1,
      interactive: false,
    };
    this.highlight.clearLayers();
    this.highlight.addLayer(
      casedLine(points, "#ffb300", 7, { interactive: false, className: "np-highlight" }),
    );
    this.highlight.addLayer(L.circleMarker(points[0], spot));
    this.panel.frame(L.latLngBounds(points));
  }
}

function heading(duration, distance, title) {
  const totals = element("h1", {}, duration, " ", element("span", {}, distance));
  return element("header", {}, totals, element("small", {}, title));
}
