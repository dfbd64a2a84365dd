// What a search spreads over is a surface: a list of items, which are streets, cells or nodes.
// `cover` says which pixels each has, and `drawGround` adds what never changes.

const POINTING_REACH_PX = 9;

/** A surface's pixels in one view. Those of item i are pixels[first[i]] up to pixels[first[i + 1]]. */
function rasterize(surface, view) {
  const { sharpness } = view;
  const [width, height] = [Math.floor(view.width * sharpness), Math.floor(view.height * sharpness)];
  const owner = new Int32Array(width * height).fill(-1);
  const first = new Int32Array(surface.count + 1);
  const [pixels, covered] = [[], []];
  surface.cover(view, (item, x, y, across, down) => {
    const [left, top] = [Math.round(x * sharpness), Math.round(y * sharpness)];
    const right = clamp(Math.round((x + across) * sharpness), left + 1, width);
    const bottom = clamp(Math.round((y + down) * sharpness), top + 1, height);
    for (let row = Math.max(top, 0); row < bottom; row++) {
      for (let pixel = row * width + Math.max(left, 0); pixel < row * width + right; pixel++) {
        if (owner[pixel] === item) continue;
        if (owner[pixel] < 0) covered.push(pixel);
        owner[pixel] = item;
        pixels.push(pixel);
        first[item + 1]++;
      }
    }
  });
  for (let item = 0; item < surface.count; item++) first[item + 1] += first[item];
  const [byItem, inOrder] = [Int32Array.from(pixels), Int32Array.from(covered).sort()];
  return { width, height, sharpness, first, owner, pixels: byItem, covered: inOrder };
}

/** The item nearest to a point of the view, if any is within `reach`. */
function itemNear({ owner, width, height, sharpness }, point, reach) {
  const [x, y, radius] = [point.x, point.y, reach].map((value) => Math.round(value * sharpness));
  let [nearest, least] = [null, radius + 1];
  for (let row = Math.max(y - radius, 0); row <= Math.min(y + radius, height - 1); row++) {
    for (let column = Math.max(x - radius, 0); column <= Math.min(x + radius, width - 1); column++) {
      const [item, distance] = [owner[row * width + column], Math.hypot(column - x, row - y)];
      if (item >= 0 && distance < least) [nearest, least] = [item, distance];
    }
  }
  return nearest;
}
