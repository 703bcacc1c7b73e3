/** Every seat's chance to win through the game. The graph is also the replay's slider. */

/** @import { ReplayScreen } from "./screen.js" */

import { dragon } from "../board/pieces.js";
import { nameOf } from "../game/words.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { percent } from "./advice.js";
import { mark } from "./moments.js";

const MOST_ROUND_LINES = 25;

/** @param {ReplayScreen} screen */
export function graph(screen) {
  const { timeline, review, position } = screen;
  const width = Math.max(1, timeline.last);
  const left = (/** @type {number} */ at) => `${(100 * at) / width}%`;
  // An even chance lies on the middle line. With many seats, that also spreads the curves apart.
  const depth = (/** @type {number} */ chance) => 1 - chance ** (1 / Math.log2(position.players));
  const stride = Math.ceil(timeline.positions[timeline.last].round / MOST_ROUND_LINES);
  const roundStarts = timeline.positions.flatMap(({ round }, at, all) =>
    at && round > all[at - 1].round && round % stride === 0 ? [`M${at} 0V1`] : [],
  );
  const curves = position.seats.map(({ seat }) =>
    h("polyline.curve", {
      class: `curve-${seat}`,
      points: review.chances.map((chances, at) => `${at},${depth(chances[seat - 1])}`).join(" "),
    }),
  );
  const marks = review.moments.map((decision) => {
    const top = `${100 * depth(decision.chances[decision.seat - 1])}%`;
    return mark(decision.kind, { left: left(review.positionOf(decision)), top });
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
      h("i.cursor", { style: { left: left(timeline.wanted) } }),
      marks,
    ),
    h("input", {
      type: "range",
      min: 0,
      max: timeline.last,
      value: `${timeline.wanted}`,
      "aria-label": t("replay.slider"),
      "aria-valuetext": positionInShort(screen),
      oninput: (/** @type {any} */ event) => timeline.jump(Number(event.target.value)),
    }),
  );
}

/**
 * Each seat's line and its chance now; or how far the review has come.
 * @param {ReplayScreen} screen
 */
export function legend({ timeline, review, position }) {
  const chances = review.chances[timeline.at];
  const busy = !review.done && !review.refusal;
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
          dragon(seat, nameOf(position, seat)),
          h(
            "svg.sample",
            { "aria-hidden": true },
            h("path.curve", { class: `curve-${seat}`, d: "M0 1.5H99" }),
          ),
          chances && percent(chances[seat - 1]),
        ),
      ),
    ),
    busy && h("progress", { value: review.progress, "aria-label": t("review.working") }),
  );
}

/**
 * The graph as a table: the chances at the start of each round, and at the end.
 * @param {ReplayScreen} screen
 */
export function chanceTable({ timeline, review, position }) {
  const rows = review.chances.flatMap((chances, at) => {
    const { round } = timeline.positions[at];
    const isLast = at === timeline.last;
    if (!isLast && round === timeline.positions[at - 1]?.round) return [];
    const title = isLast ? t("review.end") : t("log.round", { round });
    const cells = chances.map((chance) => h("td", null, percent(chance)));
    return [h("tr", null, h("th", { scope: "row" }, title), cells)];
  });
  const heads = position.seats.map(({ seat }) =>
    h("th", { scope: "col" }, dragon(seat), h("span.unseen", null, nameOf(position, seat))),
  );
  return h(
    "table.chances",
    null,
    h("caption", null, t("advice.chances")),
    h("thead", null, h("tr", null, h("td"), heads)),
    h("tbody", null, rows),
  );
}

/** @param {ReplayScreen} screen */
function positionInShort({ timeline, review, position }) {
  const { wanted, last, positions } = timeline;
  const chances = review.chances[wanted]?.map(
    (chance, index) => `${nameOf(position, index + 1)} ${percent(chance)}`,
  );
  const where = t("replay.where", { at: wanted, last, round: positions[wanted].round });
  return [where, ...(chances ?? [])].join(", ");
}
