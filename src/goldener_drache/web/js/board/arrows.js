/** Arrows over the board: the last flights, a threat, a hint or a plan. */

import { h } from "../lib/dom.js";
import { corner } from "./geometry.js";

/** @import { Child } from "../lib/dom.js" */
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
    const { x, y } = freeSpot(course(one, all), taken);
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
 * @param {ReturnType<typeof course>} course
 * @param {Point[]} taken
 */
function freeSpot({ x, y, dx, dy, length }, taken) {
  const spots = SPOTS.map(({ along, right }) => ({
    x: Math.round(x + dx * along - (dy * right) / length),
    y: Math.round(y + dy * along + (dx * right) / length),
  }));
  const isFree = (/** @type {Point} */ spot) =>
    taken.every((other) => Math.hypot(other.x - spot.x, other.y - spot.y) > 2 * LABEL_RADIUS + 3);
  return spots.find(isFree) ?? spots[0];
}

/**
 * A flight and the flight back each keep to their left, so that both can be seen.
 * @param {Arrow} arrow
 * @param {Arrow[]} all
 */
function course({ source, target }, all) {
  const [from, to] = [corner(source), corner(target)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const left = all.some((other) => other.source === target && other.target === source) ? 0.14 : 0;
  const [x, y] = [from.x + 50 + dy * left, from.y + 50 - dx * left].map(Math.round);
  return { x, y, dx, dy, length: Math.hypot(dx, dy) };
}

/** @type {(one: Arrow, index: number, all: Arrow[]) => Child} */
function arrow(one, _, all) {
  const { kind } = one;
  const { x, y, dx, dy, length } = course(one, all);
  const angle = Math.round((Math.atan2(dy, dx) * 180) / Math.PI);
  const [start, tip] = kind === "trace" ? [0, length] : [26, length - 20];
  // A trace ends under a dragon, so its point is half way.
  const point = kind === "trace" ? length / 2 + 2 : tip;
  const head = `M${point - 16} -14L${point} 0L${point - 16} 14`;
  // The cross stays near the field's edge, where it is in view even if the field is off the board.
  const cross = `H${tip - 26}M${tip - 18} -14l28 28m0 -28l-28 28`;
  const d = `M${start} 0${kind === "blocked" ? cross : `H${tip}${head}`}`;
  return h(
    "g.arrow",
    { class: kind, transform: `translate(${x} ${y}) rotate(${angle})` },
    h("path.edge", { d }),
    h("path.line", { d }),
  );
}
