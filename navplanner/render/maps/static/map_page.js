// A saved map. `map` is folium's, or else the page's own.

async function start(packed, map = wholePageMap()) {
  const blankView = map.getCenter();
  const data = await unpack(packed);
  speak(data.scene.words);
  const node = element("div", { lang: data.scene.language });
  const isFree = map.getCenter().equals(blankView);
  const [base, panel] = [equip(map), new Panel(map, node)];
  const bounds = new Scene(data.scene, panel, node).bounds();
  base.show(data.streets);
  if (isFree) panel.frame(bounds.isValid() ? bounds : base.bounds(), { animate: false });
  document.title = data.scene.title;
}
