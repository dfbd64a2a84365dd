// Draw a closed area, corner by corner.

const CLOSING_CLICK_PX = 12;

class ClosureTool {
  /** `onDone` gets the corners as "lat,lon;lat,lon;...". */
  constructor(map, onDone) {
    Object.assign(this, { map, onDone, corners: null, sketch: L.layerGroup().addTo(map) });
    this.finishButton = element("button", { class: "np-chip", click: () => this.finish() }, "Finish");
    const cancel = element("button", { class: "np-chip", click: () => this.stop() }, "Cancel");
    const hint = element("span", { class: "np-text" }, "Click the corners of the area to close.");
    this.node = element(
      "div",
      { class: "np-note np-sketching", hidden: "" },
      hint,
      this.finishButton,
      cancel,
    );
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.stop());
  }

  begin() {
    this.show([]);
    this.node.scrollIntoView({ block: "nearest" });
    this.map.getContainer().focus();
  }

  /** A click on the first corner finishes, and so does a double click. */
  add(point) {
    const pixel = (place) => this.map.latLngToContainerPoint(place);
    const isOn = (corner) => corner && pixel(corner).distanceTo(pixel(point)) < CLOSING_CLICK_PX;
    if (isOn(this.corners[0]) || isOn(this.corners.at(-1))) this.finish();
    else this.show([...this.corners, point]);
  }

  finish() {
    if (this.corners.length < 3) return;
    this.onDone(this.corners.map(coordinatesText).join(";"));
    this.stop();
  }

  stop() {
    this.show(null);
  }

  show(corners) {
    this.corners = corners;
    this.node.hidden = !corners;
    this.finishButton.disabled = !(corners?.length >= 3);
    this.map.getContainer().classList.toggle("np-aiming", Boolean(corners));
    this.sketch.clearLayers();
    if (!corners?.length) return;
    const style = { color: CLOSED_COLOUR, weight: 2, interactive: false };
    this.sketch.addLayer(L.polygon(corners, style));
    for (const corner of corners)
      this.sketch.addLayer(L.circleMarker(corner, { ...style, radius: 5, fillOpacity: 1 }));
  }
}
