/** From a scene to what the stage draws: status line, seats, board, holder and actions. */

/** @import { Arrow, Dragon } from "../board/board.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Position } from "../types.js" */
/** @import { Step } from "../board/steps.js" */
/** @import { Laid, Scene, Status } from "./stage.js" */

import { boardLayers } from "../board/board.js";
import { corner, SIZE } from "../board/geometry.js";
import { lookOf } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";
import { face } from "../players/portrait.js";
import { hatOf } from "../rivals/hats.js";
import { traces } from "./advance.js";
import { edgeOf } from "./edges.js";
import { holder } from "./holder.js";
import { log } from "./log.js";
import { bubble } from "./narration.js";
import { seats } from "./seats.js";
import { trail } from "./trail.js";
import { fullName, nameOf } from "./words.js";

const LOG_LINES = 60;

/**
 * @param {Scene} scene
 * @param {Laid | null} early
 * @param {(seat: number) => void} pick
 * @param {() => void} again shows the narration's events again, or stops that
 */
export function layout(scene, early, pick, again) {
  const { position, events, status, own, actions, banner, around, ending, kind } = scene;
  const look = status.seat && `look-${ending === "won" ? "gold" : lookOf(position, status.seat)}`;
  // A hint and a plan have numbers of their own.
  const steps = scene.arrows?.length ? [] : trail(position, scene.narration?.events ?? []);
  const parts = {
    seats: !ending && seats(position, own, pick, around ? speaker(scene) : null, scene, steps),
    arena: h(
      "div.arena",
      { "data-notices": !around && emptierEnd(position) },
      board(scene, early, pick, steps),
      banner,
    ),
    actions: h("div.actions", { role: "group", "aria-label": t("stage.actions") }, actions),
  };
  return h(
    "div.stage",
    {
      class: [
        kind,
        ending,
        around ? "around" : "stacked",
        early && "laying",
        scene.narration && "narrated",
      ],
      "data-phase": position.phase,
      "data-players": position.players,
      "data-asks": asks(position),
    },
    // Apart from the rest, so that a change of colour does not restyle the whole board.
    look && h("div.frame", { class: look }),
    around
      ? [h("div.edges", null, desk(scene, look, parts.actions, again), parts.seats), parts.arena]
      : [
          bar(position, status, secondLine(scene), look, [
            status.seat && face(position, status.seat, nameOf(position, status.seat)),
            [againButton(scene, again), scene.tools],
          ]),
          parts.seats,
          parts.arena,
          h("div.tray", null, scene.tray ?? tray(scene)),
          parts.actions,
          h("div.side", null, scene.side ?? log(position, events, LOG_LINES)),
        ],
  );
}

/**
 * @param {Scene} scene
 * @param {Laid | null} early
 * @param {(seat: number) => void} onPick
 * @param {Step[]} steps
 */
function board(scene, early, onPick, steps) {
  const { position, events, arrows = [], marks, dragons, ending, quiet, rerun } = scene;
  const { question, front, choices } = position;
  /** @type {Arrow[]} */
  const threat = question?.target ? [{ ...question, target: question.target, kind: "threat" }] : [];
  const laid = question?.target ? { field: question.target, wind: question.wind } : early;
  return boardLayers({
    rows: position.board.rows,
    label: t("board.label"),
    dragons: dragons ?? dragonsOf(position),
    stones: laid && (question || early?.landed) ? [laid] : [],
    targets: choices.flatMap(({ dragon, target, gold, refusal }) =>
      front && target && !refusal && !laid ? [{ dragon, field: target, wind: front, gold }] : [],
    ),
    arrows: [...(steps.length || rerun ? [] : traces(position, events)), ...threat, ...arrows],
    trail: steps,
    marks,
    quiet: quiet || ending === "lost",
    onPick,
  });
}

/**
 * @param {Position} position
 * @returns {Dragon[]}
 */
export function dragonsOf({ seats, winner, mover }) {
  return seats.flatMap((one) => {
    const { seat, look, field, under } = one;
    const state = winner === seat ? "winner" : mover === seat && "active";
    return field ? [{ seat, look, hat: hatOf(one), field, under: under?.wind, state }] : [];
  });
}

/**
 * A value that changes with each turn and each lightning question, even if the buttons do not. A
 * press that was meant for the one before can then be ignored.
 * @param {Position} position
 */
function asks({ mover, moves_left, question, legal_actions }) {
  return legal_actions.includes("allow") ? `${mover} ${moves_left} ${question?.dragon}` : mover;
}

/**
 * The end of the board where a notice hides the fewest dragons.
 * @param {Position} position
 */
function emptierEnd({ seats, board }) {
  const rows = seats.map(({ field }) => (field ? corner(field).y / SIZE : 0));
  const south = rows.filter((row) => row >= board.rows.length / 2);
  return south.length * 2 > rows.length ? "top" : "bottom";
}

/**
 * What has just happened, unless the status has something out of the ordinary to say.
 * @param {Scene} scene
 */
function secondLine({ position, status, prompt, narration, rerun }) {
  if (rerun) return h("p.story", null, rerun);
  if (!narration || !(status.routine || prompt))
    return !prompt && status.detail && h("p", null, status.detail);
  if (narration.said) return bubble(position, narration.said);
  return h("p.story", null, narration.story || t("status.round", { round: position.round }));
}

/**
 * It is there while people decide. The computer would move on before anyone could press it.
 * @param {Scene} scene
 * @param {() => void} again
 */
function againButton({ position: { seats, to_act }, narration, rerun }, again) {
  const waits = seats.some(
    ({ seat, kind, stand_in }) => seat === to_act && kind !== "bot" && !stand_in,
  );
  if (!rerun && !(waits && narration?.story)) return null;
  return button(t("story.again"), again, {
    icon: "play",
    class: "again",
    "aria-pressed": Boolean(rerun),
    "aria-keyshortcuts": "W",
  });
}

/**
 * @param {Position} position
 * @param {Status} status
 * @param {Child} detail
 * @param {Child} look the class that gives the colours of the status's seat
 * @param {[Child, Child]} ends what stands before the words, and after them
 */
function bar(position, { seat, text, urgent }, detail, look, [before, after]) {
  return h(
    "header.bar",
    { class: [look, urgent && "urgent"] },
    before,
    h(
      "div.status",
      { "data-focus": true, tabindex: -1 },
      h("h1", null, seat ? headline(position, seat, text) : text),
      detail,
    ),
    after,
  );
}

/**
 * The headline has two lines, so it shows a long name in full.
 * @param {Position} position
 * @param {number} seat
 * @param {string} text
 */
function headline(position, seat, text) {
  const short = nameOf(position, seat);
  const [before, after] = text.split(short);
  if (after === undefined || !short.endsWith("…")) return text;
  return [before, h("bdi.long-name", null, fullName(position, seat)), after];
}

/**
 * The large holder. A lightning question stands above the stones of the seat that is asked.
 * @param {Scene} scene
 */
function tray({ position, own, status, prompt, narration }) {
  const { viewer, to_act, mover, winner } = position;
  const alone = own.length === 1;
  const asked = own.find((seat) => seat === to_act);
  const stones = holder(
    position,
    alone ? own[0] : (viewer ?? asked ?? mover ?? winner ?? 1),
    alone,
    narration && status.routine === "task" ? status.detail : undefined,
  );
  return prompt ? h("div.prompt", null, h("p", null, status.detail), stones, prompt) : stones;
}

/**
 * Around a tablet, the status and all the buttons go to the edge of the seat that they are for.
 * @param {Scene} scene
 * @param {Child} look
 * @param {Child} actions
 * @param {() => void} again
 */
function desk(scene, look, actions, again) {
  const { position, status, narration, rerun, prompt } = scene;
  // A lightning question needs the room.
  const story = rerun || (status.routine && !prompt && narration?.story);
  const detail = story ? h("p.story", null, story) : status.detail && h("p", null, status.detail);
  return h(
    "div.desk",
    { class: look, "data-edge": edgeOf(scene.position.players, speaker(scene), scene.rematches) },
    bar(position, status, detail, look, [null, story && againButton(scene, again)]),
    h("div.tray", null, scene.tray),
    actions,
    h("div.tools", null, scene.tools, scene.prompt),
  );
}

/** @param {Scene} scene */
function speaker({ status, own }) {
  return status.seat ?? own[0];
}
