/** Every seat's chance to win through the game. The graph is also the replay's slider. */

/** @import { ReplayScreen } from "./screen.js" */
/** @import { State } from "./state.js" */

import { lookOf } from "../board/pieces.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { isolated, t } from "../lib/i18n.js";
import { roundedShares } from "../lib/shares.js";
import { face } from "../players/portrait.js";
import { chanceInWords, height } from "./advice.js";
import { mark } from "./moments.js";
import { moments, shareReviewed } from "./state.js";

const MOST_ROUND_LINES = 25;
/** The share of the graph's width that a mark takes on the narrowest screen. */
const MARK_WIDTH = 0.08;

/**
 * @param {State} state
 * @param {ReplayScreen} commands
 */
export function graph(state, commands) {
  const { positions, review, wanted } = state;
  const [position, last] = [positions[0], positions.length - 1];
  const width = Math.max(1, last);
  const left = (/** @type {number} */ at) => `${(100 * at) / width}%`;
  // An even chance lies on the middle line. With many seats, that also spreads the curves apart.
  const depth = (/** @type {number} */ chance) => 1 - height(chance, position.players);
  const stride = Math.ceil(positions[last].round / MOST_ROUND_LINES);
  const roundStarts = positions.flatMap(({ round }, at, all) =>
    at && round > all[at - 1].round && round % stride === 0 ? [`M${at} 0V1`] : [],
  );
  const curves = position.seats.map(({ seat }) =>
    h("polyline.curve", {
      class: `curve-${lookOf(position, seat)}`,
      points: review.chances.map((chances, at) => `${at},${depth(chances[seat - 1])}`).join(" "),
    }),
  );
  const marks = spaced(moments(state), MARK_WIDTH * width).map(({ at, decision }) => {
    const top = `${100 * depth(decision.chances[decision.seat - 1])}%`;
    return mark(decision.kind, { left: left(at), top });
  });
  return h(
    "div.graph",
    null,
    h(
      "div.plot",
      { "aria-hidden": true },
      h(
        "svg",
        { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none" },
        h("path.rule", { d: `M0 .5H${width}${roundStarts.join("")}` }),
        curves,
      ),
      h("i.cursor", { style: { left: left(wanted) } }),
      marks,
    ),
    h("input", {
      type: "range",
      min: 0,
      max: last,
      value: `${wanted}`,
      "aria-label": t("replay.slider"),
      "aria-valuetext": positionInShort(state),
      oninput: (/** @type {any} */ event) => commands.jump(Number(event.target.value)),
    }),
  );
}

/**
 * Of marks that would cover each other, only the costliest. The list of moments has them all.
 * @param {ReturnType<typeof moments>} all
 * @param {number} least steps between two
 */
function spaced(all, least) {
  /** @type {typeof all} */
  const kept = [];
  for (const one of [...all].sort((a, b) => b.decision.cost - a.decision.cost)) {
    if (kept.every(({ at }) => Math.abs(at - one.at) >= least)) kept.push(one);
  }
  return kept;
}

/**
 * Each seat's line and its chance now; or how far the review has come.
 * @param {State} state
 */
export function legend(state) {
  const { review, positions, at } = state;
  const [position, chances] = [positions[at], chancesInWords(state, at)];
  const busy = review.next !== null && !review.refusal;
  return h(
    "div.legend",
    null,
    h(
      "ul",
      { "aria-label": t("advice.chances") },
      position.seats.map(({ seat }) =>
        h(
          "li",
          null,
          face(position, seat, nameOf(position, seat)),
          h(
            "svg.sample",
            { "aria-hidden": true },
            h("path.curve", { class: `curve-${lookOf(position, seat)}`, d: "M0 1.5H99" }),
          ),
          chances[seat - 1],
        ),
      ),
    ),
    busy && h("progress", { value: shareReviewed(state), "aria-label": t("review.working") }),
  );
}

/**
 * The graph as a table: the chances at the start of each round, and at the end.
 * @param {State} state
 */
export function chanceTable(state) {
  const { review, positions } = state;
  const [position] = positions;
  const rows = review.chances.flatMap((_, at) => {
    const { round } = positions[at];
    const isLast = at === positions.length - 1;
    if (!isLast && round === positions[at - 1]?.round) return [];
    const title = isLast ? t("review.end") : t("log.round", { round });
    const cells = chancesInWords(state, at).map((chance) => h("td", null, chance));
    return [h("tr", null, h("th", { scope: "row" }, title), cells)];
  });
  const heads = position.seats.map(({ seat }) =>
    h("th", { scope: "col" }, face(position, seat), h("span.unseen", null, nameOf(position, seat))),
  );
  return h(
    "table.chances",
    null,
    h("caption", null, t("advice.chances")),
    h("thead", null, h("tr", null, h("td"), heads)),
    h("tbody", null, rows),
  );
}

/** @param {State} state */
function positionInShort(state) {
  const { positions, wanted } = state;
  const [position, last] = [positions[wanted], positions.length - 1];
  const chances = chancesInWords(state, wanted).map(
    (chance, index) => `${isolated(nameOf(position, index + 1))} ${chance}`,
  );
  const where = t("replay.where", { at: wanted, last, round: position.round });
  return [where, ...chances].join(", ");
}

/**
 * Every seat's chance in a position; none until the review has judged it.
 * @type {(state: State, at: number) => string[]}
 */
function chancesInWords({ review, positions }, at) {
  const chances = roundedShares(review.chances[at] ?? []);
  return chances.map((chance) => chanceInWords(positions[at], chance));
}
