/** How each kind of event is acted out on the stage. */

/** @import { GameEvent, Wind } from "../api/types.js" */
/** @import { Box } from "./motion.js" */
/** @import { Stage } from "./stage.js" */

import { corner, SIZE } from "../board/geometry.js";
import { card, stone } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";

const PASSED_SHARE = 0.22;
const BOLT = "M62 0 30 44H48L22 100 76 36H54L78 0Z";
const GUSTS = "M0 22Q25 8 50 22T100 20M0 48Q30 32 55 48T100 44M0 74Q22 60 50 74T100 70";

/**
 * @typedef {object} Move what it takes to begin showing an action
 * @property {string} action
 * @property {number | null} mover
 * @property {Wind | null | undefined} wind of the front stone
 * @property {number | null} [dragon]
 * @property {string | null} [source]
 * @property {string | null} [target]
 */

/**
 * The part of the show that needs no answer from the service, and changes no position.
 * @param {Stage} stage
 * @param {Move} move
 * @returns {Promise<void>}
 */
export async function begin(stage, move) {
  const { action, mover, wind, target } = move;
  if (action === "storm") return storm(stage);
  if (action === "allow") return fly(stage, move);
  if (action === "lightning" && target) return strike(stage, target);
  if (action === "pass" && mover && wind) return showPassed(stage, mover, wind);
  if (mover && wind && target) return layStone(stage, mover, target, wind);
}

/**
 * The rest of the show. `apply` draws the position after the event, at the right moment.
 * @param {Stage} stage
 * @param {GameEvent} event
 * @param {Promise<unknown>} begun
 * @param {() => void} apply
 */
export async function finish(stage, event, begun, apply) {
  const { kind, action, mover, source, freed, stone } = event;
  if (kind === "storm") apply();
  await begun;
  if (kind === "storm") return;
  if (kind === "fly" && action !== "allow") await fly(stage, event);
  stage.withdraw();
  apply();
  // The player need not wait for the stone to arrive in the holder.
  if (mover && freed && source) requeue(stage, mover, freed.wind, fieldBox(stage, source));
  if (mover && stone && kind === "pass")
    requeue(stage, mover, stone.wind, centred(stage, PASSED_SHARE));
}

/**
 * Carry the front stone to a field.
 * @param {Stage} stage
 * @param {number} mover
 * @param {string} field
 * @param {Wind} wind
 */
async function layStone(stage, mover, field, wind) {
  const laid = { field, wind, landed: false };
  const from = slots(stage, mover)[0]?.getBoundingClientRect();
  const carried = stage.motion.carry(stone(wind), from, fieldBox(stage, field), 220);
  stage.laid = laid;
  stage.redraw();
  await carried;
  laid.landed = true;
  sound("stone");
  stage.redraw();
}

/**
 * The dragon hovers over its new field until it is drawn there.
 * @param {Stage} stage
 * @param {Pick<Move, "dragon" | "source" | "target">} flight
 */
async function fly(stage, { dragon, source, target }) {
  if (!source || !target) return;
  const [from, to] = [corner(source), corner(target)];
  const at = (/** @type {number} */ part, /** @type {number} */ lift, scale = 1) => ({
    transform: `translate(${(to.x - from.x) * part}px, ${(to.y - from.y) * part - lift}px) scale(${scale})`,
  });
  const flyer = stage.root.querySelector(`.dragon[data-seat="${dragon}"]:not(.ghost) .flyer`);
  sound("flight");
  await stage.motion.play(flyer, [at(0, 0), at(0.5, 26, 1.3), at(1, 0)], 330, "forwards");
}

/**
 * @param {Stage} stage
 * @param {number} mover
 * @param {Wind} wind
 */
async function showPassed(stage, mover, wind) {
  const from = slots(stage, mover)[0]?.getBoundingClientRect();
  const middle = centred(stage, PASSED_SHARE);
  await stage.motion.carry(stone(wind), from, middle, 250);
  const shake = [0, -14, 14, -10, 0].map((angle) => ({ rotate: `${angle}deg` }));
  await stage.motion.flourish(stone(wind), middle, shake, 350);
  sound("stone");
}

/**
 * The queue moves up, and a stone slides in at the back.
 * @param {Stage} stage
 * @param {number} seat
 * @param {Wind | null} wind
 * @param {Box | undefined} from
 */
function requeue(stage, seat, wind, from) {
  const stones = slots(stage, seat);
  stage.motion.carry(stone(wind), from, stones.at(-1)?.getBoundingClientRect(), 380);
  stones.forEach((slot, index) => {
    // By its own width, which also holds in a row that is turned to face a player.
    const frames = stones[index + 1]
      ? [{ translate: "100%" }, { translate: "0" }]
      : [{ opacity: 0 }, { opacity: 0 }];
    stage.motion.play(slot.closest(".slot") ?? slot, frames, 380);
  });
}

/**
 * @param {Stage} stage
 * @param {string} target
 */
function strike(stage, target) {
  const hit = fieldBox(stage, target);
  const size = (hit?.width ?? 0) * 4;
  const box = hit && { x: hit.x - size * 0.1, y: hit.y - size * 0.85, width: size, height: size };
  sound("veto");
  const bolt = h("svg.bolt", { viewBox: "0 0 100 100" }, h("path", { d: BOLT }));
  const frames = [0, 1, 1, 1, 0].map((opacity) => ({ opacity }));
  return stage.motion.flourish(bolt, box, frames, 650);
}

/** @param {Stage} stage */
function storm(stage) {
  sound("storm");
  const gusts = h("svg.gusts", { viewBox: "0 0 100 100" }, h("path", { d: GUSTS }));
  const sweep = [-25, 0, 25].map((x) => ({ translate: `${x}% 0`, opacity: x ? 0 : 1 }));
  stage.motion.flourish(gusts, centred(stage, 0.66), sweep, 800);
  const rise = [0, 1, 1, 0].map((opacity) => ({ opacity }));
  return stage.motion.flourish(card("storm"), centred(stage, 0.28), rise, 800);
}

/**
 * A seat's stones on the page: in the large holder if that is the seat's, or else in its row.
 * @param {Stage} stage
 * @param {number} seat
 */
function slots(stage, seat) {
  const large = stage.root.querySelectorAll(`.holder[data-seat="${seat}"] .stone`);
  const small = stage.root.querySelectorAll(`.seat[data-seat="${seat}"] .memory .stone`);
  return [...(large.length ? large : small)];
}

/**
 * Where a stone on this field lies on the page.
 * @param {Stage} stage
 * @param {string} field
 * @returns {Box | undefined}
 */
function fieldBox(stage, field) {
  const picture = stage.root.querySelector(".arena > .board");
  const matrix = picture instanceof SVGSVGElement && picture.getScreenCTM();
  if (!matrix) return undefined;
  const place = corner(field);
  const { x, y } = new DOMPoint(place.x + 10, place.y + 10).matrixTransform(matrix);
  const width = matrix.a * SIZE * 0.8;
  return { x, y, width, height: width };
}

/**
 * A square in the middle of the board.
 * @param {Stage} stage
 * @param {number} share of the board's shorter side
 * @returns {Box | undefined}
 */
function centred(stage, share) {
  const box = stage.root.querySelector(".arena")?.getBoundingClientRect();
  if (!box) return undefined;
  const width = Math.min(box.width, box.height) * share;
  const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - width) / 2];
  return { x, y, width, height: width };
}
