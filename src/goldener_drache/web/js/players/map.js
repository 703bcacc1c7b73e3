/** The ten rivals as stations on the island, from the beach up to the gold. Any can be picked. */

/** @import { PlayerDocument as Player } from "../api/types.js" */
/** @import { Thing } from "../screens/panorama.js" */

import { LADDER } from "../api/ladder.js";
import { constant } from "../board/constant.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadStyle } from "../lib/styles.js";
import { button, icon } from "../lib/widgets.js";
import { put } from "../screens/panorama.js";
import { matchOf } from "./match.js";
import { ownDragon, portrait } from "./portrait.js";
import { stepOf } from "./rivals.js";

/**
 * @typedef {object} Climb
 * @property {import("./playing.js").Playing & Partial<Player> | null} player
 * @property {string[]} playable the levels that can play here
 */

const [WIDTH, HEIGHT] = [340, 500];
/** The middle of each rival's portrait. */
const STATIONS = [
  [68, 424],
  [170, 434],
  [272, 408],
  [266, 305],
  [168, 322],
  [68, 306],
  [76, 200],
  [174, 214],
  [272, 190],
  [232, 88],
];
const WAY =
  "M68 424Q120 446 170 434T272 408C322 388 318 318 266 305Q216 296 168 322Q116 338 68 306C18 280 24 214 76 200Q124 190 174 214Q226 232 272 190C318 150 290 100 232 88Q190 80 150 104";
const COAST =
  "M150 42C200 22 270 34 296 80S336 170 326 230 340 330 326 400 270 486 190 488 50 492 24 450 18 360 14 300 16 190 34 140 100 60 150 42Z";
const MEADOW =
  "M152 52C200 34 264 44 288 86S324 170 316 230 328 320 318 362C280 384 240 366 190 384S70 366 26 378C26 350 26 330 24 300S26 194 44 146 104 70 152 52Z";
const FOREST =
  "M152 52C200 34 264 44 288 86S324 170 316 230L317 262C270 282 220 258 176 276S70 254 23 268C24 230 28 190 44 146S104 70 152 52Z";
const SNOW =
  "M152 52C200 34 264 44 288 86Q304 116 312 146C280 166 250 146 210 166S150 150 120 162 70 148 41 156C54 110 104 70 152 52Z";

/** @type {Thing[]} */
const SCENERY = [
  ["waves", 34, 84, 0.8],
  ["ship", 44, 44, 0.8],
  ["floe", 310, 26, 0.7],
  ["whale", 308, 482, 0.65],
  ["waves", 26, 486, 0.7],
  ["snow-pines", 70, 142, 0.7],
  ["cabin", 186, 152, 0.65],
  ["pines", 124, 250, 0.7],
  ["castle", 222, 262, 0.7],
  ["pines", 304, 256, 0.55],
  ["mill", 216, 356, 0.7],
  ["sheep", 116, 362, 0.7],
  ["flowers", 42, 362, 0.55],
  ["palms", 226, 458, 0.75],
  ["palms", 118, 398, 0.6],
  ["golden-volcano", 52, 52, 0.72],
];

function island() {
  return constant("island", () =>
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
      h("path.coast", { d: COAST }),
      h("path.meadow", { d: MEADOW }),
      h("path.forest", { d: FOREST }),
      h("path.peak", { d: SNOW }),
      h("path.way", { d: WAY }),
      h("circle", { cx: 124, cy: 76, r: 74, fill: "url(#glow)" }),
      SCENERY.map(put),
    ),
  );
}

/**
 * @param {Climb} climb
 * @param {(level: string) => unknown} pick
 */
export function mapScene({ player, playable }, pick) {
  const stations = LADDER.map((level, index) => {
    const { look, isMatched } = matchOf(player, level);
    const isBeaten = player?.beaten?.includes(level);
    const name = t(`level.${level}`);
    const plain = button(name, () => pick(level), {
      off: !playable.includes(level) && t("ladder.cannot_play", { name }),
      class: [isMatched && "matched", isBeaten && "beaten"].filter(Boolean),
      "data-level": level,
    });
    const { children } = h(
      "button",
      null,
      portrait(level, look),
      h("strong", null, h("small", null, stepOf(level)), " ", name),
      isBeaten && h("span.won", { role: "img", "aria-label": t("ladder.beaten") }, icon("crown")),
      isMatched &&
        h("span.here", { role: "img", "aria-label": t("match.next") }, ownDragon(player)),
    );
    const [x, y] = STATIONS[index];
    const style = { left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / HEIGHT}%` };
    return h("li", { key: level, style }, { ...plain, selector: "button.station", children });
  });
  return [
    h("div.island-map", null, island(), h("ol.ladder", null, stations)),
    h("p.muted", null, t("ladder.help")),
  ];
}

/**
 * @param {() => Climb} climb as it is now: the service may answer while the dialog is open
 * @param {(level: string) => unknown} pick
 */
export async function openMap(climb, pick) {
  await loadStyle("players");
  new Dialog(
    () => t("ladder.title"),
    (dialog) =>
      mapScene(climb(), (level) => {
        pick(level);
        dialog.close();
      }),
  );
}
