// A replay: a screen for each algorithm, all at the same step, and the controls.

const PLAY_DRAWING = "M8 5v14l11-7z";
const PAUSE_DRAWING = "M7 5h3v14H7zM14 5h3v14h-3z";
const BACK_DRAWING = "M6 6v12M18 6l-8 6 8 6z";
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const [SHORTEST_PLAY_MS, LONGEST_PLAY_MS, MS_PER_STEP] = [3000, 14000, 150];

class Replay {
  constructor(data, parent, ...extraControls) {
    speak(data.words);
    this.numeral = new Intl.NumberFormat(data.language, { useGrouping: "always" }).format;
    this.steps = Math.max(...data.trials.map((trial) => trial.steps));
    const surface = new (data.maze ? MazeSurface : data.graph ? GraphSurface : StreetSurface)(data);
    this.screens = data.trials.map((trial) => new ReplayScreen(trial, surface, data.language));
    const grid = element(
      "div",
      { class: "np-screens" },
      this.screens.map((screen) => screen.node),
      replayTable(data),
    );
    grid.classList.toggle("np-single", this.screens.length === 1);
    grid.classList.toggle("np-labelled", Boolean(data.graph));
    const title = element("header", {}, element("h1", {}, data.title), replayKey(surface), extraControls);
    this.node = element("div", { class: "np-replay", lang: data.language }, title, grid, this.controls());
    parent.append(this.node);
    this.view = new SharedView(this.screens, surface, data);
    this.listening = new AbortController();
    document.addEventListener("keydown", (event) => this.press(event), { signal: this.listening.signal, capture: true });
    if (matchMedia("(prefers-reduced-motion)").matches) this.seek(this.steps);
    else this.play();
  }

  controls() {
    this.button = element("button", {
      class: "np-play",
      click: () => this.toggle(),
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
    const tool = (name, icon, click) =>
      element("button", { class: "np-tool", title: name, "aria-label": name, click }, icon);
    return element(
      "footer",
      {},
      tool(say("Back one state"), drawing(BACK_DRAWING), () => this.move(-1)),
      this.button,
      tool(say("Forward one state"), drawing(BACK_DRAWING, { mirrored: true }), () => this.move(1)),
      this.slider,
      this.counter,
      this.speed,
      element(
        "span",
        { class: "np-zoom" },
        tool(say("Zoom out"), drawing("M6 12h12"), () => this.view.zoom(-1)),
        tool(say("Zoom in"), drawing("M6 12h12M12 6v12"), () => this.view.zoom(1)),
      ),
      tool(say("Show everything"), drawing(FIT_DRAWING), () => this.view.fit()),
    );
  }

  /** Lists and the dialog's buttons keep their keys. The slider keeps its arrows, and Shift leaves them to a screen. */
  press(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest("select, header button")) return;
    if (key === " ") {
      event.preventDefault();
      if (!event.repeat) this.toggle();
    } else if (key in STEP_KEYS && !event.shiftKey && !target.closest("input")) {
      event.stopPropagation(); // or a screen that was clicked would pan too
      this.move(STEP_KEYS[key]);
    }
  }

  toggle() {
    if (this.frame) this.pause();
    else this.play();
  }

  move(steps) {
    this.seek(clamp(this.slider.valueAsNumber + steps, 0, this.steps));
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
    const duration = clamp(this.steps * MS_PER_STEP, SHORTEST_PLAY_MS, LONGEST_PLAY_MS);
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
    this.listening.abort();
    this.view.remove();
    this.node.remove();
  }
}
