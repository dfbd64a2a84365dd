// On an upright phone the panel is a sheet under the map. It rises for typing, and for what must be read.

class PlanSheet {
  isRaised = false;

  constructor(panel) {
    this.panel = panel;
  }

  get isSheet() {
    return this.panel.node.offsetWidth === this.panel.page.offsetWidth;
  }

  get share() {
    return this.panel.node.offsetHeight / this.panel.page.offsetHeight;
  }

  raise() {
    this.isRaised = this.isSheet;
    this.panel.cover(this.isRaised);
  }

  lower() {
    if (!this.isRaised) return;
    this.isRaised = false;
    this.panel.cover(false);
    if (this.revealed?.offsetHeight) this.reveal(this.revealed);
  }

  reveal(node) {
    if (this.isSheet && this.share < SHEET.usual) this.panel.setShare(SHEET.usual);
    this.revealed = node;
    node.scrollIntoView({ block: "nearest" });
  }
}
