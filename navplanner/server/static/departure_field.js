// The time of departure, by the map's own clocks: none, "now", or a date and time.

const BOX_MOMENT = /^\d{4}-\d\d-\d\dT\d\d:\d\d$/;

class DepartureField {
  /** `refresh` asks for the same plan again, since "now" moves on. */
  constructor(state, [firstYear, lastYear], refresh) {
    this.state = state;
    this.toggle = chipButton(say("Departure"), () => {
      state.change({ depart: state.plan.depart ? "" : "now" });
      this.node.scrollIntoView({ block: "nearest" }); // on a phone, it may open below the sheet's edge
    });
    this.now = chipButton(say("Now"), () => (state.plan.depart === "now" ? refresh() : state.change({ depart: "now" })));
    this.box = element("input", {
      type: "datetime-local",
      required: "",
      min: `${firstYear}-01-01T00:00`,
      max: `${lastYear}-12-31T23:59`,
      "aria-label": say("Time of departure"),
      change: () => this.enter(),
      blur: () => this.leave(),
    });
    this.zone = element("small");
    this.node = element("div", { class: "np-departure" }, this.box, this.now, this.zone);
  }

  /** The box reports every digit that is typed. Together they make one step for the Back button. */
  enter() {
    if (!this.box.validity.valid || this.box.value === this.state.plan.depart) return;
    const amend = this.entered === this.state.plan.depart;
    this.entered = this.box.value;
    this.state.change({ depart: this.entered }, { amend });
  }

  /** An unfinished time gives way to the one that the route is for. */
  leave() {
    this.entered = null;
    if (!this.box.validity.valid) this.box.value = this.shown ?? "";
  }

  show() {
    const { plan, answer, isAnswered } = this.state;
    this.node.hidden = !plan.depart;
    this.toggle.setAttribute("aria-pressed", plan.depart !== "");
    this.now.setAttribute("aria-pressed", plan.depart === "now");
    const clock = isAnswered && answer.clock;
    if (clock) fill(this.zone, say("Local time in {}", clock.zone));
    // Only the server knows what "now" is on the map.
    const moment = BOX_MOMENT.test(plan.depart) ? plan.depart : clock?.moment;
    if (!moment || moment === this.shown) return;
    this.shown = moment;
    if (this.box.value !== moment) this.box.value = moment;
  }
}
