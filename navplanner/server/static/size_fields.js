// A truck's weight and size. An empty box stands for the usual truck's, which it shows in grey.

const NO_SIZES = { weight: "", height: "", width: "", length: "" };

class SizeFields {
  constructor(state, usual) {
    this.state = state;
    const titles = { weight: say("Weight"), height: say("Height"), width: say("Width"), length: say("Length") };
    this.boxes = {};
    const labels = Object.entries(titles).map(([name, title]) => {
      const change = ({ target }) => state.change({ [name]: target.value.trim() });
      this.boxes[name] = element("input", { placeholder: usual[name], autocomplete: "off", change });
      return element("label", {}, `${title} (${name === "weight" ? "t" : "m"})`, this.boxes[name]);
    });
    this.node = element("div", { class: "np-sizes" }, labels);
    this.shown = {};
  }

  /** An answer that comes meanwhile leaves what is being typed alone. */
  show() {
    const { plan } = this.state;
    this.node.hidden = plan.mode !== "truck" && !Object.keys(NO_SIZES).some((name) => plan[name]);
    for (const [name, box] of Object.entries(this.boxes)) {
      if (this.shown[name] !== plan[name]) box.value = this.shown[name] = plan[name];
    }
  }
}
