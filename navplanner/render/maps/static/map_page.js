// A folium map with results. folium_map.py calls these in turn, around folium's own layers.

// A marker of Leaflet's stands 41 pixels above its point.
const PAPER_MARGINS = { paddingTopLeft: [MARGIN_PX, 48], paddingBottomRight: [MARGIN_PX, MARGIN_PX] };

// An add-on that failed to make its layer is still named in folium's LayerControl.
const { _addLayer: listLayer } = L.Control.Layers.prototype;
L.Control.Layers.include({
  _addLayer(layer, ...details) {
    if (layer) listLayer.call(this, layer, ...details);
  },
});

class MapPage {
  /** What `fit_bounds` was last given in folium. */
  authorsView = null;
  loading = new AbortController();

  constructor(map, { words, language, units, is_on_earth: isOnEarth }) {
    speak(words);
    document.documentElement.lang = language;
    Object.assign(this, { map, isOnEarth, node: element("div"), failure: element("div") });
    this.panel = new Panel(map, this.failure, this.node);
    addControls(map, { isOnEarth });
    addOverview(map, () => this.showAll());
    if (isOnEarth) addScale(map, units);
    new Paper(this.panel, () => this.frameForPaper());
    addEventListener("error", () => this.reportFailure(), { signal: this.loading.signal });
  }

  offline(streets) {
    this.base = new OfflineMap();
    this.streetsShown = unpack(streets).then((data) => this.base.show(data));
    return this.base;
  }

  show(data, layers) {
    this.scene = new Scene(data, this.panel, this.node, { layers });
    this.map.on("overlayadd overlayremove", () => {
      this.scene.followLayers();
      this.base.relabel();
    });
    this.map.on("pinchange", () => this.base.relabel());
    if (data.tables.length) this.prepareForTables(data.tables, layers);
    if (data.caption) this.shrinkPanelTo(data.caption);
    this.noteAuthorsView();
    if (this.scene.bounds().isValid()) return this.showAll();
    // The streets alone come later, and by then a view may have been chosen in folium.
    this.streetsShown.then(() => this.authorsView || this.showAll());
  }

  complete(control) {
    this.loading.abort();
    delete this.map.fitBounds;
    if (this.isOnEarth) offerTiles(control);
    const waits = [this.streetsShown, ...this.scene.layers.map((layer) => layer.ready)];
    this.panel.node.setAttribute("aria-busy", "true");
    Promise.all(waits).then(() => this.panel.node.setAttribute("aria-busy", "false"));
  }

  prepareForTables(tables, layers) {
    new ValuePointer(this.map);
    this.base.isPale = tables.some((table) => table.is_coloured);
    this.base.namedLayers = () => valueLayersOn(this.map);
    Promise.all(layers.map((layer) => layer.ready)).then(() => this.base.relabel());
  }

  /** Streets alone need only a line under the map. */
  shrinkPanelTo(caption) {
    this.node.prepend(element("b", { class: "np-caption" }, caption));
    this.panel.page.classList.add("np-brief");
    this.panel.resized();
  }

  noteAuthorsView() {
    this.map.fitBounds = (bounds, options) => {
      if (!this.panel.isFraming) this.authorsView = { bounds, maxZoom: options?.maxZoom };
      return L.Map.prototype.fitBounds.call(this.map, bounds, { ...options, animate: false });
    };
  }

  reportFailure() {
    const text = say("Something that was added to this map could not be drawn. It may need the internet.");
    fill(this.failure, element("p", { class: "np-note", role: "alert" }, text));
  }

  showAll(options) {
    const bounds = this.scene.bounds().isValid() ? this.scene.bounds() : this.base.bounds();
    if (bounds) this.panel.frame(bounds.extend(this.authorsView?.bounds), options);
  }

  frameForPaper() {
    const { chosenVehicle } = this.scene;
    if (chosenVehicle) return this.panel.frame(chosenVehicle.getBounds(), PAPER_MARGINS);
    if (!this.authorsView) return this.showAll(PAPER_MARGINS);
    const { bounds, maxZoom = 18 } = this.authorsView;
    this.panel.frame(bounds, { ...PAPER_MARGINS, maxZoom });
  }
}
