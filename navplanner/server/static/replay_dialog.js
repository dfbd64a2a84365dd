// The plan's replay, over the whole page.

class ReplayDialog {
  constructor(state, requests, algorithms) {
    Object.assign(this, { state, requests });
    const options = Object.entries({ "": say("All algorithms"), ...algorithms }).map(
      ([name, title]) => new Option(title, name),
    );
    this.algorithm = element("select", { "aria-label": say("Algorithm"), change: () => this.open() }, options);
    this.closer = element("button", { click: () => this.node.close() }, say("Close"));
    this.node = element("dialog", { class: "np-dialog", "aria-label": say("Replay"), close: () => this.clear() });
    document.body.append(this.node);
  }

  async open() {
    const wasOpen = this.node.open;
    const fields = { ...this.state.plan, algorithm: this.algorithm.value || [] };
    const data = await this.requests.ask("replay", fields, () => this.open(), { waitsForReader: true });
    if (!data || wasOpen !== this.node.open) return;
    if (data.problem) return this.node.close();
    this.clear();
    this.node.showModal();
    this.replay = new Replay(data, this.node, this.algorithm, this.closer);
    this.algorithm.focus();
  }

  clear() {
    this.replay?.remove();
    this.replay = null;
  }
}
