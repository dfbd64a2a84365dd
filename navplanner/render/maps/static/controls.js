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

/** Give a map its controls, its credit and a choice of backgrounds. Gives the offline one. */
function equip(map) {
  L.setOptions(map, { minZoom: 2, maxZoom: 20, zoomSnap: 0.25 });
  const offline = new OfflineMap().addTo(map);
  const backgrounds = { [say("Streets (offline)")]: offline };
  for (const [name, [url, maxNativeZoom, attribution]] of Object.entries(TILE_LAYERS)) {
    backgrounds[name] = L.tileLayer(url, { maxNativeZoom, maxZoom: 20, attribution });
  }
  L.control.zoom({ position: "topright" }).addTo(map);
  L.control.layers(backgrounds).addTo(map);
  map.attributionControl.setPrefix(false).addAttribution(credit().innerHTML);
  map.getContainer().classList.add("np-map");
  return offline;
}
