// A saved map. `map` is folium's, or else the page's own.

async function start(packed, map = wholePageMap()) {
  const blankView = map.getBounds();
  const data = await unpack(packed);
  const streets = data.streets && new Streets(data.streets);
  const node = element("div", { lang: data.scene.language });
  const base = new BaseMap(map, data.scene.words);
  const scene = new Scene(data.scene, new Panel(map, data.scene.words, node), node);
  document.title = data.scene.title;
  // Keep a view that the user chose in folium. A notebook may size its frame only after this has run.
  if (map.getBounds().equals(blankView)) {
    scene.frame(streets, { animate: false });
    if (!map.getSize().x) map.once("resize", () => scene.frame(streets, { animate: false }));
  }
  base.show(streets);
}
