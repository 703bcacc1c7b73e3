/** The board: it draws what it is given and reports taps. It knows no rule. */

/** @import { Wind } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { constant } from "./constant.js";
import { corner, fieldName, onField, SIZE } from "./geometry.js";
import { dragonShape, stoneShape } from "./pieces.js";
import { terrain } from "./terrain.js";

/**
 * @typedef {object} Dragon
 * @property {number} seat
 * @property {number} [look] which of the five it is; by default the seat's number
 * @property {string} field
 * @property {Wind | null} [under] the stone that it covers, where that is known
 * @property {"active" | "winner" | "ghost" | false} [state]
 *
 * @typedef {object} Arrow
 * @property {string} source
 * @property {string} target
 * @property {"trace" | "threat" | "ghost" | "hint" | "blocked"} kind
 * @property {string | number} [label]
 *
 * @typedef {{field: string, dragon: number, wind: Wind, gold?: boolean}} Target
 *
 * @typedef {object} BoardScene
 * @property {string[]} rows
 * @property {string} label what a screen reader says of the picture
 * @property {Dragon[]} [dragons]
 * @property {{field: string, wind: Wind}[]} [stones] laid, and not yet flown onto
 * @property {Target[]} [targets] where a tap moves a dragon
 * @property {Arrow[]} [arrows]
 * @property {(dragon: number) => void} [onPick]
 * @property {boolean} [plain] no coordinates and no sign, for small pictures
 * @property {Child} [below] more SVG between the land and the pieces
 * @property {Child} [above] more SVG over everything
 */

const MARGIN = 16;
const RULER = 36;

/** @param {BoardScene} scene */
export function board(scene) {
  const { rows, dragons = [], stones = [], targets = [], arrows = [], onPick, plain } = scene;
  const edge = plain ? MARGIN : RULER;
  const [width, height] = [rows[0].length, rows.length].map((n) => n * SIZE + edge + MARGIN + 4);
  const pick = (/** @type {number} */ seat) => onPick && (() => onPick(seat));
  return h(
    "svg.board",
    { viewBox: `${-edge} ${-edge} ${width} ${height}`, role: "img", "aria-label": scene.label },
    terrain(rows, plain ? "" : t("board.goal")),
    !plain && constant(`rulers ${width} ${height}`, () => rulers(rows)),
    h("g.below", null, scene.below),
    h("g.traces", null, arrows.filter(({ kind }) => kind === "trace").map(arrow)),
    h(
      "g.stones",
      null,
      stones.map(({ field, wind }) =>
        h("g.laid", { key: field, transform: onField(field) }, smaller(stoneShape(wind))),
      ),
      targets.map((target) => reachable(target, pick(target.dragon))),
    ),
    h(
      "g.dragons",
      null,
      dragons.map((dragon) => standing(dragon, pick(dragon.seat))),
    ),
    h("g.arrows", null, arrows.filter(({ kind }) => kind !== "trace").map(arrow)),
    h("g.above", null, scene.above),
  );
}

/** @param {string[]} rows */
function rulers(rows) {
  return h(
    "g.rulers",
    null,
    [...rows[0]].map((_, column) =>
      h("text", { x: (column + 0.5) * SIZE, y: -14 }, fieldName(column, 0)[0]),
    ),
    rows.map((_, row) => h("text", { x: -21, y: (row + 0.58) * SIZE }, row + 1)),
  );
}

/**
 * @param {Child} shape
 * @param {number} [scale]
 */
function smaller(shape, scale = 0.8) {
  const inset = (SIZE * (1 - scale)) / 2;
  return h("g", { transform: `translate(${inset} ${inset}) scale(${scale})` }, shape);
}

/**
 * The mark leaves the golden volcano in view, so that a winning move looks like one.
 * @param {Target} target
 * @param {unknown} onclick
 */
function reachable({ field, dragon, wind, gold }, onclick) {
  return h(
    "g.target",
    {
      key: dragon,
      class: gold && "gold",
      transform: onField(field),
      "data-dragon": dragon,
      onclick,
    },
    h("rect", { x: 5, y: 5, width: 90, height: 90, rx: 14 }),
    gold
      ? h("g", { transform: "translate(58 2) scale(.4)" }, stoneShape(wind))
      : smaller(stoneShape(wind), 0.6),
  );
}

/**
 * @param {Dragon} dragon
 * @param {unknown} onclick
 */
function standing({ seat, look = seat, field, under, state }, onclick) {
  const ghost = state === "ghost";
  return h(
    "g.dragon",
    {
      key: `${seat} ${ghost}`,
      class: [`look-${look}`, state, Boolean(onclick) && "pickable"],
      transform: onField(field),
      "data-seat": seat,
      "data-field": field,
      onclick,
    },
    state === "winner" && h("circle.halo", { cx: 50, cy: 50, r: 110, fill: "url(#glow)" }),
    !ghost && h("ellipse.covered", { cx: 50, cy: 60, rx: 45, ry: 40 }),
    h(
      "g.flyer",
      null,
      state === "active" && h("circle.ring", { cx: 50, cy: 50, r: 51 }),
      h("circle.disc", { cx: 50, cy: 50, r: 43 }),
      h("g", { transform: "translate(-2 -8) scale(1.04)" }, dragonShape(look)),
    ),
    under && h("g.under", { transform: "translate(63 64) scale(.39)" }, stoneShape(under)),
  );
}

/** @param {Arrow} arrow */
function course({ source, target }) {
  const [from, to] = [corner(source), corner(target)];
  const angle = Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI);
  return { from, angle, length: Math.hypot(to.x - from.x, to.y - from.y) };
}

/**
 * @param {Arrow} one
 * @param {number} _
 * @param {Arrow[]} all
 */
function arrow(one, _, all) {
  const { source, kind, label } = one;
  const { from, angle, length } = course(one);
  // Labels lie on the left, where those of a sharp left turn would cover each other.
  const turns = (/** @type {Arrow} */ other) => (course(other).angle - angle + 360) % 360 === 135;
  const side = all.some((other) => other.target === source && turns(other)) ? 24 : -24;
  const [start, tip] = kind === "trace" ? [0, length] : [26, length - 20];
  // A trace ends under a dragon, so its point is half way.
  const point = kind === "trace" ? length / 2 + 2 : tip;
  const head = `M${point - 16} -14L${point} 0L${point - 16} 14`;
  const cross = `M${tip + 2} -18l36 36m0 -36l-36 36`;
  const d = `M${start} 0H${kind === "blocked" ? tip - 8 : tip}${kind === "blocked" ? cross : head}`;
  const middle = `translate(${(start + tip) / 2 - 8} ${side}) rotate(${-angle})`;
  return h(
    "g.arrow",
    { class: kind, transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${angle})` },
    h("path.edge", { d }),
    h("path.line", { d }),
    label !== undefined &&
      h("g", { transform: middle }, h("circle", { r: 19 }), h("text", { y: 10 }, label)),
  );
}
