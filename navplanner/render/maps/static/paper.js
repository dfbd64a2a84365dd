// Lay a map and its panel out for printing, and put the screen back afterwards.

class Paper {
  /** `frame` chooses the view on paper, whatever the screen showed. */
  constructor(panel, frame) {
    Object.assign(this, { panel, frame, map: panel.map });
    // A print style sheet alone would come too late for Leaflet.
    const printing = matchMedia("print");
    printing.addEventListener("change", () => (printing.matches ? this.layOut() : this.restoreScreen()));
    addEventListener("beforeprint", () => this.layOut());
    addEventListener("afterprint", () => this.restoreScreen());
  }

  layOut() {
    if (this.onScreen) return;
    const { map, panel } = this;
    this.onScreen = { centre: map.getCenter(), zoom: map.getZoom(), framed: panel.framed };
    panel.page.classList.add("np-paper");
    panel.resized();
    this.frame();
    // Chromium replays a fresh canvas's strokes to the printer, where its clearing paints white over all below.
    // Writing a pixel makes it print the pixels instead.
    for (const canvas of map.getContainer().querySelectorAll("canvas")) {
      const context = canvas.getContext("2d");
      context?.putImageData(context.getImageData(0, 0, 1, 1), 0, 0);
    }
  }

  restoreScreen() {
    const { map, panel, onScreen } = this;
    if (!onScreen) return;
    this.onScreen = null;
    panel.page.classList.remove("np-paper");
    panel.resized();
    if (onScreen.framed) panel.frame(onScreen.framed.bounds, onScreen.framed.options);
    else map.setView(onScreen.centre, onScreen.zoom, { animate: false });
  }
}
