// A box in which to type a stop, with the map's places as suggestions.

const TYPING_PAUSE_MS = 150;

class StopField {
  /** The suggestions, and the text that they are for. */
  offer = { text: null, places: [] };
  highlighted = -1;

  /** `near` gives the point that suggestions should lie by, and `onEnter` hears that the reader is done here. */
  constructor(state, at, { near, onEnter, onRemove }) {
    Object.assign(this, { state, at, near, onEnter, requests: new PageRequests(() => this.showOffer()) });
    this.list = element("div", { id: `np-places-${at}`, role: "listbox", "aria-label": say("Places") });
    this.failure = element("div", { role: "status" });
    this.input = element("input", {
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-controls": this.list.id,
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      input: () => this.typed(),
      keydown: (event) => this.pressed(event),
    });
    this.grip = element("button", { class: "np-grip" });
    this.remover = element("button", { class: "np-icon", click: onRemove }, drawing("M6 6l12 12M18 6L6 18"));
    const keepFocus = (event) => event.preventDefault();
    this.node = element(
      "div",
      { class: "np-stop-box" },
      element("div", { class: "np-field" }, this.grip, this.input, this.remover),
      element("div", { class: "np-offer", mousedown: keepFocus }, this.list, this.failure),
    );
    this.showPin = onlyOnChange((pin) => this.label(pin));
    this.showOffer();
  }

  get draft() {
    return this.state.draft?.box === this.at ? this.state.draft : null;
  }

  show(pin) {
    this.showPin(pin);
    showText(this.input, this.state.textOf(this.at));
    this.input.classList.toggle("np-aimed", this.state.aim === this.at);
    if (!this.draft) this.close();
  }

  label(pin) {
    this.input.setAttribute("aria-label", pin.name);
    this.input.placeholder = say("{}: type or click the map", pin.name);
    fill(this.grip, drawing("M8 6v0M16 6v0M8 12v0M16 12v0M8 18v0M16 18v0"), badge(pin));
    this.grip.setAttribute("aria-label", say("Move {}", pin.name));
    this.grip.title = say("Drag, or press the up and down arrows, to reorder");
    this.remover.setAttribute("aria-label", (this.remover.title = say("Remove {}", pin.name)));
  }

  typed() {
    this.state.set({ draft: { box: this.at, text: this.input.value } });
    this.highlighted = -1;
    this.showOffer();
    this.suggestAfter(TYPING_PAUSE_MS);
  }

  suggestAfter(pause) {
    this.requests.abort("places");
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      const { text } = this.draft;
      const answer = await this.requests.ask("places", this.search(text), () => this.suggestAfter(0));
      if (!answer) return;
      this.offer = { text, places: answer.places ?? [] };
      this.highlighted = this.hasOneCompletion ? 0 : Math.min(this.highlighted, this.offer.places.length - 1);
      this.showOffer();
    }, pause);
  }

  search(text) {
    const { mode, language, units } = this.state.plan;
    return { mode, language, units, text, near: this.near() };
  }

  close() {
    if (!this.timer) return;
    this.timer = clearTimeout(this.timer);
    this.requests.withdraw("places");
    [this.offer, this.highlighted] = [{ text: null, places: [] }, -1];
    this.showOffer();
  }

  /** The list of an earlier text stays in sight, so as not to flicker, but the keys are for the one to come. */
  get isOfferCurrent() {
    return this.offer.text === this.draft?.text;
  }

  /** Then Enter can only mean that place. A name that is typed in full stays a name. */
  get hasOneCompletion() {
    const { text, places } = this.offer;
    return places.length === 1 && places[0].label.toLowerCase() !== text.trim().toLowerCase();
  }

  showOffer() {
    const highlighted = this.isOfferCurrent ? this.highlighted : -1;
    const options = this.offer.places.map(({ label, detail, stop }, at) => {
      const option = { id: `${this.list.id}-${at}`, role: "option", "aria-selected": at === highlighted };
      const click = () => {
        this.state.enter(this.at, stop);
        this.onEnter();
      };
      return element("div", { ...option, click }, label, element("small", {}, detail));
    });
    fill(this.list, options);
    fill(this.failure, this.requests.failures.get("places")?.problem);
    this.input.setAttribute("aria-expanded", options.length > 0);
    this.input.setAttribute("aria-activedescendant", options[highlighted]?.id ?? "");
    options[highlighted]?.scrollIntoView({ block: "nearest" });
  }

  pressed(event) {
    if (event.isComposing) return; // the key belongs to an input method, as for Chinese
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      event.preventDefault();
      this.highlight(move);
    } else if (event.key === "Tab") {
      this.accept();
    } else if (event.key === "Enter") {
      this.accept();
      this.onEnter();
    } else if (event.key === "Escape" && this.draft) {
      if (this.offer.places.length) this.close();
      else this.state.set({ draft: null });
    }
  }

  highlight(move) {
    if (!this.timer) this.typed();
    const last = this.isOfferCurrent ? this.offer.places.length - 1 : Infinity;
    this.highlighted = clamp(this.highlighted + move, -1, last);
    this.showOffer();
  }

  /** Keys may outrun the suggestions. The text then stands in the plan until its list has come. */
  async accept() {
    const { state, at, highlighted, draft } = this;
    if (highlighted < 0) return state.commitDraft();
    if (this.isOfferCurrent) return state.enter(at, this.offer.places[highlighted].stop);
    const search = this.search(draft.text);
    state.commitDraft();
    const typed = state.plan.stop[at];
    const { places = [] } = await fetchAnswer("places", search);
    if (!places.length || state.plan.stop[at] !== typed || this.draft) return;
    state.enter(at, (places[highlighted] ?? places.at(-1)).stop, { refit: true, amend: true });
  }
}

/** Setting the same text again would move the caret, and break off an input method. */
function showText(input, text) {
  if (input.value !== text) input.value = text;
}
