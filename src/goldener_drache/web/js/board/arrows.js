/** Arrows over the board: the last flights, a threat, a hint or a plan. */

import { h } from "../lib/dom.js";
import { corner } from "./geometry.js";

/** @import { Arrow } from "./board.js" */
/** @typedef {{x: number, y: number}} Point */

const LABEL_RADIUS = 19;
/** Where a label may lie, the best first: how far along its arrow, and how far to the right. */
const SPOTS = [26, 48, 70].flatMap((aside) =>
  [0.45, 0.2, 0.8].flatMap((along) => [-aside, aside].map((right) => ({ along, right }))),
);

/**
 * The labels come last, so that no arrow crosses one out.
 * @param {Arrow[]} all
 */
export function arrows(all) {
  /** @type {Point[]} */
  const taken = [];
  const labels = all.map((one) => {
    if (one.label === undefined) return null;
    const { x, y } = freeSpot(one, taken);
    taken.push({ x, y });
    return h(
      "g.arrow-label",
      { class: one.kind },
      h("circle", { cx: x, cy: y, r: LABEL_RADIUS }),
      h("text", { x, y: y + 10 }, one.label),
    );
  });
  return [all.map(arrow), labels];
}

/**
 * @param {Arrow} one
 * @param {Point[]} taken
 */
function freeSpot(one, taken) {
  const { x, y, dx, dy, length } = course(one);
  const spots = SPOTS.map(({ along, right }) => ({
    x: Math.round(x + dx * along - (dy * right) / length),
    y: Math.round(y + dy * along + (dx * right) / length),
  }));
  const isFree = (/** @type {Point} */ spot) =>
    taken.every((other) => Math.hypot(other.x - spot.x, other.y - spot.y) > 2 * LABEL_RADIUS + 3);
  return spots.find(isFree) ?? spots[0];
}

/** @param {Arrow} arrow */
function course({ source, target }) {
  const [from, to] = [corner(source), corner(target)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return { x: from.x + 50, y: from.y + 50, dx, dy, length: Math.hypot(dx, dy) };
}

/** @param {Arrow} one */
function arrow(one) {
  const { kind } = one;
  const { x, y, dx, dy, length } = course(one);
  const angle = Math.round((Math.atan2(dy, dx) * 180) / Math.PI);
  const [start, tip] = kind === "trace" ? [0, length] : [26, length - 20];
  // A trace ends under a dragon, so its point is half way.
  const point = kind === "trace" ? length / 2 + 2 : tip;
  const head = `M${point - 16} -14L${point} 0L${point - 16} 14`;
  const cross = `M${tip + 2} -18l36 36m0 -36l-36 36`;
  const d = `M${start} 0H${kind === "blocked" ? tip - 8 : tip}${kind === "blocked" ? cross : head}`;
  return h(
    "g.arrow",
    { class: kind, transform: `translate(${x} ${y}) rotate(${angle})` },
    h("path.edge", { d }),
    h("path.line", { d }),
  );
}
