// The panel stands beside the map, or under it on a phone. It covers nothing, and its gestures are its own.

const MARGIN_PX = 36;
const CONTROLS_PX = 64;
const DRAG_PX = 6;
const SHEET = { folded: 0.14, usual: 0.44, most: 0.85 }; // of the page's height

class Panel {
  constructor(map, ...content) {
    this.map = map;
    this.handle = element("button", {
      class: "np-fold",
      "aria-label": say("Show or hide the details"),
      "aria-expanded": "true",
      pointerdown: (event) => this.grab(event),
      click: () => this.wasDragged || this.setShare(this.isFolded ? SHEET.usual : SHEET.folded),
      keydown: () => (this.wasDragged = false),
    });
    this.scroll = element("div", { class: "np-scroll" }, content);
    this.node = element("aside", { class: "np-panel" }, this.handle, this.scroll);
    this.page = element("div", { class: "np-page" });
    const container = map.getContainer();
    container.replaceWith(this.page);
    this.page.append(element("div", { class: "np-layout" }, this.node, container));
    map.invalidateSize({ animate: false });

    L.setOptions(map, { trackResize: false });
    L.DomEvent.off(window, "resize", map._onResize, map);
    new ResizeObserver(() => this.resized()).observe(container);
    map.on("movestart", () => this.isFraming || (this.framed = null));
  }

  /** Show `bounds`, and keep them in view at any size until the map is moved. */
  frame(bounds, options = {}) {
    this.withoutLosingTheFrame(() => {
      if (!this.map.getSize().x) return; // a notebook may size its frame later
      const padding = { paddingTopLeft: [MARGIN_PX, MARGIN_PX], paddingBottomRight: [CONTROLS_PX, MARGIN_PX] };
      this.map.fitBounds(bounds, { ...padding, maxZoom: 18, animate: false, ...options });
    });
    this.framed = { bounds, options };
  }

  resized() {
    this.withoutLosingTheFrame(() => this.map.invalidateSize({ animate: false }));
    if (this.framed) this.frame(this.framed.bounds, this.framed.options);
  }

  withoutLosingTheFrame(move) {
    this.isFraming = true;
    move();
    this.isFraming = false;
  }

  grab({ clientY: startY, pointerId }) {
    const height = this.node.offsetHeight;
    this.wasDragged = false;
    this.handle.setPointerCapture(pointerId);
    this.handle.onlostpointercapture = () => (this.handle.onpointermove = null);
    this.handle.onpointermove = ({ clientY }) => {
      this.wasDragged ||= Math.abs(clientY - startY) > DRAG_PX;
      if (this.wasDragged) this.setShare((height + startY - clientY) / this.page.offsetHeight);
    };
  }

  /** The sheet slides over the map, which keeps its size and its view. */
  cover(isCovering) {
    this.page.classList.toggle("np-covering", isCovering);
  }

  setShare(share) {
    this.cover(false);
    this.isFolded = share <= SHEET.folded;
    this.handle.setAttribute("aria-expanded", !this.isFolded);
    this.page.style.setProperty("--np-sheet", `${100 * clamp(share, SHEET.folded, SHEET.most)}cqh`);
  }
}
