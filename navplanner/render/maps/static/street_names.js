// Write each street's and river's name along it, major roads first, never over a route or another name.

const STREET_TEXT = { font: "500 11px", colour: "#555a63" };
const NAME_BEAD_PX = 6;
const NAME_HALF_HEIGHT_PX = 6;
const NAME_REPEAT_PX = 340;
// In radians: between one letter and the next, and over the whole name.
const NAME_SHARPEST_TURN = 0.33;
const NAME_WIDEST_SWEEP = 1.2;
const NAME_STRAIGHT_SWEEP = 0.12;
// Letters of other scripts change shape with their neighbours, so they cannot be set one by one along a curve.
const SEPARATE_LETTERS =
  /^[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Zyyy}]*$/u;

function drawStreetNames(networks, space, context, view) {
  let lettering;
  for (const { name, style, points } of namedRuns(networks, view)) {
    const beads = [...evenlyAlong(points, NAME_BEAD_PX)].map(({ point }) => point);
    if (beads.length < name.length / 2) continue;
    if (lettering !== (style.text ?? STREET_TEXT)) useLettering(context, (lettering = style.text ?? STREET_TEXT));
    const span = Math.ceil(context.measureText(name).width / NAME_BEAD_PX) + 1;
    const widestSweep = SEPARATE_LETTERS.test(name) ? NAME_WIDEST_SWEEP : NAME_STRAIGHT_SWEEP;
    const starts = [...beads.keys()].filter(
      (at) => at + span < beads.length && [at, at + span].every((end) => space.screen.contains(beads[end])),
    );
    for (const start of fromTheMiddle(starts.length).map((at) => starts[at])) {
      if (space.isWrittenNear(name, beads[start + (span >> 1)], NAME_REPEAT_PX)) continue;
      const baseline = readable(beads.slice(start, start + span + 1));
      const sweep = sweepOf(baseline);
      if (sweep > widestSweep) continue;
      const boxes = baseline.map((bead) => boxAround(bead, NAME_HALF_HEIGHT_PX));
      if (!space.claim(name, boxes)) continue;
      writeWithHalo(context, setAlong(sweep <= NAME_STRAIGHT_SWEEP ? [name] : [...name], baseline, context));
    }
  }
}

/** Streets are cut at every junction. Join those that carry on under the same name, whichever way they point. */
function namedRuns(networks, view) {
  const byEnd = new Map();
  const pieces = [];
  for (const streets of networks) {
    for (const street of streets.within(view)) {
      const [name, style] = [streets.name(street), streets.style(street)];
      if (!name || view.zoom < (style.namedFrom ?? Infinity) || streets.isTunnel(street)) continue;
      const piece = { name, style, points: streets.pixels(street, view) };
      for (const end of [piece.points[0], piece.points.at(-1)]) {
        byEnd.set(name + end, [...(byEnd.get(name + end) ?? []), piece]);
      }
      pieces.push(piece);
    }
  }

  function carryOn({ name, points }) {
    for (let next; (next = byEnd.get(name + points.at(-1)).find((piece) => !piece.isJoined)); ) {
      next.isJoined = true;
      const isForward = `${next.points[0]}` === `${points.at(-1)}`;
      points.push(...(isForward ? next.points : next.points.toReversed()).slice(1));
    }
  }

  const runs = [];
  for (const run of pieces.sort((one, other) => one.style.namedFrom - other.style.namedFrom)) {
    if (run.isJoined) continue;
    run.isJoined = true;
    carryOn(run);
    run.points.reverse();
    carryOn(run);
    runs.push(run);
  }
  return runs;
}

/** The numbers below `count`, the most central first. */
function fromTheMiddle(count) {
  return Array.from({ length: count }, (_, turn) => (count >> 1) + (turn % 2 ? -(turn + 1) / 2 : turn / 2));
}

/** Smoothed, and from left to right. */
function readable(beads) {
  const smooth = beads.map((bead, at) => {
    const reach = Math.min(2, at, beads.length - 1 - at);
    const around = beads.slice(at - reach, at + reach + 1);
    return around.reduce((sum, other) => sum.add(other)).divideBy(around.length);
  });
  return smooth[0].x <= smooth.at(-1).x ? smooth : smooth.reverse();
}

/** How far a line turns in all, or Infinity if it has a corner. */
function sweepOf(beads) {
  let sweep = 0;
  for (let at = 2; at < beads.length; at++) {
    const change = Math.abs(headingOf(beads[at - 1], beads[at]) - headingOf(beads[at - 2], beads[at - 1]));
    const turn = Math.min(change, 2 * Math.PI - change);
    sweep += turn > NAME_SHARPEST_TURN ? Infinity : turn;
  }
  return sweep;
}

function headingOf(from, to) {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** Where each of `texts` stands, when they follow each other in the middle of the baseline. */
function setAlong(texts, baseline, context) {
  const widths = texts.map((text) => context.measureText(text).width);
  const pointAt = (pixels) => {
    const position = clamp(pixels / NAME_BEAD_PX, 0, baseline.length - 1.001);
    const [from, to] = baseline.slice(Math.floor(position));
    return from.add(to.subtract(from).multiplyBy(position % 1));
  };
  let along = ((baseline.length - 1) * NAME_BEAD_PX - widths.reduce((sum, width) => sum + width)) / 2;
  return texts.map((text, at) => {
    const [middle, reach] = [along + widths[at] / 2, Math.max(widths[at] / 2, NAME_BEAD_PX)];
    along += widths[at];
    return { text, point: pointAt(middle), angle: headingOf(pointAt(middle - reach), pointAt(middle + reach)) };
  });
}
