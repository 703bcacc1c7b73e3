/** What the test of a board found: wins by seat, the length of a game, and the heat map. */

/** @import { Trial } from "../api/types.js" */

import { board } from "../board/board.js";
import { onField } from "../board/geometry.js";
import { dragon } from "../board/pieces.js";
import { h } from "../lib/dom.js";
import { language, listed, t } from "../lib/i18n.js";
import { roundedShares } from "../lib/shares.js";
import { stepOf } from "../players/rivals.js";

const BUSIEST = 6;

/**
 * @param {Trial} found
 * @param {string[]} rows
 */
export function figures(found, rows) {
  return h(
    "div.figures",
    null,
    h("p.advice", null, summary(found)),
    found.undecided < found.games && h("div.stack", null, wins(found), length(found)),
    h("div.stack", null, heatMap(found, rows)),
  );
}

/** @param {Trial} found */
export function summary({ games, level, undecided, favoured, hindered }) {
  const about = (/** @type {string} */ key, /** @type {number[]} */ seats) =>
    seats.length && t(key, { count: seats.length, seats: listed(seats.map(String)) });
  // Where most games get stuck, that is the finding, and nobody being ahead means little.
  const [stuck, mostly] = [
    t("workshop.test.undecided", { count: undecided }),
    undecided > games / 2,
  ];
  return [
    t("workshop.test.played", { count: games, step: stepOf(level) }),
    mostly && `${stuck} ${t("workshop.test.stuck")}`,
    about("workshop.test.favoured", favoured),
    about("workshop.test.hindered", hindered),
    !mostly && !favoured.length && !hindered.length && t("workshop.test.even"),
    !mostly && undecided && stuck,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Trial} found */
function wins({ seats, games, undecided, fair_share: fair }) {
  const shown = roundedShares([...seats.map(({ share }) => share), undecided / games]);
  const scale = Math.min(1, Math.max(2 * fair, ...seats.map(({ interval }) => interval[1])));
  const at = (/** @type {number} */ share) => `${(100 * share) / scale}%`;
  const rows = seats.map(({ share, interval: [low, high] }, index) =>
    h(
      "li",
      null,
      dragon(index + 1),
      h(
        "p",
        null,
        h("b", null, t("workshop.test.seat", { seat: index + 1, share: percent(shown[index]) })),
        " ",
        h("small", null, t("workshop.test.between", { low: percent(low), high: percent(high) })),
      ),
      h(
        "svg",
        { "aria-hidden": true },
        h("rect.track", { y: 3, width: "100%", height: 12, rx: 3 }),
        h("rect.won", { y: 3, width: at(share), height: 12, rx: 3 }),
        h("line.fair", { x1: at(fair), x2: at(fair), y1: -2, y2: 20 }),
        h("line", { x1: at(low), x2: at(high), y1: 9, y2: 9 }),
        [low, high].map((end) => h("line", { x1: at(end), x2: at(end), y1: 4, y2: 14 })),
      ),
    ),
  );
  return [
    h("h3", null, t("workshop.test.wins")),
    h("ol.seat-wins", null, rows),
    h("p.muted", null, t("workshop.test.wins_key", { fair: percent(fair) })),
  ];
}

/** @param {Trial} found */
function length({ mean_rounds, usual_rounds: [low, high] }) {
  const mean = mean_rounds.toLocaleString(language(), { maximumFractionDigits: 1 });
  return [
    h("h3", null, t("workshop.test.length")),
    h("p", null, t("workshop.test.rounds", { mean, low, high })),
  ];
}

/**
 * @param {Trial} found
 * @param {string[]} rows
 */
function heatMap({ games, tally }, rows) {
  const shares = Object.entries(tally.landings)
    .map(([field, count]) => ({ field, share: count / games }))
    .sort((one, other) => other.share - one.share);
  const spots = shares.map(({ field, share }) =>
    h(
      "g.heat",
      { key: field, transform: onField(field), style: { "--heat": share } },
      h("circle", { cx: 50, cy: 50, r: 48 * Math.sqrt(share) }),
      share >= 0.1 && h("text", { x: 50, y: 63 }, Math.round(100 * share)),
    ),
  );
  const busiest = shares
    .slice(0, BUSIEST)
    .map(({ field, share }) => `${field} (${percent(share)})`);
  const label = t("workshop.test.busiest", { fields: listed(busiest) });
  return [
    h("h3", null, t("workshop.test.heat")),
    h("div.preview.heat-map", null, board({ rows, label, below: spots })),
    h("p.muted", null, t("workshop.test.heat_key")),
  ];
}

/** @param {number} share */
function percent(share) {
  return share.toLocaleString(language(), { style: "percent" });
}
