// Leaflet's scale bar, in the page's units and language.

const SCALE_PHRASES = {
  m: (length) => say("{} m", length),
  km: (length) => say("{} km", length),
  ft: (length) => say("{} ft", length),
  mi: (length) => say("{} mi", length),
};

const ScaleBar = L.Control.Scale.extend({
  _updateScale(bar, text, ratio) {
    const [length, unit] = text.split(" ");
    L.Control.Scale.prototype._updateScale.call(this, bar, "", ratio);
    bar.textContent = SCALE_PHRASES[unit](length);
  },
});

/** `units` is "metric" or "imperial". Gives the control: `remove` it before adding one in other units. */
function addScale(map, units) {
  const imperial = units === "imperial";
  return new ScaleBar({ metric: !imperial, imperial, maxWidth: 120 }).addTo(map);
}
