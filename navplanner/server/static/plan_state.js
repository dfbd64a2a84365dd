// The page's one state. Gestures change it, and the URL, the boxes and the map are all drawn from it.

class PlanState {
  /** What the URL holds. */
  plan;
  /** `{box, text}`, typed and not yet in the plan. A box is a stop's position, or "reach". */
  draft = null;
  /** The position of the box that a click on the map fills, if the reader has chosen one. */
  aim = null;
  /** The corners of the closure that is being drawn. */
  sketch = null;
  /** The server's last answer, with the `question` that it is for. */
  answer = null;
  /** Where the server found each stop, or null if it could not. */
  points = new Map();
  /** What the last action did, where the plan does not show it. */
  remark = "";
  needsRefit = true;

  constructor(opening, draw) {
    this.draw = draw;
    this.plan = planOf(location.search, opening);
    if (queryOf(this.plan) !== queryOf(planOf(location.search))) {
      history.replaceState(history.state, "", queryOf(this.plan));
    }
    addEventListener("popstate", () => {
      const plan = planOf(location.search, opening);
      if (queryOf(plan) === queryOf(this.plan)) return; // a replay has a step of its own
      const unfinished = { draft: null, aim: null, sketch: null, remark: "" };
      this.set({ ...unfinished, plan, needsRefit: true });
    });
  }

  get question() {
    return queryOf(questionOf(this.plan));
  }

  get isAnswered() {
    return this.answer?.question === this.question;
  }

  get routes() {
    return this.answer?.scene?.routes ?? [];
  }

  pointOf(stop) {
    return this.points.get(stop) ?? coordinatesIn(stop);
  }

  textOf(box) {
    if (this.draft?.box === box) return this.draft.text;
    return box === "reach" ? minutesText(this.plan.reach) : stopText(this.plan.stop[box]);
  }

  set(fields) {
    Object.assign(this, fields);
    this.draw();
  }

  /** With `amend`, the change is no step of its own for the Back button. */
  change(fields, { refit = false, amend = false } = {}) {
    const plan = { ...this.plan, ...fields };
    if (!haveSameRoutes(plan, this.plan)) plan.choice = PLAN_DEFAULTS.choice;
    if (queryOf(plan) === queryOf(this.plan)) return this.draw();
    history[amend ? "replaceState" : "pushState"](null, "", queryOf(plan));
    this.set({ plan, remark: "", needsRefit: this.needsRefit || refit });
  }

  /** Put `value` in a box, in place of whatever is being typed there. */
  enter(box, value, options = { refit: true }) {
    if (this.draft?.box === box) this.draft = null;
    this.change(box === "reach" ? { reach: value } : { stop: this.plan.stop.with(box, value) }, options);
  }

  /** Text that ends as it began leaves a picked place its point. */
  commitDraft() {
    if (!this.draft) return;
    const { box, text } = this.draft;
    this.draft = null;
    if (text.trim() === this.textOf(box)) this.draw();
    else this.enter(box, box === "reach" ? minutesIn(text.trim()) : text.trim());
  }

  /** Add, remove or move boxes. `edit` gives the new stops from the old. */
  rearrange(edit) {
    this.commitDraft();
    this.aim = null;
    this.change({ stop: edit(this.plan.stop) });
  }
}

/** `draw`, skipped while its arguments stay the same, so that nothing is rebuilt under the reader's hand. */
function onlyOnChange(draw) {
  let drawn;
  return (...values) => {
    if (drawn !== (drawn = JSON.stringify(values))) draw(...values);
  };
}
