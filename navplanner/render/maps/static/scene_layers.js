// A scene from scene.py, as layers of the map.

const ROUTE_COLOURS = ["#1463d8", "#b8488f", "#00876a", "#c96a00", "#6650c4"];
const CLOSED_COLOUR = "#c62828";
const ARROW_GAP_PX = 90;

const routeColour = (number) => ROUTE_COLOURS[number % ROUTE_COLOURS.length];

/** From green for the nearest band to purple for the furthest. */
function bandColour({ rank }) {
  return `hsl(${150 + 125 * rank} ${70 - 25 * rank}% ${40 + 8 * rank}%)`;
}

function tooltip(layer, text) {
  return layer.bindTooltip(element("span", {}, text), { sticky: true });
}

function closureLayer({ areas, streets }, meridian) {
  const style = { color: CLOSED_COLOUR, className: "np-closed" };
  const polygons = areas.map((rings) =>
    L.polygon(latLngs(rings, meridian), { ...style, weight: 1.5, fillOpacity: 0.12 }),
  );
  const lines = L.polyline(latLngs(streets, meridian), {
    ...style,
    weight: 3,
    dashArray: "5 4",
    lineCap: "butt",
  });
  return tooltip(L.featureGroup([...polygons, lines]), say("Closed"));
}

/** A band has the next smaller one as a hole, so that their colours never mix. */
function bandLayer(bands, meridian) {
  const rings = bands.map((band) => latLngs(band.rings, meridian));
  const layers = bands.map((band, at) => {
    const style = {
      color: bandColour(band),
      weight: 1,
      opacity: 0.7,
      fillOpacity: 0.36,
      className: "np-band",
    };
    return tooltip(L.polygon([...rings[at], ...(rings[at - 1] ?? [])], style), band.label);
  });
  return L.featureGroup(layers);
}

function pinLayer(pins, meridian, { markers }) {
  const renderer = L.canvas();
  const layers = pins.flatMap((pin) => {
    const point = beside(meridian, pin.point);
    const dot = {
      radius: 5,
      color: "#ffffff",
      weight: 1.5,
      fillColor: routeColour(0),
      fillOpacity: 1,
      renderer,
    };
    const marker = pin.mark
      ? pinMarker(point, pin, { title: pin.label })
      : tooltip(L.circleMarker(point, dot), pin.label);
    const moved = { color: "#4d5159", weight: 2.5, dashArray: "0.1 6", interactive: false };
    return [
      markers &&
        marker.bindPopup(element("div", {}, element("b", {}, pin.label), element("div", {}, pin.detail))),
      pin.requested && L.polyline([beside(meridian, pin.requested), point], moved),
    ];
  });
  return L.featureGroup(layers.filter(Boolean));
}

/** The route that the panel describes: legs in turn take the next colour, unless colours tell routes apart. */
function chosenRouteLayer(map, route, points, colourOfLeg) {
  const legs = route.legs.map((leg, at) => {
    const line = casedLine(points.slice(leg.first, leg.last + 1), colourOfLeg(at), 6.5, {
      className: "np-route",
    });
    return tooltip(line, leg.summary);
  });
  const arrows = new ViewCanvas((context, view) => drawArrows(map, points, context, view), {
    pane: pane(map, "arrows", 410),
  });
  return L.layerGroup([...legs, arrows]);
}

function drawArrows(map, points, context, view) {
  const screen = L.bounds([0, 0], [view.width, view.height]);
  for (const { point, forward } of evenlyAlong(pixelsOf(map, points, view), ARROW_GAP_PX)) {
    if (!screen.contains(point)) continue;
    const [{ x, y }, { x: dx, y: dy }] = [point, forward.multiplyBy(2.2)];
    context.moveTo(x - dx - dy, y - dy + dx);
    context.lineTo(x + dx / 2, y + dy / 2);
    context.lineTo(x - dx + dy, y - dy - dx);
  }
  Object.assign(context, { strokeStyle: "#ffffff", lineWidth: 1.5 });
  context.stroke();
}
