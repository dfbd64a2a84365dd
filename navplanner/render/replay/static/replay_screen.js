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
  constructor(trial, numeral) {
    this.numeral = numeral;
    this.trial = trial;
    this.step = 0;
    this.progress = element("span");
    this.stage = element("div", { class: "np-stage", "aria-label": trial.title });
    const caption = element("figcaption", {}, element("b", {}, trial.title), this.progress);
    this.node = element("figure", {}, caption, this.stage);
  }

  /** Call once the node is laid out. `rasterOf(view)` is shared by all the screens. */
  open(surface, ends, bounds, rasterOf) {
    const options = {
      crs: surface.crs,
      ...surface.zoomRange,
      zoomSnap: 0,
      zoomControl: false,
      attributionControl: false,
    };
    this.map = L.map(this.stage, options).fitBounds(bounds, { padding: [13, 13] });
    for (const pin of ends)
      pinMarker(surface.point(pin.point), pin, { interactive: false, keyboard: false }).addTo(this.map);
    const style = { interactive: false, className: "np-route" };
    this.path =
      this.trial.path && casedLine(surface.path(this.trial), cssColour(REPLAY_COLOURS.path), 3, style);
    this.path?.getLayers()[0].setStyle({ color: "#10151f" });
    const draw = (context, view) => this.prepare(context, rasterOf(view));
    new ViewCanvas(draw, { pane: "tilePane", minSharpness: 2 }).addTo(this.map);
  }

  prepare(context, raster) {
    const { items, explored_at: exploredAt } = this.trial;
    const { first, pixels } = raster;
    const pixelStep = new Int32Array(raster.width * raster.height).fill(NEVER);
    items.forEach((item, at) => {
      for (let position = first[item]; position < first[item + 1]; position++) {
        pixelStep[pixels[position]] = Math.min(pixelStep[pixels[position]], exploredAt[at]);
      }
    });
    this.coveredStep = raster.covered.map((pixel) => pixelStep[pixel]);
    Object.assign(this, { context, raster, image: context.createImageData(raster.width, raster.height) });
    this.paint();
  }

  show(wanted) {
    const { steps, outcome } = this.trial;
    const step = Math.min(wanted, steps);
    fill(
      this.progress,
      say("{} explored", this.numeral(step)),
      step === steps && element("em", {}, outcome),
    );
    if (step === steps) this.path?.addTo(this.map);
    else this.path?.remove();
    if (step === this.step) return;
    this.step = step;
    if (this.image) this.paint();
  }

  paint() {
    const { step, coveredStep } = this;
    const { covered, first, pixels, width } = this.raster;
    const [unseen, frontier] = [REPLAY_COLOURS.unseen, REPLAY_COLOURS.frontier].map(pixelColour);
    const screen = new Uint32Array(this.image.data.buffer).fill(0);
    const shadesPerStep = EXPLORED_SHADES.length / step;
    for (let at = 0; at < covered.length; at++) {
      screen[covered[at]] =
        coveredStep[at] < step ? EXPLORED_SHADES[(coveredStep[at] * shadesPerStep) | 0] : unseen;
    }
    const { items, explored_at: exploredAt, waited } = this.trial;
    for (let at = 0; at < items.length; at++) {
      if (exploredAt[at] < step || exploredAt[at] - waited[at] >= step) continue;
      for (let position = first[items[at]]; position < first[items[at] + 1]; position++) {
        // A little wider than the item, or a frontier of short streets would be lost.
        const pixel = pixels[position];
        screen[pixel] = screen[pixel - width] = screen[pixel + width] = frontier;
        if (pixel % width > 0 && (pixel + 1) % width > 0) screen[pixel - 1] = screen[pixel + 1] = frontier;
      }
    }
    this.context.putImageData(this.image, 0, 0);
  }
}
