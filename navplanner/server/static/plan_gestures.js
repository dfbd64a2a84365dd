// What a click means depends on where its press began, and on the box that had the focus.

class PlanGestures {
  /** `onPick` gets the point of a click on the map, and whether it is the second of a double click. */
  constructor(state, map, boxes, sheet, onPick) {
    Object.assign(this, { state, boxes, sheet, container: map.getContainer() });
    const watch = (type, act) => document.addEventListener(type, act, { capture: true });
    watch("pointerdown", ({ target }) => (this.wasPressOnMap = this.container.contains(target)));
    watch("focusin", ({ target }) => this.focused(target));
    // Leaving a box enters its text. A press on the map puts that off, as it may become a click that replaces it.
    watch("mousedown", ({ target }) => (this.isMapHeld = this.container.contains(target)));
    watch("focusout", ({ target }) => target.matches("input") && !this.isMapHeld && state.commitDraft());
    watch("mouseup", () => {
      if (this.isMapHeld) setTimeout(() => state.commitDraft());
      this.isMapHeld = false;
    });
    watch("input", ({ target }) => boxes.positionOf(target) !== null && sheet.raise());
    watch("click", () => setTimeout(() => this.clicked()));

    map.doubleClickZoom.disable();
    map.on("click", ({ latlng, originalEvent }) => this.wasPressOnMap && onPick(latlng, originalEvent.detail > 1));
    map.on("keypress", ({ originalEvent: { key, target } }) => {
      if (key === "Enter" && target === this.container) onPick(map.getCenter(), false);
    });
    map.on("keyup mousedown", ({ type }) => this.container.classList.toggle("np-by-keys", type === "keyup"));
    this.container.setAttribute("aria-label", say("Map. Arrow keys move it, and Enter picks its centre."));
  }

  /** The map takes the focus when it is panned or zoomed, and the box is still the one that the reader means. */
  focused(target) {
    if (!this.container.contains(target)) this.state.set({ aim: this.boxes.positionOf(target) });
  }

  /**
   * The sheet moves only once a click is over, or it would slide another control under the finger.
   * Until something is typed, the reader may as well mean to tap the map.
   */
  clicked() {
    if (!this.state.draft || this.boxes.positionOf(document.activeElement) === null) this.sheet.lower();
  }

  /** On a phone, the keyboard and the sheet make way for the route. */
  doneTyping() {
    if (matchMedia("(pointer: coarse)").matches || this.sheet.isSheet) document.activeElement.blur();
    this.state.set({ aim: this.boxes.positionOf(document.activeElement) });
    this.sheet.lower();
  }
}
