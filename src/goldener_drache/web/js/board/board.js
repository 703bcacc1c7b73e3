/** The board: it draws what it is given and reports taps. It knows no rule. */

/** @import { Wind } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Step } from "./steps.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrows } from "./arrows.js";
import { constant } from "./constant.js";
import { craterOn, eruption, summit } from "./eruption.js";
import { ANGLES, corner, fieldName, onField, SIZE } from "./geometry.js";
import { dragonShape, hatShape, stoneShape } from "./pieces.js";
import { steps } from "./steps.js";
import { nests, sign, terrain } from "./terrain.js";

/**
 * @typedef {object} Dragon
 * @property {number} seat
 * @property {number} [look] which of the five it is; by default the seat's number
 * @property {string} [hat]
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
 * @property {Step[]} [trail]
 * @property {string[]} [marks] fields to look at
 * @property {(dragon: number) => void} [onPick]
 * @property {boolean} [plain] no coordinates and no sign, for small pictures
 * @property {boolean} [quiet] the winner turns to gold, but the volcano does not erupt
 * @property {Child} [below] more SVG between the land and the pieces
 * @property {Child} [above] more SVG over everything
 */

const MARGIN = 24;
const RULER = 44;

/** @param {BoardScene} scene */
export function board(scene) {
  const label = { role: "img", "aria-label": scene.label };
  return h("svg.board", { viewBox: viewBox(scene), ...label }, landscape(scene), pieces(scene));
}

/**
 * The board as two pictures, to be laid one over the other. The browser then paints the landscape
 * once, however much moves above it.
 * @param {BoardScene} scene
 */
export function boardLayers(scene) {
  const size = { viewBox: viewBox(scene) };
  return [
    h("svg.board.landscape", { ...size, "aria-hidden": true }, landscape(scene)),
    h("svg.board", { ...size, role: "img", "aria-label": scene.label }, pieces(scene)),
  ];
}

/** @param {BoardScene} scene */
function viewBox({ rows, plain }) {
  const edge = plain ? MARGIN : RULER;
  const [width, height] = [rows[0].length, rows.length].map((n) => n * SIZE + edge + MARGIN);
  return `${-edge} ${-edge} ${width} ${height + 6}`;
}

/** @param {BoardScene} scene */
function landscape({ rows, plain }) {
  return [
    terrain(rows),
    !plain && constant(`rulers ${rows[0].length} ${rows.length}`, () => rulers(rows)),
  ];
}

/** @param {BoardScene} scene */
function pieces(scene) {
  const { rows, dragons = [], stones = [], targets = [], arrows: all = [], onPick, quiet } = scene;
  const pick = (/** @type {number} */ seat) => onPick && (() => onPick(seat));
  const lookOf = (/** @type {Target} */ { dragon }) =>
    dragons.find(({ seat }) => seat === dragon)?.look ?? dragon;
  const winner = dragons.find(({ state }) => state === "winner");
  const crater = winner && !quiet && craterOn(rows, winner.field);
  const top = crater ? summit(rows, crater) : undefined;
  const isGoalFree = !winner && !targets.some(({ gold }) => gold);
  const trail = steps(
    scene.trail ?? [],
    [...dragons, ...targets, ...stones].map(({ field }) => field),
  );
  return [
    nests(rows),
    isGoalFree && !scene.plain && sign(rows, t("board.goal")),
    h("g.below", null, scene.below),
    h("g.traces", null, !winner && arrows(all.filter(({ kind }) => kind === "trace")), trail.lines),
    h(
      "g.tails",
      null,
      targets.map((target) => tail(target, lookOf(target))),
    ),
    h(
      "g.stones",
      null,
      stones.map(({ field, wind }) =>
        h("g.laid", { key: field, transform: onField(field) }, smaller(stoneShape(wind), 0.8)),
      ),
      targets.map((target) => mark(target, lookOf(target), pick(target.dragon))),
    ),
    crater && top && eruption(crater, top),
    h(
      "g.dragons",
      null,
      dragons.map((dragon) => dragon !== winner && standing(dragon, pick(dragon.seat))),
      winner && golden(winner, top, pick(winner.seat)),
    ),
    h("g.steps-taken", null, trail.numbers),
    h("g.spots", null, scene.marks?.map(spot)),
    h("g.arrows", null, arrows(all.filter(({ kind }) => kind !== "trace"))),
    h("g.above", null, scene.above),
  ];
}

/** @param {string[]} rows */
function rulers(rows) {
  return h(
    "g.rulers",
    null,
    [...rows[0]].map((_, column) =>
      h("text", { x: (column + 0.5) * SIZE, y: -23 }, fieldName(column, 0)[0]),
    ),
    rows.map((_, row) => h("text", { x: row < 9 ? -28 : -23, y: (row + 0.58) * SIZE }, row + 1)),
  );
}

/**
 * @param {Child} shape
 * @param {number} scale
 */
function smaller(shape, scale) {
  const inset = (SIZE * (1 - scale)) / 2;
  return h("g", { transform: `translate(${inset} ${inset}) scale(${scale})` }, shape);
}

/**
 * A band in a dragon's colour, from under that dragon to the field where it would land.
 * @param {Target} target
 * @param {number} look
 */
function tail({ field, dragon, wind }, look) {
  const length = ANGLES[wind] % 90 ? 141 : SIZE;
  const d = `M-30 ${length - 12}Q-9 ${length / 2} -28 29A40.5 40.5 0 1 1 28 29Q9 ${length / 2} 30 ${length - 12}Z`;
  return h(
    "g.tail",
    {
      key: dragon,
      class: `look-${look}`,
      transform: `${onField(field)} translate(50 50) rotate(${ANGLES[wind]})`,
      "data-dragon": dragon,
    },
    h("path.edge", { d }),
    h("path.band", { d }),
    h("path.chevron", { d: `M-10 ${length / 2 - 2}l10 -10 10 10` }),
  );
}

/**
 * The shadow of the dragon that a tap here moves. All of the field takes the tap.
 * @param {Target} target
 * @param {number} look
 * @param {unknown} onclick
 */
function mark({ field, dragon, gold }, look, onclick) {
  return h(
    "g.target",
    {
      key: dragon,
      class: [`look-${look}`, gold && "gold"],
      transform: onField(field),
      "data-dragon": dragon,
      onclick,
    },
    h("rect", { x: 3, y: 3, width: 94, height: 94, rx: 20 }),
    h("g.shadow", null, smaller(h("use", { href: `#dragon-${look}` }), 0.66)),
    gold && h("use", { href: "#crown", transform: "translate(84 20) rotate(40)" }),
  );
}

/**
 * A ring around a field, wide enough to leave what is on it in view.
 * @param {string} field
 */
function spot(field) {
  const ring = { cx: 50, cy: 50, r: 62 };
  const props = { key: field, transform: onField(field), "data-field": field };
  return h("g.spot", props, h("circle.edge", ring), h("circle.line", ring));
}

/**
 * @param {Dragon} dragon
 * @param {unknown} onclick
 */
function standing(dragon, onclick) {
  const { seat, look = seat, hat, under, state } = dragon;
  return placed(
    dragon,
    onclick,
    state !== "ghost" && h("ellipse.covered", { cx: 50, cy: 60, rx: 45, ry: 40 }),
    h(
      "g.flyer",
      null,
      state === "active" && h("circle.ring", { cx: 50, cy: 50, r: 51 }),
      h("circle.disc", { cx: 50, cy: 50, r: 43 }),
      figure(look, hat),
    ),
    under && h("g.under", { transform: "translate(63 64) scale(.39)" }, stoneShape(under)),
  );
}

/**
 * The winner, whose golden self fades in over its own colours.
 * @param {Dragon} dragon
 * @param {{x: number, y: number} | undefined} top where the eruption lifts it to
 * @param {unknown} onclick
 */
function golden(dragon, top, onclick) {
  const { seat, look = seat, hat, field } = dragon;
  const { x, y } = corner(field);
  const style = top && { "--x": `${top.x - x - 50}px`, "--y": `${top.y - y - 50}px` };
  return placed(
    dragon,
    onclick,
    h(
      "g.champion",
      { class: top && "lifted", style },
      h("circle.halo", { cx: 50, cy: 50, r: 95, fill: "url(#glow)" }),
      h("circle.disc", { cx: 50, cy: 50, r: 45 }),
      figure(look, hat),
      h("g.gilding", null, figure(look, hat, "gold")),
    ),
  );
}

/**
 * @param {number} look
 * @param {string | undefined} hat
 * @param {"gold"} [skin]
 */
function figure(look, hat, skin) {
  return h(
    "g",
    { transform: "translate(-2 -8) scale(1.04)" },
    dragonShape(look, skin),
    hat && hatShape(look, hat),
  );
}

/**
 * @param {Dragon} dragon
 * @param {unknown} onclick
 * @param {...Child} parts
 */
function placed({ seat, look = seat, field, state }, onclick, ...parts) {
  const props = {
    key: `${seat} ${state === "ghost"}`,
    class: [`look-${look}`, state, Boolean(onclick) && "pickable"],
    transform: onField(field),
    "data-seat": seat,
    "data-field": field,
    onclick,
  };
  return h("g.dragon", props, parts);
}
