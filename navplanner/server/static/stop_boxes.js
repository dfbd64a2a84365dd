// The stops' boxes: adding, removing and reordering them.

class StopBoxes {
  fields = [];

  /** `centre` gives the middle of the view, and `onDone` hears that the last empty box has been filled. */
  constructor(state, { centre, onDone }) {
    Object.assign(this, { state, centre, onDone });
    this.rows = element("div");
    this.announcement = element("div", { class: "np-unseen", "aria-live": "polite" });
    this.node = element("div", {}, this.rows, this.announcement);
  }

  /** A box belongs to a position and outlives its stop, so that none loses the focus. */
  show() {
    const pins = stopPins(this.state.plan.stop);
    for (const field of this.fields.splice(pins.length)) {
      field.close();
      field.node.remove();
    }
    while (this.fields.length < pins.length) this.append(this.fields.length);
    pins.forEach((pin, at) => this.fields[at].show(pin));
  }

  append(at) {
    const field = new StopField(this.state, at, {
      near: () => this.near(at),
      onEnter: () => this.moveOn(),
      onRemove: () => this.remove(at),
    });
    field.grip.addEventListener("pointerdown", (event) => event.button === 0 && this.drag(at, event));
    field.grip.addEventListener("keydown", (event) => {
      const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: this.fields.length - 1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      this.move(at, to);
    });
    this.fields.push(field);
    this.rows.append(field.node);
  }

  /** The position of the box that `node` is, or null. */
  positionOf(node) {
    return this.fields.find((field) => field.input === node)?.at ?? null;
  }

  /** Suggestions lie by the stop before or after, or else in view. */
  near(at) {
    const { stop } = this.state.plan;
    const others = [...stop.slice(0, at).reverse(), ...stop.slice(at + 1)];
    const point = others.map((other) => this.state.pointOf(other)).find(Boolean);
    return coordinatesText(L.latLng(point ?? this.centre()).wrap());
  }

  /** Otherwise the next click on the map would replace the stop that was just entered. */
  moveOn() {
    const empty = this.fields[this.state.plan.stop.indexOf("")];
    if (empty) empty.input.focus();
    else this.onDone();
  }

  add() {
    this.state.rearrange((stops) => stops.toSpliced(-1, 0, ""));
    this.fields.at(-2).input.focus();
  }

  remove(at) {
    this.state.rearrange((stops) => (stops.length > 2 ? stops.toSpliced(at, 1) : stops.with(at, "")));
    this.fields[Math.min(at, this.fields.length - 1)].remover.focus();
  }

  move(from, to) {
    if (from === to || !this.fields[to]) return;
    this.state.rearrange((stops) => stops.toSpliced(from, 1).toSpliced(to, 0, stops[from]));
    this.fields[to].grip.focus();
    fill(this.announcement, say("Moved to position {} of {}.", to + 1, this.fields.length));
  }

  /** The rows only slide, and the plan changes once, on release. */
  drag(from, press) {
    const { node, grip } = this.fields[from];
    const pitch = this.fields[1].node.offsetTop - this.fields[0].node.offsetTop;
    const depth = ({ clientY }) => clientY - this.rows.getBoundingClientRect().top;
    const start = depth(press);
    const dragging = new AbortController();
    const on = (type, act) => grip.addEventListener(type, act, { signal: dragging.signal });
    const end = () => {
      dragging.abort();
      node.classList.remove("np-lifted");
      for (const field of this.fields) field.node.style.translate = "";
    };
    let to = from;
    grip.setPointerCapture(press.pointerId);
    on("pointermove", (event) => {
      const position = clamp(from + (depth(event) - start) / pitch, 0, this.fields.length - 1);
      to = Math.round(position);
      for (const { at, node: row } of this.fields) {
        const shift = at === from ? position - from : (to <= at && at < from) - (from < at && at <= to);
        row.style.translate = `0 ${shift * pitch}px`;
      }
      node.classList.add("np-lifted");
      node.scrollIntoView({ block: "nearest" });
    });
    on("pointerup", () => {
      end();
      this.move(from, to);
    });
    on("pointercancel", end);
    on("keydown", ({ key }) => key === "Escape" && end());
  }
}
