// The controls at the top of the panel.

const USUAL_MINUTES = "5,10,15";
const FEWEST_STOPS_TO_ORDER = 4; // the ends stay where they are

function chipButton(name, click, kind = "") {
  return element("button", { class: `np-chip ${kind}`, click }, name);
}

class PlanForm {
  /** `actions` are those that need more than the state. */
  constructor(state, boxes, settings, actions) {
    Object.assign(this, { state, boxes, settings });
    this.add = chipButton(say("Add stop"), () => boxes.add());
    const reverse = chipButton(say("Reverse"), () => state.rearrange((stops) => stops.toReversed()));
    this.order = chipButton(say("Best order"), actions.order);
    this.alternatives = chipButton(say("Alternatives"), () =>
      state.change({ alternatives: state.plan.alternatives === "no" ? "yes" : "no" }),
    );
    this.reach = chipButton(say("Reach"), () => state.enter("reach", state.plan.reach ? "" : USUAL_MINUTES));
    this.departure = new DepartureField(state, settings.years, actions.refresh);
    this.sizes = new SizeFields(state, settings.truck);
    this.drawClosure = chipButton(say("Draw closure"), actions.drawClosure);
    this.needRoute = [chipButton(say("Replay"), actions.replay), chipButton(say("Download GPX"), actions.download)];
    this.minutes = element("input", {
      input: () => state.set({ draft: { box: "reach", text: this.minutes.value } }),
      keydown: ({ key, isComposing }) => key === "Enter" && !isComposing && state.commitDraft(),
    });
    this.closures = element("div", { class: "np-chips" });
    this.options = this.optionsPart();
    const toggles = [this.alternatives, this.departure.toggle, this.reach, this.drawClosure];
    const chips = [this.add, reverse, this.order, toggles, this.needRoute];
    this.node = element(
      "div",
      { class: "np-form" },
      this.modesPart(),
      this.sizes.node,
      boxes.node,
      element("div", { class: "np-chips" }, chips),
      this.departure.node,
      element("label", { class: "np-minutes" }, say("Minutes from A"), this.minutes),
      this.closures,
      this.options,
    );
    this.showClosures = onlyOnChange((closed) => fill(this.closures, closed.map((_, at) => this.remover(at))));
  }

  modesPart() {
    const titles = { car: say("Car"), bike: say("Bike"), foot: say("Foot"), truck: say("Truck") };
    const modes = Object.entries(titles).map(([mode, text]) => {
      const radio = { type: "radio", name: "mode", value: mode, change: () => this.state.change({ mode, ...NO_SIZES }) };
      return element("label", {}, element("input", radio), text);
    });
    return element("div", { class: "np-modes", role: "radiogroup", "aria-label": say("Mode") }, modes);
  }

  optionsPart() {
    const { kinds, languages } = this.settings;
    const change = () =>
      this.state.change({ avoid: [...this.node.querySelectorAll("[name=avoid]:checked")].map((box) => box.value) });
    const avoidable = Object.entries(kinds).map(([value, text]) =>
      element("label", {}, element("input", { type: "checkbox", name: "avoid", value, change }), text),
    );
    const select = (name, text, titles) => {
      const options = Object.entries(titles).map(([value, title]) => new Option(title, value));
      const choose = ({ target }) => this.state.change({ [name]: target.value });
      return element("label", {}, text, element("select", { name, change: choose }, options));
    };
    return element(
      "details",
      {},
      element("summary", {}, say("Options")),
      element("fieldset", {}, element("legend", {}, say("Avoid")), avoidable),
      element(
        "fieldset",
        {},
        select("language", say("Language"), languages),
        select("units", say("Units"), { metric: say("Kilometres"), imperial: say("Miles") }),
      ),
    );
  }

  remover(at) {
    const remove = () => {
      this.state.change({ closed: this.state.plan.closed.toSpliced(at, 1) });
      this.drawClosure.focus();
    };
    return chipButton(say("Remove closure {}", at + 1), remove, "np-closure");
  }

  get language() {
    return this.node.querySelector("[name=language]");
  }

  show() {
    const { plan, routes, sketch } = this.state;
    for (const control of this.node.querySelectorAll("[name]")) {
      if (control.tagName === "SELECT") control.value = plan[control.name];
      else control.checked = [plan[control.name]].flat().includes(control.value);
    }
    this.boxes.show();
    this.departure.show();
    this.sizes.show();
    this.add.disabled = plan.stop.length >= this.settings.max_stops;
    this.order.hidden = plan.stop.length < FEWEST_STOPS_TO_ORDER;
    this.order.disabled = !routes.length || plan.stop.filter(Boolean).length < FEWEST_STOPS_TO_ORDER;
    this.drawClosure.disabled = plan.closed.length >= this.settings.max_closures;
    for (const button of this.needRoute) button.disabled = !routes.length;
    this.alternatives.setAttribute("aria-pressed", plan.alternatives !== "no");
    this.reach.setAttribute("aria-pressed", plan.reach !== "");
    this.drawClosure.setAttribute("aria-pressed", sketch !== null);
    showText(this.minutes, this.state.textOf("reach"));
    this.minutes.parentNode.hidden = plan.reach === "";
    this.showClosures(plan.closed);
  }
}
