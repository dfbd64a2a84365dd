// On an upright phone the panel is a sheet under the map. It rises for typing, and for what must be read.

const TYPING_SHARE = 0.85;
const READING_SHARE = 0.44;

class PlanSheet {
  /** The share of the screen to go back to after typing. */
  restingShare = null;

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
    if (!this.isSheet) return;
    this.restingShare ??= this.share;
    this.panel.setShare(TYPING_SHARE);
  }

  lower() {
    if (this.restingShare === null) return;
    this.panel.setShare(this.restingShare);
    this.restingShare = null;
    if (this.revealed?.offsetHeight) this.reveal(this.revealed);
  }

  reveal(node) {
    if (this.isSheet && this.share < READING_SHARE) this.panel.setShare(READING_SHARE);
    this.revealed = node;
    node.scrollIntoView({ block: "nearest" });
  }
}
