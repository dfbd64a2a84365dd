// The plan on the map: its streets, results and markers.

const STREETS_SERVE_WITHIN_M = 3000;
const MINOR_STREETS_FROM_ZOOM = 12;

class PlanMap {
  /** `results` is the node of the panel that describes what the map shows. */
  constructor(state, requests, panel, base, results) {
    Object.assign(this, { state, requests, panel, base, results, map: panel.map });
    [this.markers, this.closureNumbers] = [L.featureGroup().addTo(this.map), L.layerGroup().addTo(this.map)];
    this.showMarkers = onlyOnChange((...markers) => this.drawMarkers(...markers));
    this.showClosureNumbers = onlyOnChange((...closures) => this.drawClosureNumbers(...closures));
    this.showScale = onlyOnChange((units) => {
      this.scale?.remove();
      this.scale = addScale(this.map, units);
    });
    this.map.on("moveend", () => this.followView());
    addOverview(this.map, () => this.showAll());
  }

  showAll() {
    this.isFramed = false;
    this.refit();
  }

  show() {
    const { state } = this;
    const { stop, closed, choice, units } = state.plan;
    this.showScale(units);
    if (state.isAnswered && (state.answer !== this.answer || choice !== this.choice)) this.drawScene();
    this.meridian = state.answer?.scene?.meridian ?? this.meridian ?? 0;
    this.showMarkers(stop.map((each) => state.pointOf(each)), stopPins(stop), this.meridian);
    this.showClosureNumbers(closed, this.meridian);
    if (state.isAnswered && state.needsRefit) this.refit();
  }

  drawScene() {
    const { answer, plan } = this.state;
    [this.answer, this.choice] = [answer, plan.choice];
    const onChoose = (number) => {
      this.choice = `${number}`; // the scene has drawn it already
      this.state.change({ choice: this.choice }, { amend: true });
    };
    const options = { markers: false, chosen: Number(plan.choice), onChoose };
    this.scene?.remove();
    this.scene = answer.scene && new Scene(answer.scene, this.panel, this.results, options);
    this.base.relabel();
  }

  drawMarkers(points, pins, meridian) {
    this.markers.clearLayers();
    points.forEach((point, at) => {
      if (!point) return;
      const options = { draggable: true, title: pins[at].name, keyboard: false };
      const marker = pinMarker(beside(meridian, point), pins[at], options);
      this.markers.addLayer(marker.on("dragend", () => this.placeStop(at, marker.getLatLng())));
    });
  }

  /** Messages and buttons call a closure by its number. */
  drawClosureNumbers(closures, meridian) {
    this.closureNumbers.clearLayers();
    closures.forEach((closure, at) => {
      const corners = closure.split(";").map(coordinatesIn);
      if (!corners.every(Boolean)) return;
      const top = corners.reduce((one, other) => (other[0] > one[0] ? other : one));
      const html = element("span", {}, say("Closure {}", at + 1));
      const icon = L.divIcon({ html, className: "np-closure-number", iconSize: [0, 0] });
      const underPins = { precedence: 0, zIndexOffset: -PIN_LIFT, aside: [0, -14] };
      const options = { icon, ...underPins, interactive: false, keyboard: false };
      this.closureNumbers.addLayer(L.marker(beside(meridian, top), options));
    });
  }

  placeStop(at, point) {
    this.state.enter(at, coordinatesText(point.wrap()), { refit: false });
  }

  /** Markers alone may be a mistake far off the map, so the view follows them only near the streets. */
  refit() {
    const [results, markers, streets] = [this.scene?.bounds(), this.markers.getBounds(), this.base.bounds()];
    if (results?.isValid()) this.panel.frame(results);
    else if (markers.isValid() && streets?.pad(0.5).contains(markers)) this.frameMarkers(markers);
    else if (!streets) return;
    else if (!this.isFramed) this.panel.frame(streets);
    [this.state.needsRefit, this.isFramed] = [false, true];
  }

  /** A marker at sea is shown with the street that it could move to. */
  frameMarkers(bounds) {
    for (const { replacement } of this.state.answer.problems?.flatMap((problem) => problem.fixes) ?? []) {
      const point = replacement && coordinatesIn(replacement);
      if (point) bounds.extend(beside(this.meridian, point));
    }
    this.panel.frame(bounds, { maxZoom: 15 });
  }

  /** Each mode has streets of its own. */
  loadStreets(near = this.streetsNear) {
    const { mode, language } = this.state.plan;
    const fields = { mode, language, near: near ? coordinatesText(near.wrap()) : [] };
    if (queryOf(fields) !== this.streetsQuery) {
      [this.streetsQuery, this.streetsNear] = [queryOf(fields), near];
      this.streetsLoaded = this.fetchStreets(fields);
    }
    return this.streetsLoaded;
  }

  async fetchStreets(fields) {
    const streets = await this.requests.ask("streets", fields, () => this.fetchStreets(fields));
    if (!streets || streets.problem) return;
    this.base.show(streets);
    this.show();
  }

  /** A very large map comes with its minor streets only around the view. */
  followView() {
    const centre = this.map.getCenter();
    if (this.base.isWhole() || this.map.getZoom() < MINOR_STREETS_FROM_ZOOM) return;
    if (!(this.streetsNear?.distanceTo(centre) < STREETS_SERVE_WITHIN_M)) this.loadStreets(centre);
  }
}
