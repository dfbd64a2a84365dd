// The one view that all of a replay's screens share: its pixels, its panning and zooming, and the pointer.

const FIT_PADDING_PX = [13, 13];

class SharedView {
  /** Whether the reader has left the view as it was fitted, so that a new size fits it again. */
  isFitted = true;
  isMoving = false;

  constructor(screens, surface, { pins, trials }) {
    Object.assign(this, { screens, surface, bounds: surface.bounds(trials), extent: surface.extent() });
    // A flung screen would glide off the surface, while the others wait for it to stop.
    const options = { zoomSnap: 0, zoomControl: false, attributionControl: false, trackResize: false, inertia: false };
    this.maps = screens.map(({ stage }) => L.map(stage, { crs: surface.crs, ...surface.zoomRange, ...options }));
    this.fit();
    screens.forEach((screen, at) => {
      const map = this.maps[at];
      screen.open(map, pins, (view) => this.sceneOf(view));
      map.on("moveend", () => this.follow(map));
      map.on("mousemove click", ({ containerPoint }) => {
        this.point(itemNear(screen.raster, containerPoint, surface.reach));
      });
      screen.stage.addEventListener("mouseleave", () => this.point(null));
    });
    this.sizes = new ResizeObserver(() => this.resize());
    for (const { stage } of screens) this.sizes.observe(stage);
  }

  sceneOf(view) {
    if (JSON.stringify(view) !== this.sceneView) {
      const raster = rasterize(this.surface, view);
      const ground = element("canvas", { width: raster.width, height: raster.height });
      const context = ground.getContext("2d");
      context.scale(view.sharpness, view.sharpness);
      this.surface.drawGround(context, view);
      [this.sceneView, this.scene] = [JSON.stringify(view), { raster, ground }];
    }
    return this.scene;
  }

  point(item) {
    for (const screen of this.screens) screen.point(item);
  }

  fit() {
    this.isFitted = true;
    const padding = this.surface.padding ?? FIT_PADDING_PX;
    this.moveAll((map) => map.fitBounds(this.bounds, { padding, animate: false }));
  }

  zoom(levels) {
    this.maps[0].zoomIn(levels);
  }

  resize() {
    if (!this.screens[0].stage.clientWidth) return;
    this.moveAll((map) => map.invalidateSize({ animate: false }));
    if (this.isFitted) this.fit();
  }

  /** The middle of the view stays over the surface, so that no drag can lose it. */
  follow(leader) {
    if (this.isMoving) return;
    this.isFitted = false;
    const [{ lat, lng }, zoom, { extent }] = [leader.getCenter(), leader.getZoom(), this];
    const centre = [clamp(lat, extent.getSouth(), extent.getNorth()), clamp(lng, extent.getWest(), extent.getEast())];
    this.moveAll((map) => map.setView(centre, zoom, { animate: false }));
  }

  /** Until the reader zooms in, a finger scrolls the page instead of dragging the view. */
  moveAll(move) {
    this.isMoving = true;
    this.maps.forEach(move);
    this.isMoving = false;
    const isZoomedIn = !this.isFitted && this.maps[0].getZoom() > this.maps[0].getBoundsZoom(this.bounds);
    const drags = isZoomedIn || !matchMedia("(pointer: coarse)").matches;
    for (const map of this.maps) map.dragging[drags ? "enable" : "disable"]();
  }

  remove() {
    this.sizes.disconnect();
    for (const map of this.maps) map.remove();
  }
}
