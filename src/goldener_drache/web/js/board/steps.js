/** A trail of numbered flights, each in the colours of whoever made it. */

import { h } from "../lib/dom.js";
import { corner } from "./geometry.js";

/** @typedef {{source: string, target: string, number: number, look: number}} Step */
/** @typedef {{x: number, y: number, room: number}} Taken a place that numbers keep away from */

/** How a flight may bend, and how far along it its number may lie, the best first. */
const BENDS = [0, 1, -1, 1.8, -1.8].flatMap((bend) =>
  [0.5, 0.33, 0.67].map((along) => ({ aside: bend * 70, along })),
);
const [PIECE_ROOM, NUMBER_ROOM] = [64, 50];
/** A disc with a point, which shows the way even where dragons cover the line. */
const SIGN = "M11 -20A23 23 0 1 0 11 20L40 0Z";

/**
 * The lines belong under the dragons, and the numbers over them. A flight bends where its number
 * would hide a piece or another number, as when a dragon is blown to and fro.
 * @param {Step[]} all
 * @param {string[]} occupied the fields with a piece on them
 */
export function steps(all, occupied) {
  const taken = occupied.map((field) => ({ ...middle(field), room: PIECE_ROOM }));
  const drawn = all.map((step) => {
    const { d, x, y, angle } = clearest(step, taken);
    taken.push({ x, y, room: NUMBER_ROOM });
    const props = { key: step.number, class: `look-${step.look}` };
    return {
      line: h("g.step-line", props, h("path.edge", { d }), h("path.line", { d })),
      number: h(
        "g.step",
        { ...props, transform: `translate(${x} ${y})` },
        h("path", { d: SIGN, transform: `rotate(${angle})` }),
        h("text", { y: 12, class: step.number > 9 && "long" }, step.number),
      ),
    };
  });
  return { lines: drawn.map(({ line }) => line), numbers: drawn.map(({ number }) => number) };
}

/**
 * @param {Step} step
 * @param {Taken[]} taken
 */
function clearest(step, taken) {
  const overlap = (/** @type {{x: number, y: number}} */ { x, y }) =>
    taken.reduce((sum, one) => sum + Math.max(0, one.room - Math.hypot(one.x - x, one.y - y)), 0);
  let best = curve(step, BENDS[0]);
  for (const bend of BENDS) {
    if (!overlap(best)) break;
    const other = curve(step, bend);
    if (overlap(other) < overlap(best)) best = other;
  }
  return best;
}

/**
 * A flight's path, and the place and heading of its number.
 * @param {Step} step
 * @param {{aside: number, along: number}} bend
 */
function curve({ source, target }, { aside, along }) {
  const [from, to] = [middle(source), middle(target)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [left, up] = [dy, -dx].map((part) => Math.round((part * aside) / Math.hypot(dx, dy)));
  const [bulge, turn] = [2 * along * (1 - along), 2 - 4 * along];
  return {
    d: `M${from.x} ${from.y}q${dx / 2 + left} ${dy / 2 + up} ${dx} ${dy}`,
    x: Math.round(from.x + dx * along + left * bulge),
    y: Math.round(from.y + dy * along + up * bulge),
    angle: Math.round((Math.atan2(dy + up * turn, dx + left * turn) * 180) / Math.PI),
  };
}

/** @param {string} field */
function middle(field) {
  const { x, y } = corner(field);
  return { x: x + 50, y: y + 50 };
}
