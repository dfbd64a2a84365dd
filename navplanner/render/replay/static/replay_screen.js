// One algorithm's screen in a replay. Each pixel knows the step that explored it, so any step is as quick to show.

// Blue, yellow and vermilion stay apart for colour-blind readers, and differ in lightness too.
const REPLAY_COLOURS = {
  unseen: [62, 72, 92],
  earliest: [46, 132, 220],
  explored: [125, 205, 250],
  frontier: [240, 228, 66],
  path: [255, 106, 31],
};
const NEVER = 2 ** 31 - 1;

const cssColour = (channels) => `rgb(${channels.join(" ")})`;
const pixelColour = (channels) => new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];

const EXPLORED_SHADES = Uint32Array.from({ length: 64 }, (_, shade) => {
  const { earliest, explored } = REPLAY_COLOURS;
  return pixelColour(earliest.map((channel, at) => channel + (explored[at] - channel) * (shade / 63) ** 2));
});

class ReplayScreen {
  step = 0;
  /** The item under the reader's pointer, on any screen. */
  pointed = null;

  constructor(trial, surface, language) {
    Object.assign(this, { trial, surface, visits: new Visits(trial, language) });
    this.progress = element("span");
    this.stage = element("div", { class: "np-stage", "aria-label": trial.title });
    this.readout = element("p", { class: "np-readout" });
    const caption = element("figcaption", {}, element("b", {}, trial.title), this.progress);
    const rule = element("p", { class: "np-rule" }, trial.rule);
    this.node = element("figure", {}, caption, rule, this.stage, this.readout);
  }

  /** Call once the node is laid out. `sceneOf(view)` is shared by all the screens. */
  open(map, pins, sceneOf) {
    const { surface } = this;
    this.map = map;
    const inert = { interactive: false, keyboard: false };
    for (const pin of pins) pinMarker(surface.point(pin.point), pin, inert).addTo(map);
    const style = { interactive: false, className: "np-route" };
    this.paths = this.trial.paths.map((path) => {
      const line = casedLine(surface.path(path), cssColour(REPLAY_COLOURS.path), 3, style);
      line.getLayers()[0].setStyle({ color: "#10151f" });
      return { step: path.step, line };
    });
    this.ring = L.circleMarker([0, 0], { radius: 10, color: "#ffffff", weight: 1.5, fill: false, interactive: false });
    const draw = (context, view) => this.prepare(context, sceneOf(view));
    new ViewCanvas(draw, { pane: "tilePane", minSharpness: 2 }).addTo(map);
  }

  prepare(context, { raster, ground }) {
    const image = context.createImageData(raster.width, raster.height);
    context.resetTransform();
    Object.assign(this, { context, raster, ground, image, preparedRound: null });
    this.paint();
  }

  /** Each round has the screen to itself, or the first would hide the rest. */
  prepareRound(round) {
    const { items, explored_at: exploredAt, first_visit: firstVisit } = this.trial;
    const { first, pixels, covered, width, height } = this.raster;
    const pixelStep = new Int32Array(width * height).fill(NEVER);
    for (let at = firstVisit[round]; at < firstVisit[round + 1]; at++) {
      for (let position = first[items[at]]; position < first[items[at] + 1]; position++) {
        pixelStep[pixels[position]] = Math.min(pixelStep[pixels[position]], exploredAt[at]);
      }
    }
    this.coveredStep = covered.map((pixel) => pixelStep[pixel]);
    this.preparedRound = round;
  }

  show(wanted) {
    const { steps, outcome } = this.trial;
    const step = Math.min(wanted, steps);
    fill(this.progress, say("{} explored", this.visits.numeral(step)), step === steps && element("em", {}, outcome));
    for (const path of this.paths) {
      if (step >= path.step) path.line.addTo(this.map);
      else path.line.remove();
    }
    if (step === this.step) return;
    this.step = step;
    this.point(this.pointed);
    if (this.image) this.paint();
  }

  /** With nothing pointed at, it tells of the state explored last, so that stepping needs no pointer. */
  point(pointed) {
    this.pointed = pointed;
    const visit = pointed === null ? this.visits.latest(this.step) : this.visits.of(pointed, this.step);
    const item = pointed ?? this.trial.items[visit];
    if (item === undefined) {
      this.ring.remove();
      return fill(this.readout);
    }
    this.ring.setLatLng(this.surface.middle(item)).addTo(this.map).bringToFront();
    const state = [this.surface.name(item), this.visits.status(visit, this.step)].filter(Boolean).join(" · ");
    fill(this.readout, element("span", {}, state), element("b", {}, this.visits.values(visit)));
  }

  paint() {
    const { items, explored_at: exploredAt, waited, first_step: firstStep, first_visit: firstVisit } = this.trial;
    const round = this.visits.roundAt(this.step);
    if (round !== this.preparedRound) this.prepareRound(round);
    const { step, coveredStep } = this;
    const { covered, first, pixels, width } = this.raster;
    const [unseen, frontier] = [REPLAY_COLOURS.unseen, REPLAY_COLOURS.frontier].map(pixelColour);
    const screen = new Uint32Array(this.image.data.buffer).fill(0);
    const [begun, shadesPerStep] = [firstStep[round], EXPLORED_SHADES.length / (step - firstStep[round])];
    for (let at = 0; at < covered.length; at++) {
      screen[covered[at]] =
        coveredStep[at] < step ? EXPLORED_SHADES[((coveredStep[at] - begun) * shadesPerStep) | 0] : unseen;
    }
    for (let at = firstVisit[round]; at < firstVisit[round + 1]; at++) {
      if (exploredAt[at] < step || exploredAt[at] - waited[at] >= step) continue;
      for (let position = first[items[at]]; position < first[items[at] + 1]; position++) {
        // A little wider than the item, or a frontier of short streets would be lost.
        const pixel = pixels[position];
        screen[pixel] = screen[pixel - width] = screen[pixel + width] = frontier;
        if (pixel % width > 0 && (pixel + 1) % width > 0) screen[pixel - 1] = screen[pixel + 1] = frontier;
      }
    }
    this.context.putImageData(this.image, 0, 0);
    this.context.globalCompositeOperation = this.surface.isGroundBelow ? "destination-over" : "source-over";
    this.context.drawImage(this.ground, 0, 0);
  }
}
