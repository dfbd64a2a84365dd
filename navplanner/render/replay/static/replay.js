// A replay from replay.py: a screen for each algorithm, all at the same step, and the controls.

const PLAY_DRAWING = "M8 5v14l11-7z";
const PAUSE_DRAWING = "M7 5h3v14H7zM14 5h3v14h-3z";
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const [SHORTEST_PLAY_MS, LONGEST_PLAY_MS, MS_PER_STEP] = [3000, 14000, 150];

class Replay {
  constructor(data, parent, ...extraControls) {
    speak(data.words);
    this.numeral = new Intl.NumberFormat(data.language, { useGrouping: "always" }).format;
    this.steps = Math.max(...data.trials.map((trial) => trial.steps));
    this.screens = data.trials.map((trial) => new ReplayScreen(trial, this.numeral));
    const grid = element(
      "div",
      { class: "np-screens" },
      this.screens.map((screen) => screen.node),
      replayTable(data),
    );
    grid.classList.toggle("np-single", this.screens.length === 1);
    const title = element("header", {}, element("h1", {}, data.title), replayKey(), extraControls);
    this.node = element("div", { class: "np-replay", lang: data.language }, title, grid, this.controls());
    parent.append(this.node);
    this.openScreens(data);
    if (matchMedia("(prefers-reduced-motion)").matches) this.seek(this.steps);
    else this.play();
  }

  controls() {
    this.button = element("button", {
      class: "np-play",
      click: () => (this.frame ? this.pause() : this.play()),
    });
    const input = () => this.seek(this.slider.valueAsNumber);
    this.slider = element("input", {
      type: "range",
      min: 0,
      max: this.steps,
      value: 0,
      "aria-label": say("Step"),
      input,
    });
    this.counter = element("span", { class: "np-counter" });
    // A fixed width keeps the slider still under the pointer.
    this.counter.style.width = `${2 * this.numeral(this.steps).length + 2}ch`;
    const options = SPEEDS.map((speed) => new Option(`${this.numeral(speed)}×`, speed, false, speed === 1));
    this.speed = element("select", { "aria-label": say("Speed") }, options);
    return element("footer", {}, this.button, this.slider, this.counter, this.speed);
  }

  openScreens(data) {
    const surface = data.maze ? new MazeSurface(data) : new StreetSurface(data);
    let [lastView, raster] = [];
    const rasterOf = (view) => {
      if (JSON.stringify(view) !== lastView)
        [lastView, raster] = [JSON.stringify(view), rasterize(surface, view)];
      return raster;
    };
    const bounds = surface.bounds(data.trials);
    for (const screen of this.screens) screen.open(surface, data.ends, bounds, rasterOf);

    const maps = this.screens.map((screen) => screen.map);
    const titles = { zoomInTitle: say("Zoom in"), zoomOutTitle: say("Zoom out") };
    L.control.zoom({ position: "bottomright", ...titles }).addTo(maps[0]);
    let following = false;
    for (const leader of maps) {
      leader.on("moveend", () => {
        if (following) return;
        following = true;
        for (const map of maps)
          if (map !== leader) map.setView(leader.getCenter(), leader.getZoom(), { animate: false });
        following = false;
      });
    }
  }

  show(step) {
    this.slider.value = step;
    this.counter.textContent = `${this.numeral(step)} / ${this.numeral(this.steps)}`;
    for (const screen of this.screens) screen.show(step);
  }

  seek(step) {
    this.pause();
    this.show(step);
  }

  /** Steps grow with the square of time, so that a search spreads outwards at an even pace. */
  play() {
    const duration = Math.min(Math.max(this.steps * MS_PER_STEP, SHORTEST_PLAY_MS), LONGEST_PLAY_MS);
    let share = Math.sqrt(this.slider.valueAsNumber / this.steps) % 1 || 0;
    let before;
    const advance = (now) => {
      share += (Math.min(now - (before ?? now), 200) * this.speed.value) / duration;
      before = now;
      if (share >= 1) return this.seek(this.steps);
      this.show(Math.round(this.steps * share ** 2));
      this.frame = requestAnimationFrame(advance);
    };
    this.offer(say("Pause"), PAUSE_DRAWING);
    this.frame = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.offer(say("Play"), PLAY_DRAWING);
  }

  offer(action, outline) {
    this.button.setAttribute("aria-label", action);
    fill(this.button, drawing(outline));
  }

  remove() {
    this.pause();
    for (const screen of this.screens) screen.map.remove();
    this.node.remove();
  }
}

function replayKey() {
  const names = {
    unseen: say("Not reached"),
    explored: say("Explored"),
    frontier: say("Frontier"),
    path: say("Path"),
  };
  const keys = Object.entries(names).map(([part, name]) =>
    key({ shape: "line", colour: cssColour(REPLAY_COLOURS[part]), label: name }),
  );
  return element("div", {}, keys);
}

function replayTable({ table: [heading, ...rows], notes, streets }) {
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  const body = element(
    "tbody",
    {},
    rows.map((cells) => row("td", cells)),
  );
  const table = element("table", {}, element("thead", {}, row("th", heading)), body);
  return element(
    "section",
    {},
    table,
    [...notes, streets && credit()].map((note) => note && element("p", {}, note)),
  );
}
