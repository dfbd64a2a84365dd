// Draw a closed area, corner by corner. Only Finish and Cancel end it, so that no click is ever misread.

const FEWEST_CORNERS = 3;

class ClosureTool {
  /** `onEnd` hears that the tool's buttons are gone. */
  constructor(state, map, maxCorners, onEnd) {
    Object.assign(this, { state, map, maxCorners, onEnd, layer: L.layerGroup().addTo(map) });
    this.hint = element("span", { class: "np-text" });
    this.finishButton = chipButton(say("Finish"), () => this.finish());
    this.undoButton = chipButton(say("Undo"), () => this.undo());
    const buttons = [this.finishButton, this.undoButton, chipButton(say("Cancel"), () => this.end())];
    this.node = element("div", { class: "np-note np-sketching" }, this.hint, buttons);
    this.showSketch = onlyOnChange((corners) => this.drawSketch(corners));
    document.addEventListener("keydown", ({ key, target }) => {
      if (!state.sketch || target.matches("[role=combobox], .np-minutes input")) return;
      if (key === "Escape") this.end();
      if (key === "Backspace") this.undo();
    });
  }

  toggle() {
    if (this.state.sketch) return this.end();
    this.state.set({ sketch: [] });
    this.map.getContainer().focus();
  }

  /** The second click of a double click adds nothing. */
  add(point) {
    const { sketch } = this.state;
    if (sketch.length >= this.maxCorners || sketch.at(-1)?.equals(point)) return;
    this.state.set({ sketch: [...sketch, point] });
  }

  undo() {
    this.state.set({ sketch: this.state.sketch.slice(0, -1) });
  }

  finish() {
    const { plan, sketch } = this.state;
    this.state.change({ closed: [...plan.closed, sketch.map(coordinatesText).join(";")] });
    this.end();
  }

  end() {
    this.state.set({ sketch: null });
    this.onEnd();
  }

  show() {
    this.showSketch(this.state.sketch);
  }

  drawSketch(corners) {
    this.node.hidden = !corners;
    this.map.getContainer().classList.toggle("np-aiming", Boolean(corners));
    this.layer.clearLayers();
    if (!corners) return;
    this.finishButton.disabled = corners.length < FEWEST_CORNERS;
    this.undoButton.disabled = !corners.length;
    const isFull = corners.length >= this.maxCorners;
    fill(
      this.hint,
      isFull
        ? say("A closure has at most {} corners.", this.maxCorners)
        : say("Click the corners of the area to close, then Finish."),
    );
    const style = { weight: 2, interactive: false, className: "np-sketch" };
    if (corners.length) this.layer.addLayer(L.polygon(corners, style));
    for (const corner of corners) this.layer.addLayer(L.circleMarker(corner, { ...style, radius: 4, fillOpacity: 1 }));
  }
}
