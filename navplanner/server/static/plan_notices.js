// What the page has to say: problems with the ways to mend them, and the route's totals.

class PlanNotices {
  constructor(state, requests, sheet) {
    Object.assign(this, { state, requests, sheet });
    this.alerts = element("div", { role: "alert" });
    this.remark = element("div", { role: "status" });
    this.node = element("div", { class: "np-notices" }, this.alerts, this.remark);
    this.totals = element("div", { class: "np-totals" });
    this.showNotices = onlyOnChange((...notices) => this.drawNotices(...notices));
    this.showTotals = onlyOnChange((duration, distance, outlook) =>
      fill(this.totals, duration && [element("b", {}, duration), " ", distance, outlook && ` · ${outlook}`]),
    );
  }

  show() {
    const { answer, routes, plan, remark, draft } = this.state;
    // Several requests often fail for one reason.
    const failures = new Map([...this.requests.failures.values()].map((each) => [each.problem, each.isPassing]));
    this.showNotices([...failures], answer?.problems ?? [], remark);
    const { duration, distance, outlook } = routes[plan.choice] ?? {};
    this.showTotals(duration, distance, outlook);
    if (this.isUnseen && !draft) {
      this.isUnseen = false;
      this.sheet.reveal(this.node);
    }
  }

  drawNotices(failures, problems, remark) {
    const note = (...content) => element("div", { class: "np-note" }, content);
    const again = () => chipButton(say("Try again"), () => this.requests.retryAll(), "np-again");
    const buttons = (fixes) => element("div", { class: "np-fixes" }, fixes.map((fix) => this.fixButton(fix)));
    fill(
      this.alerts,
      failures.map(([text, isPassing]) => note(text, isPassing && again())),
      problems.map(({ text, fixes }) => note(text, buttons(fixes))),
    );
    fill(this.remark, remark && note(remark));
    this.isUnseen = Boolean(failures.length || problems.length || remark);
  }

  /** A fix, from page_problems.py, replaces or removes one value of a list in the plan. */
  fixButton({ label, detail, field, value, replacement }) {
    const click = () => {
      const values = this.state.plan[field].flatMap((each) => (each === value ? (replacement ?? []) : each));
      this.state.change({ [field]: values }, { refit: field === "stop" });
    };
    return element("button", { class: "np-fix", click }, label, detail && element("small", {}, detail));
  }
}
