// The controls at the top of the panel. They show the plan and report changes to it.

const MODES = { car: "Car", bike: "Bike", foot: "Foot" };
const UNITS = { metric: "Kilometres", imperial: "Miles" };
const USUAL_MINUTES = "5,10,15";

class PlanForm {
  /** `change(fields, options)` edits the plan. `actions` are what the controls need beyond that. */
  constructor({ kinds, languages, max_stops: maxStops }, change, actions) {
    Object.assign(this, { change, maxStops, near: actions.near, fields: [] });
    const refit = { refit: true };
    const button = (name, click) => element("button", { class: "np-chip", click }, name);
    const choice = (type, name, value, text, onChange) =>
      element(
        "label",
        {},
        element("input", { type, name, value, change: (event) => onChange(event.target) }),
        text,
      );
    const select = (name, text, options) => {
      const node = element("select", {
        name,
        change: () => change({ [name]: node.value, choice: readPlan().choice }),
      });
      node.append(...Object.entries(options).map(([value, title]) => new Option(title, value)));
      return element("label", {}, text, node);
    };
    const avoid = () =>
      change({ avoid: [...this.node.querySelectorAll("[name=avoid]:checked")].map((box) => box.value) });

    this.stops = element("div");
    this.closures = element("div", { class: "np-chips" });
    this.add = button("Add stop", () => this.addStop());
    this.alternatives = button("Alternatives", () =>
      change({ alternatives: readPlan().alternatives === "no" ? "yes" : "no" }),
    );
    this.reach = button("Reach", () => change({ reach: readPlan().reach ? "" : USUAL_MINUTES }, refit));
    this.minutes = element("input", { change: () => change({ reach: this.minutes.value }, refit) });
    this.needRoute = [button("Replay", actions.replay), button("Download GPX", actions.download)];
    const modes = Object.entries(MODES).map(([mode, text]) =>
      choice("radio", "mode", mode, text, () => change({ mode })),
    );
    this.node = element(
      "div",
      { class: "np-form" },
      element("div", { class: "np-modes", role: "radiogroup", "aria-label": "Mode" }, modes),
      this.stops,
      element(
        "div",
        { class: "np-chips" },
        this.add,
        button("Reverse", () => change({ stop: readPlan().stop.reverse() })),
        this.alternatives,
        this.reach,
        button("Draw closure", actions.drawClosure),
        this.needRoute,
      ),
      element("label", { class: "np-minutes" }, "Minutes from A", this.minutes),
      this.closures,
      element(
        "details",
        {},
        element("summary", {}, "Options"),
        element(
          "fieldset",
          {},
          element("legend", {}, "Avoid"),
          kinds.map((kind) => choice("checkbox", "avoid", kind, kind, avoid)),
        ),
        element("fieldset", {}, select("language", "Directions", languages), select("units", "Units", UNITS)),
      ),
    );
  }

  show(plan) {
    for (const control of this.node.querySelectorAll("[name]")) {
      if (control.tagName === "SELECT") control.value = plan[control.name];
      else control.checked = [plan[control.name]].flat().includes(control.value);
    }
    this.showStops(plan.stop);
    this.add.disabled = plan.stop.length >= this.maxStops;
    this.alternatives.setAttribute("aria-pressed", plan.alternatives !== "no");
    this.reach.setAttribute("aria-pressed", plan.reach !== "");
    this.minutes.value = plan.reach;
    this.minutes.parentNode.hidden = plan.reach === "";
    const reopen = (at) => () => this.change({ closed: plan.closed.toSpliced(at, 1) });
    const chip = (_, at) =>
      element("button", { class: "np-chip np-closure", click: reopen(at) }, `Remove closure ${at + 1}`);
    fill(this.closures, plan.closed.map(chip));
  }

  showHasRoute(hasRoute) {
    for (const button of this.needRoute) button.disabled = !hasRoute;
  }

  /** The boxes are kept while their number stays the same, so that none loses the focus or what is being typed. */
  showStops(stops) {
    if (this.fields.length !== stops.length) {
      this.fields = stops.map((_, at) => {
        const onChange = (stop) => this.change({ stop: readPlan().stop.with(at, stop) }, { refit: true });
        const actions = { onChange, onRemove: () => this.removeStop(at), near: () => this.near(at) };
        return new StopField(stopPin(at, stops.length), actions);
      });
      fill(
        this.stops,
        this.fields.map((field) => field.node),
      );
    }
    stops.forEach((stop, at) => this.fields[at].show(stop));
  }

  addStop() {
    this.change({ stop: readPlan().stop.toSpliced(-1, 0, "") });
    this.fields.at(-2).input.focus();
  }

  removeStop(at) {
    const { stop } = readPlan();
    this.change({ stop: stop.length > 2 ? stop.toSpliced(at, 1) : stop.with(at, "") });
    this.fields[Math.min(at, this.fields.length - 1)].node.querySelector("button").focus();
  }
}
