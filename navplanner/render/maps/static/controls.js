// What every map has around its layers.

const TILE_LAYERS = {
  CyclOSM: [
    "https://{s}.tile-cyclosm.openstreetmap.fr/cyclosm/{z}/{x}/{y}.png",
    19,
    "Tiles: CyclOSM, OSM France",
  ],
  OpenTopoMap: [
    "https://{s}.tile.opentopomap.org/{z}/{x}/{y}.png",
    17,
    "SRTM | Tiles: © OpenTopoMap (CC-BY-SA)",
  ],
  // These servers require a Referer, which a page opened from disk does not send.
  ...(location.protocol.startsWith("http") && {
    OpenStreetMap: ["https://tile.openstreetmap.org/{z}/{x}/{y}.png", 19],
  }),
};

/** A graph on a plane is not from OpenStreetMap. */
function addControls(map, { isOnEarth = true } = {}) {
  L.setOptions(map, { minZoom: 2, maxZoom: 20, zoomSnap: 0.25 });
  L.control.zoom({ position: "topright", zoomInTitle: say("Zoom in"), zoomOutTitle: say("Zoom out") }).addTo(map);
  map.attributionControl.setPrefix(false);
  if (isOnEarth) map.attributionControl.addAttribution(credit().innerHTML);
  map.getContainer().classList.add("np-map");
  spacePins(map);
  map.on("popupopen", ({ popup }) => {
    popup.getElement().querySelector(".leaflet-popup-close-button")?.setAttribute("aria-label", say("Close"));
  });
}

/** A button that brings all the results back into view. */
function addOverview(map, click) {
  const name = say("Show everything");
  const icon = drawing(FIT_DRAWING);
  const button = element("button", { class: "np-overview", title: name, "aria-label": name, click }, icon);
  const bar = element("div", { class: "leaflet-bar" }, button);
  L.DomEvent.disableClickPropagation(bar);
  Object.assign(L.control({ position: "topright" }), { onAdd: () => bar }).addTo(map);
}

/** Tiles are fetched only once the reader chooses them. */
function offerTiles(control) {
  for (const [name, [url, maxNativeZoom, attribution]] of Object.entries(TILE_LAYERS)) {
    control.addBaseLayer(L.tileLayer(url, { maxNativeZoom, maxZoom: 20, attribution }), name);
  }
  control.getContainer().querySelector(".leaflet-control-layers-toggle").title = say("Layers");
}

function wholePageMap() {
  return L.map(document.querySelector("main"), { center: [0, 0], zoom: 2, zoomControl: false });
}

/** All of these for a map that folium has not made. Gives the offline background. */
function equip(map) {
  const offline = new OfflineMap().addTo(map);
  addControls(map);
  offerTiles(L.control.layers({ [say("Streets (offline)")]: offline }).addTo(map));
  return offline;
}
