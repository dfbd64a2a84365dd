// The plan's replay, over the whole page. It is a step in the history, so that Back closes it and undoes no edit.

class ReplayDialog {
  constructor(state, requests, algorithms) {
    Object.assign(this, { state, requests });
    const options = Object.entries({ "": say("All algorithms"), ...algorithms }).map(
      ([name, title]) => new Option(title, name),
    );
    this.algorithm = element("select", { "aria-label": say("Algorithm"), change: () => this.open() }, options);
    this.closer = element("button", { click: () => this.node.close() }, say("Close"));
    this.node = element("dialog", { class: "np-dialog", "aria-label": say("Replay"), close: () => this.closed() });
    document.body.append(this.node);
    addEventListener("popstate", () => this.followHistory());
  }

  followHistory() {
    if (history.state?.isReplay) this.open();
    else this.node.close();
  }

  /** It opens before the answer comes, so that the wait shows and the plan cannot change meanwhile. */
  async open() {
    const isChoosing = this.node.open;
    if (!history.state?.isReplay) history.pushState({ isReplay: true }, "");
    this.clear();
    const waiting = element("h1", { role: "status" }, say("Running the searches…"));
    fill(this.node, element("div", { class: "np-waiting" }, element("header", {}, waiting, this.closer)));
    this.node.showModal();
    this.closer.focus();
    const fields = { ...this.state.plan, algorithm: this.algorithm.value || [] };
    const data = await this.requests.ask("replay", fields, () => this.open(), { waitsForReader: true });
    if (!data || !this.node.open) return;
    if (data.problem) return this.node.close();
    fill(this.node);
    this.replay = new Replay(data, this.node, this.algorithm, this.closer);
    (isChoosing ? this.algorithm : this.replay.button).focus();
  }

  /** The event comes late, and the dialog may have opened again by then. */
  closed() {
    if (this.node.open) return;
    this.requests.abort("replay");
    this.clear();
    if (history.state?.isReplay) history.back();
  }

  clear() {
    this.replay?.remove();
    this.replay = null;
  }
}
