// The route that the panel describes: bold, with arrows, and with one of its steps picked out.

const ARROW_GAP_PX = 90;
const SIDESTEP_PX = 3;

/** Pixels moved to the right of their line, so that the way out and the way back lie side by side. */
function sidestepped(points, pixels) {
  return points.map((point, at) => {
    const along = (points[at + 1] ?? point).subtract(points[at - 1] ?? point);
    const length = Math.hypot(along.x, along.y) || 1;
    return point.add([(-along.y * pixels) / length, (along.x * pixels) / length]);
  });
}

const SidesteppedLine = L.Polyline.extend({
  _simplifyPoints() {
    L.Polyline.prototype._simplifyPoints.call(this);
    this._parts = this._parts.map((part) => sidestepped(part, this.options.sidestep));
  },
});

class ChosenRoute {
  /** It becomes part of the route's `layer`, and is hidden with it. */
  constructor(map, layer, legs) {
    const { pane: routePane } = layer.options;
    const sidestep = legs.length > 1 ? SIDESTEP_PX : 0;
    const weight = sidestep ? 5 : 6.5;
    Object.assign(this, { layer, routePane, lines: layer.legs.map((leg) => leg.getLatLngs()) });
    const line = (points, style) => new SidesteppedLine(points, { ...style, sidestep, pane: routePane });
    const casing = { color: "#ffffff", weight: weight + 3.5, interactive: false };
    const casings = this.lines.map((points) => line(points, casing));
    const bold = this.lines.map((points, at) =>
      tooltip(
        line(points, { color: legs[at].colour, weight, className: "np-route" }),
        sidestep ? `${legs[at].title} · ${legs[at].summary}` : legs[at].summary,
      ),
    );
    const arrows = new ViewCanvas((context, view) => this.drawArrows(map, sidestep, context, view), {
      pane: pane(map, "arrows", 385),
    });
    this.highlight = L.featureGroup();
    this.group = L.featureGroup([...casings, ...bold, arrows, this.highlight]);
    layer.addLayer(this.group);
  }

  remove() {
    this.layer.removeLayer(this.group);
  }

  /** Picks out some points of a leg, and gives their bounds. */
  pick(leg, first = 0, last = Infinity) {
    const points = this.lines[leg].slice(first, last + 1);
    const shared = { interactive: false, pane: this.routePane };
    const spot = { radius: 8, color: "#1c2028", weight: 3, fillColor: "#ffffff", fillOpacity: 1 };
    this.highlight.clearLayers();
    this.highlight.addLayer(casedLine(points, "#ffb300", 7, { ...shared, className: "np-highlight" }));
    this.highlight.addLayer(L.circleMarker(points[0], { ...spot, ...shared }));
    return L.latLngBounds(points);
  }

  drawArrows(map, sidestep, context, view) {
    const screen = L.bounds([0, 0], [view.width, view.height]);
    const size = sidestep ? 1.7 : 2.2;
    for (const points of this.lines) {
      for (const { point, forward } of evenlyAlong(sidestepped(pixelsOf(map, points, view), sidestep), ARROW_GAP_PX)) {
        if (!screen.contains(point)) continue;
        const [{ x, y }, { x: dx, y: dy }] = [point, forward.multiplyBy(size)];
        context.moveTo(x - dx - dy, y - dy + dx);
        context.lineTo(x + dx / 2, y + dy / 2);
        context.lineTo(x - dx + dy, y - dy - dx);
      }
    }
    Object.assign(context, { strokeStyle: "#ffffff", lineWidth: 1.5 });
    context.stroke();
  }
}
