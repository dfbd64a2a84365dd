// A folium map with results. folium_map.py calls these in turn, around folium's own layers.

class MapPage {
  constructor(map, { words, language, units, is_on_earth: isOnEarth }) {
    speak(words);
    document.documentElement.lang = language;
    Object.assign(this, { map, isOnEarth, node: element("div") });
    this.panel = new Panel(map, this.node);
    addControls(map, { isOnEarth });
    addOverview(map, () => this.showAll());
    if (isOnEarth) addScale(map, units);
    const printing = matchMedia("print");
    printing.addEventListener("change", () => this.layOut(printing.matches));
    addEventListener("beforeprint", () => this.layOut(true));
    addEventListener("afterprint", () => this.layOut(false));
  }

  offline(streets) {
    this.base = new OfflineMap();
    this.streetsShown = unpack(streets).then((data) => this.base.show(data));
    return this.base;
  }

  show(data, layers) {
    this.scene = new Scene(data, this.panel, this.node, { layers, onChoose: () => this.base.relabel() });
    if (this.scene.bounds().isValid()) return this.showAll();
    // The streets alone come later, and by then a view may have been chosen in folium.
    const blankView = this.map.getCenter();
    this.streetsShown.then(() => this.map.getCenter().equals(blankView) && this.showAll());
  }

  complete(control) {
    if (this.isOnEarth) offerTiles(control);
    const waits = [this.streetsShown, ...this.scene.layers.map((layer) => layer.ready)];
    this.panel.node.setAttribute("aria-busy", "true");
    Promise.all(waits).then(() => this.panel.node.setAttribute("aria-busy", "false"));
  }

  showAll() {
    const bounds = this.scene.bounds().isValid() ? this.scene.bounds() : this.base.bounds();
    if (bounds) this.panel.frame(bounds);
  }

  showAllOnPaper() {
    this.showAll();
    // Chromium replays a fresh canvas's strokes to the printer, where its clearing paints white over all below.
    // Writing a pixel makes it print the pixels instead.
    for (const canvas of this.map.getContainer().querySelectorAll("canvas")) {
      const context = canvas.getContext("2d");
      context.putImageData(context.getImageData(0, 0, 1, 1), 0, 0);
    }
  }

  /** Paper gets all the results, whatever the screen showed. Its own layout would come too late for Leaflet. */
  layOut(isForPaper) {
    if (isForPaper === Boolean(this.onScreen)) return;
    const { map, panel, onScreen } = this;
    this.onScreen = isForPaper && { centre: map.getCenter(), zoom: map.getZoom(), framed: panel.framed };
    panel.page.classList.toggle("np-paper", isForPaper);
    panel.resized();
    if (isForPaper) this.showAllOnPaper();
    else if (onScreen.framed) panel.frame(onScreen.framed.bounds, onScreen.framed.options);
    else map.setView(onScreen.centre, onScreen.zoom, { animate: false });
  }
}
