// A box in which to type a stop, with the map's places as suggestions.

const TYPING_PAUSE_MS = 150;

/** A place picked from the list keeps its position after an @, since its name may fit others too. */
const stopName = (stop) => stop.replace(/@-?[\d.]+,-?[\d.]+$/, "");

class StopField {
  constructor(pin, { onChange, onRemove, near }) {
    Object.assign(this, { onChange, near, suggest: latestOnly("places"), places: [] });
    this.list = element("div", { id: `np-places-${pin.mark}`, role: "listbox", "aria-label": "Places" });
    this.list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
    this.input = element("input", {
      role: "combobox",
      "aria-label": pin.name,
      "aria-controls": this.list.id,
      placeholder: `${pin.name}: type or click the map`,
      autocomplete: "off",
      spellcheck: "false",
      input: () => this.typed(),
      keydown: (event) => this.pressed(event),
      blur: () => this.commit(),
    });
    const remove = iconButton(`Remove ${pin.name}`, "M6 6l12 12M18 6L6 18", onRemove);
    this.node = element(
      "div",
      {},
      element("div", { class: "np-field" }, badge(pin), this.input, remove),
      this.list,
    );
    this.offer([]);
  }

  show(stop) {
    if (stop !== this.stop) this.input.value = stopName(stop);
    this.stop = stop;
  }

  typed() {
    clearTimeout(this.timer);
    const text = this.input.value;
    this.timer = setTimeout(async () => {
      const { mode, units } = readPlan();
      const answer = await this.suggest({ mode, units, text, near: this.near() });
      if (answer && this.timer) this.offer(answer.places ?? []);
    }, TYPING_PAUSE_MS);
  }

  offer(places, active = -1) {
    Object.assign(this, { places, active });
    const options = places.map((place, at) => {
      const option = { id: `${this.list.id}-${at}`, role: "option", "aria-selected": at === active };
      const detail = element("small", {}, place.detail);
      return element("div", { ...option, click: () => this.commit(place) }, place.label, detail);
    });
    fill(this.list, options);
    this.input.setAttribute("aria-expanded", places.length > 0);
    this.input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  pressed(event) {
    if (event.isComposing) return; // the key belongs to an input method, as for Chinese
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      event.preventDefault();
      this.offer(this.places, Math.min(Math.max(this.active + move, -1), this.places.length - 1));
    }
    if (event.key === "Enter") this.commit(this.places[this.active]);
    if (event.key === "Escape") this.offer([]);
  }

  commit(place) {
    this.timer = clearTimeout(this.timer);
    this.offer([]);
    if (place) {
      this.input.value = place.label;
      this.onChange(`${place.label}@${coordinatesText(L.latLng(place))}`);
    } else if (this.input.value.trim() !== stopName(this.stop).trim()) {
      this.onChange(this.input.value.trim());
    }
  }
}

function iconButton(name, outline, click) {
  return element("button", { class: "np-icon", "aria-label": name, title: name, click }, drawing(outline));
}
