// The planning page: its parts, each drawn from the one state, and the questions that the state raises.

const ABOUT_ONE_PLAN = ["results", "order", "replay", "route.gpx"];

class PlanningPage {
  constructor(settings) {
    this.settings = settings;
    const map = wholePageMap();
    const base = equip(map);
    const state = (this.state = new PlanState(settings.opening, () => this.draw()));
    const requests = (this.requests = new PageRequests(() => this.draw()));
    const [controls, results] = [element("div"), element("div", { class: "np-results" })];
    this.panel = new Panel(map, controls, results);
    this.panel.page.classList.add("np-planner");
    this.sheet = new PlanSheet(this.panel);

    const boxes = new StopBoxes(state, { centre: () => map.getCenter(), onDone: () => gestures.doneTyping() });
    const gestures = new PlanGestures(state, map, boxes, this.sheet, (...click) => this.pick(...click));
    this.replay = new ReplayDialog(state, requests, settings.algorithms);
    this.form = new PlanForm(state, boxes, settings, {
      order: () => this.withRoute(() => this.putInOrder()),
      replay: () => this.withRoute(() => this.replay.open()),
      download: () => this.withRoute(() => this.download()),
      refresh: () => this.askAnew(),
      drawClosure: () => {
        this.closure.toggle();
        this.sheet.reveal(this.closure.node);
      },
    });
    this.closure = new ClosureTool(state, map, settings.max_corners, () => this.form.drawClosure.focus());
    this.notices = new PlanNotices(state, requests, this.sheet);
    this.planMap = new PlanMap(state, requests, this.panel, base, results);
    new Paper(this.panel, () => this.planMap.showAll());
    fill(controls, this.form.node, this.closure.node, this.notices.node);
    this.panel.node.append(this.notices.totals);

    this.followQuestion = onlyOnChange(() => this.askAnew());
    this.draw();
    this.resumeAfterReload();
    this.replay.followHistory();
  }

  draw() {
    this.followQuestion(this.state.question);
    for (const part of [this.form, this.closure, this.planMap, this.notices]) part.show();
    this.panel.node.setAttribute("aria-busy", !this.state.isAnswered);
  }

  askAnew() {
    for (const what of ABOUT_ONE_PLAN) this.requests.withdraw(what);
    this.replay.node.close();
    this.answered = this.loadResults();
  }

  async loadResults() {
    const { state } = this;
    const [question, fields] = [state.question, questionOf(state.plan)];
    const asked = this.requests.ask("results", fields, () => this.loadResults());
    const [answer] = await Promise.all([asked, this.planMap.loadStreets()]);
    if (!answer || question !== state.question) return;
    if (answer.scene && fields.language !== this.settings.language) return this.reloadInNewLanguage();
    answer.points?.forEach((point, at) => state.points.set(fields.stop[at], point));
    state.answer = { ...answer, question };
    const isChoiceGone = state.routes.length > 0 && !Object.keys(state.routes).includes(state.plan.choice);
    state.change(isChoiceGone ? { choice: PLAN_DEFAULTS.choice } : {}, { amend: true });
  }

  /** The map's controls take their words only when they are made. The server has just answered, so it is there. */
  reloadInNewLanguage() {
    history.replaceState({ isChoosingLanguage: document.activeElement === this.form.language }, "");
    location.reload();
  }

  resumeAfterReload() {
    if (!history.state?.isChoosingLanguage) return;
    history.replaceState(null, "");
    this.form.options.open = true;
    this.form.language.focus();
  }

  /** A click fills the box in focus, or else the first that has no place, or else moves the destination. */
  pick(point, isRepeat) {
    const { sketch, aim, plan, points } = this.state;
    if (sketch) return this.closure.add(point);
    if (isRepeat) return;
    const unplaced = plan.stop.findIndex((stop) => !stop || points.get(stop) === null);
    this.state.aim = null;
    this.planMap.placeStop(aim ?? (unplaced < 0 ? plan.stop.length - 1 : unplaced), point);
  }

  /** The click on a button may itself have entered a stop, whose route is still to come. */
  async withRoute(act) {
    this.state.commitDraft();
    await this.answered;
    if (this.state.isAnswered && this.state.routes.length) act();
  }

  async putInOrder() {
    const { state } = this;
    const fields = questionOf(state.plan);
    const answer = await this.requests.ask("order", fields, () => this.putInOrder(), { waitsForReader: true });
    if (!answer?.order || state.draft) return;
    const stops = answer.order.map((at) => fields.stop[at]);
    const isSame = stops.every((stop, at) => stop === fields.stop[at]);
    if (isSame) state.set({ remark: say("The stops are in the best order already.") });
    else state.rearrange(() => stops);
  }

  async download() {
    const again = () => this.download();
    const answer = await this.requests.ask("route.gpx", this.state.plan, again, { waitsForReader: true });
    if (!answer?.file) return;
    if (this.downloaded) URL.revokeObjectURL(this.downloaded);
    this.downloaded = URL.createObjectURL(answer.file);
    element("a", { href: this.downloaded, download: "route.gpx" }).click();
  }
}

function start(settings) {
  speak(settings.words);
  document.documentElement.lang = settings.language;
  document.title = `${settings.title} · navplanner`;
  new PlanningPage(settings);
}
