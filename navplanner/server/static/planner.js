// The planning page: every change goes into the URL, and the page then shows what the URL says.

const STREETS_SERVE_WITHIN_M = 3000;

class PlanningPage {
  constructor(settings) {
    const map = (this.map = wholePageMap());
    const replay = new ReplayDialog(settings.algorithms, (failure, retry) => this.report(failure, retry));
    speak(settings.words);
    this.base = equip(map);
    this.closure = new ClosureTool(map, (corners) =>
      this.change({ closed: [...readPlan().closed, corners] }),
    );
    this.form = new PlanForm(settings, (fields, options) => this.change(fields, options), {
      replay: () => replay.open(),
      download: () => this.download(),
      drawClosure: () => this.closure.begin(),
      near: (at) => this.near(at),
    });
    this.problem = element("div", { role: "alert" });
    this.results = element("div", { class: "np-results" });
    this.panel = new Panel(map, this.form.node, this.closure.node, this.problem, this.results);
    this.markers = L.featureGroup().addTo(map);
    [this.askResults, this.askStreets] = [latestOnly("results"), latestOnly("streets")];

    map.doubleClickZoom.disable();
    this.panel.page.classList.add("np-planner");
    map.getContainer().setAttribute("aria-label", "Map. Arrow keys move it, and Enter picks its centre.");
    map.on("click", ({ latlng }) => this.pick(latlng));
    map.on("keypress", ({ originalEvent: { key, target } }) => {
      if (key === "Enter" && target === map.getContainer()) this.pick(map.getCenter());
    });
    map.on("keyup mousedown", ({ type }) =>
      map.getContainer().classList.toggle("np-by-keys", type === "keyup"),
    );
    map.on("moveend", () => this.followView());
    addEventListener("popstate", () => this.update({ refit: true }));
    this.update({ refit: true });
  }

  /** A click gives the first stop that is missing, or else moves the destination. */
  pick(point) {
    if (this.closure.corners) return this.closure.add(point);
    const { stop } = readPlan();
    this.moveStop(stop.includes("") ? stop.indexOf("") : stop.length - 1, point);
  }

  moveStop(at, point) {
    this.change({ stop: readPlan().stop.with(at, coordinatesText(point.wrap())) });
  }

  change(fields, options) {
    history.pushState(null, "", queryOf({ ...readPlan(), choice: "0", ...fields }));
    this.update(options);
  }

  async update({ refit = false } = {}) {
    const plan = readPlan();
    this.needsRefit ||= refit;
    this.form.show(plan);
    this.panel.node.setAttribute("aria-busy", "true");
    const [answer, streets] = await Promise.all([this.askResults(plan), this.loadStreets(plan)]);
    if (!answer || queryOf(plan) !== queryOf({ ...readPlan(), choice: plan.choice })) return;
    this.report(answer.problem ? answer : streets, () => this.update({ refit }));
    this.form.showHasRoute(answer.scene?.routes.length > 0);
    this.scene?.remove();
    this.scene = null;
    this.markers.clearLayers();
    if (answer.scene) this.showResults(answer, plan);
    if (this.needsRefit) this.refit();
    this.base.relabel();
    this.panel.node.setAttribute("aria-busy", "false");
  }

  /** Where suggestions for a stop should lie: by the stop before or after it, or else in view. */
  near(at) {
    const other = this.points?.[at - 1] ?? this.points?.[at + 1];
    return coordinatesText(L.latLng(other ?? this.map.getCenter()).wrap());
  }

  showResults({ scene, points }, plan) {
    this.points = points;
    const onChoose = (choice) =>
      history.replaceState(null, "", queryOf({ ...readPlan(), choice: `${choice}` }));
    this.results.lang = scene.language;
    this.scene = new Scene(scene, this.panel, this.results, {
      markers: false,
      chosen: Number(plan.choice),
      onChoose,
    });
    points.forEach((point, at) => {
      if (!point) return;
      const pin = stopPin(at, points.length);
      const marker = pinMarker(beside(scene.meridian, point), pin, {
        draggable: true,
        title: pin.name,
        keyboard: false,
      });
      this.markers.addLayer(marker.on("dragend", () => this.moveStop(at, marker.getLatLng())));
    });
  }

  /** Markers alone may be a mistake far off the map, so the view follows them only among the streets. */
  refit() {
    const [results, markers, streets] = [
      this.scene?.bounds(),
      this.markers.getBounds(),
      this.base.bounds(),
    ];
    const frame = (bounds, options) => this.panel.frame(bounds, { animate: false, ...options });
    if (results?.isValid()) frame(results);
    else if (markers.isValid() && streets?.contains(markers)) frame(markers, { maxZoom: 15 });
    else if (streets && !this.isFramed) frame(streets);
    [this.needsRefit, this.isFramed] = [false, true];
  }

  async download() {
    const answer = await ask("route.gpx", readPlan(), { read: (response) => response.blob() });
    if (answer.problem) return this.report(answer, () => this.download());
    if (this.downloaded) URL.revokeObjectURL(this.downloaded);
    this.downloaded = URL.createObjectURL(answer);
    element("a", { href: this.downloaded, download: "route.gpx" }).click();
  }

  /** Shows the problem of an answer, if it has one. */
  report(answer, retry) {
    const click = () => {
      fill(this.problem);
      retry();
    };
    const again =
      answer?.isPassing && element("button", { class: "np-chip np-again", click }, "Try again");
    fill(this.problem, answer?.problem && element("p", { class: "np-note" }, answer.problem, again));
  }

  /** Each mode has streets of its own. Gives the failure, if there is one. */
  loadStreets({ mode, language }, near = this.streetsNear) {
    const fields = { mode, language, near: near ? coordinatesText(near.wrap()) : [] };
    if (queryOf(fields) !== this.streetsQuery) {
      [this.streetsQuery, this.streetsNear] = [queryOf(fields), near];
      this.streetsLoaded = this.askStreets(fields).then((streets) => {
        if (streets?.problem) this.streetsQuery = null;
        else if (streets) this.base.show(streets);
        return streets?.problem ? streets : null;
      });
    }
    return this.streetsLoaded;
  }

  /** A very large map comes with its minor streets only around the view. */
  followView() {
    const centre = this.map.getCenter();
    if (this.base.isWhole() || this.map.getZoom() < 12) return;
    if (!(this.streetsNear?.distanceTo(centre) < STREETS_SERVE_WITHIN_M))
      this.loadStreets(readPlan(), centre);
  }
}

function start(settings) {
  document.title = `${settings.title} · navplanner`;
  new PlanningPage(settings);
}
