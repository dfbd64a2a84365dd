// The reverse of packing.py.

const UNITS_PER_DEGREE = 1e6;

/** `value`, with every packed array in it replaced by an Int32Array, or by its texts. */
async function unpack(value) {
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (value.packed !== undefined) return unpackIntegers(value.packed);
  if (value.packed_texts !== undefined) return inflated(value.packed_texts).json();
  for (const [key, part] of Object.entries(value)) {
    if (typeof part === "object") value[key] = await unpack(part);
  }
  return value;
}

function inflated(base64) {
  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
  return new Response(new Response(deflated).body.pipeThrough(new DecompressionStream("deflate")));
}

async function unpackIntegers(base64) {
  const bytes = new Uint8Array(await inflated(base64).arrayBuffer());
  const count = bytes.length / 4;
  const integers = new Int32Array(count);
  for (let at = 0, sum = 0; at < count; at++) {
    const folded =
      bytes[at] | (bytes[count + at] << 8) | (bytes[2 * count + at] << 16) | (bytes[3 * count + at] << 24);
    integers[at] = sum = (sum + ((folded >>> 1) ^ -(folded & 1))) | 0;
  }
  return integers;
}

/** The same place, in the copy of the world that is nearest to `meridian`. */
function beside(meridian, [lat, lon]) {
  return L.latLng(lat, lon + 360 * Math.round((meridian - lon) / 360));
}

function packedPoint(lines, at, meridian) {
  return beside(meridian, [lines.lat[at] / UNITS_PER_DEGREE, lines.lon[at] / UNITS_PER_DEGREE]);
}

/** Unpacked lines as arrays of LatLng. */
function latLngs(lines, meridian) {
  let at = 0;
  return Array.from(lines.sizes, (size) =>
    Array.from({ length: size }, () => packedPoint(lines, at++, meridian)),
  );
}
