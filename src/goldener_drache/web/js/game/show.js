/** How each kind of event is acted out on the stage. */

/** @import { GameEvent, Wind } from "../types.js" */
/** @import { Box } from "./motion.js" */
/** @import { Stage } from "./stage.js" */

import { corner, SIZE } from "../board/geometry.js";
import { card, stone } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";

const BOLT = "M62 0 30 44H48L22 100 76 36H54L78 0Z";
const GUSTS = "M0 22Q25 8 50 22T100 20M0 48Q30 32 55 48T100 44M0 74Q22 60 50 74T100 70";

/**
 * Act an event out. `apply` draws the position after it, and is called at the right moment.
 * @param {Stage} stage
 * @param {GameEvent} event
 * @param {() => void} apply
 */
export async function actOut(stage, event, apply) {
  const { kind, mover, target } = event;
  const wind = event.stone?.wind;
  if ((kind === "lay" || kind === "fly") && wind) await layStone(stage, mover, target, wind);
  if (kind === "fly") await fly(stage, event, apply);
  else if (kind === "pass") await pass(stage, event, apply);
  else {
    if (kind === "veto") await strike(stage, event);
    stage.laid = null;
    apply();
    if (kind === "storm") await storm(stage);
  }
}

/**
 * Carry the front stone to a field, unless it is on its way or there already.
 * @param {Stage} stage
 * @param {number} mover
 * @param {string} field
 * @param {Wind} wind
 */
export function layStone(stage, mover, field, wind) {
  if (stage.scene?.position.question?.target === field) return undefined;
  if (stage.laid?.field !== field) {
    const from = slotBox(stage, mover, 0);
    const laid = { field, wind, landed: false, landing: Promise.resolve() };
    stage.laid = laid;
    stage.redraw();
    laid.landing = stage.motion.carry(stone(wind), from, fieldBox(stage, field), 220).then(() => {
      laid.landed = true;
      sound("stone");
      stage.redraw();
    });
  }
  return stage.laid.landing;
}

/**
 * @param {Stage} stage
 * @param {GameEvent} event
 * @param {() => void} apply
 */
async function fly(stage, { mover, dragon, source, target, freed }, apply) {
  const [from, to] = [corner(source), corner(target)];
  const at = (/** @type {number} */ part, /** @type {number} */ lift, scale = 1) => ({
    transform: `translate(${(to.x - from.x) * part}px, ${(to.y - from.y) * part - lift}px) scale(${scale})`,
  });
  const flyer = stage.root.querySelector(`.dragon[data-seat="${dragon}"]:not(.ghost) .flyer`);
  sound("flight");
  await stage.motion.play(flyer, [at(0, 0), at(0.5, 26, 1.3), at(1, 0)], 330);
  for (const animation of flyer?.getAnimations() ?? []) animation.cancel();
  stage.laid = null;
  apply();
  // The player need not wait for the freed stone to arrive.
  requeue(stage, mover, freed.wind, fieldBox(stage, source));
}

/**
 * @param {Stage} stage
 * @param {GameEvent} event
 * @param {() => void} apply
 */
async function pass(stage, { mover, stone: passed }, apply) {
  const from = slotBox(stage, mover, 0);
  const middle = centred(stage, 0.22);
  await stage.motion.carry(stone(passed.wind), from, middle, 250);
  const shake = [0, -14, 14, -10, 0].map((angle) => ({ rotate: `${angle}deg` }));
  await stage.motion.flourish(stone(passed.wind), middle, shake, 350);
  sound("stone");
  apply();
  requeue(stage, mover, passed.wind, middle);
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
  const boxes = stones.map((slot) => slot.getBoundingClientRect());
  stage.motion.carry(stone(wind), from, boxes.at(-1), 380);
  stones.forEach((slot, index) => {
    const behind = boxes[index + 1];
    const frames = behind
      ? [{ translate: `${behind.x - boxes[index].x}px 0` }, { translate: "0 0" }]
      : [{ opacity: 0 }, { opacity: 0 }];
    const letters = slot.parentElement?.querySelector(".letters");
    for (const part of [slot, letters]) stage.motion.play(part, frames, 380);
  });
}

/**
 * @param {Stage} stage
 * @param {GameEvent} event
 */
function strike(stage, { target }) {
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
 * @param {Stage} stage
 * @param {number} seat
 * @param {number} index
 */
function slotBox(stage, seat, index) {
  return slots(stage, seat)[index]?.getBoundingClientRect();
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
