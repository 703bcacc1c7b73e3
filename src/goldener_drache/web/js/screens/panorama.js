/** The first screen's picture: five dragons on their way to the golden volcano. */

import { constant } from "../board/constant.js";
import { scatter } from "../board/geometry.js";
import { dragonShape } from "../board/pieces.js";
import { h } from "../lib/dom.js";

/** @typedef {[name: string, x: number, y: number, scale: number]} Thing */

/** The volcano is at x = 0. A phone sees 300 to each side of it, and a wide window up to 1500. */
const RANGE =
  "M-1500 400V250L-1300 130-1180 220-1040 90-900 210-760 70-650 170-540 110-420 220-300 150-190 250 0 280 170 250 290 170 400 230 520 160 680 240 850 150 1000 230 1200 140 1500 260V400Z";
const SNOW =
  "M-1040 90-990 133-1025 124-1045 145-1060 122-1085 132ZM-760 70-705 120-745 110-765 135-782 108-812 122ZM-540 110-495 151-528 143-545 162-560 138-590 137ZM-300 150-262 185-292 178-306 194-320 175-345 176Z";
const FAR_HILLS =
  "M-1500 300Q-1150 240-850 295T-420 290Q-280 255-120 300T200 295Q400 255 620 295T1100 285 1500 300V420H-1500Z";
const NEAR_HILLS =
  "M-1500 350Q-1100 300-750 345T-330 335Q-170 315 0 345T330 340Q560 305 800 345T1500 335V420H-1500Z";
const FOOT = "M-1500 384Q-700 364 0 380T1500 376V422H-1500Z";

/** @type {Thing[]} */
const CLOUDS = [
  ["cloud", -880, 50, 1.5],
  ["cloud", -430, 60, 1],
  ["cloud", 450, 80, 1.3],
  ["cloud", 900, 60, 1],
];
/** @type {Thing[]} */
const FAR = [
  ["volcano", 370, 190, 1.15],
  ["volcano", 640, 215, 0.9],
  ["snow-pines", -830, 285, 1.7],
  ["pines", -610, 300, 1.5],
  ["castle", -470, 270, 1.9],
  ["palms", 560, 280, 1.5],
  ["cactus", 880, 295, 1.5],
];
/** @type {Thing[]} */
const NEAR = [
  ["pines", -1050, 330, 2.2],
  ["cabin", -720, 335, 1.7],
  ["sheep", -540, 352, 1.2],
  ["pines", -262, 322, 1.9],
  ["sheep", 380, 350, 1.1],
  ["trees", 258, 335, 1.8],
  ["mill", -345, 318, 1.5],
  ["flowers", 660, 350, 1.2],
  ["trees", 1000, 340, 2.2],
  ["coin", -52, 92, 0.7],
  ["coin", 62, 118, 0.6],
  ["sparkle", 40, 60, 0.7],
  ["sparkle", -84, 160, 0.5],
];
/** Each flies towards the volcano. */
const DRAGONS = [
  { look: 4, transform: "translate(78 22) rotate(-10) scale(1.05)" },
  { look: 3, transform: "translate(186 96) rotate(-8) scale(1.05)" },
  { look: 5, transform: "translate(128 212) rotate(6) scale(1.05)" },
  { look: 2, transform: "translate(-268 168) rotate(6) scale(1.1)" },
  { look: 1, transform: "translate(-232 8) rotate(8) scale(1.5)" },
];

/** @param {Thing} thing */
export function put([name, x, y, scale]) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return h("use", { href: `#${name}`, class: name, transform });
}

export function panorama() {
  const stars = Array.from(
    { length: 70 },
    (_, index) => `M${index * 43 - 1500} ${4 + (scatter(index, 1) % 170)}h0`,
  );
  const frame = { viewBox: "-1500 0 3000 420", preserveAspectRatio: "xMidYMax slice" };
  return constant("panorama", () =>
    h(
      "svg.panorama",
      { ...frame, "aria-hidden": true },
      h("path.stars", { d: stars.join("") }),
      CLOUDS.map(put),
      h("path.range", { d: RANGE }),
      h("path.snow", { d: SNOW }),
      h("ellipse", { cy: 190, rx: 290, ry: 190, fill: "url(#glow)" }),
      h("path.far-hills", { d: FAR_HILLS }),
      FAR.map(put),
      put(["golden-volcano", -175, 192, 1.75]),
      h("path.near-hills", { d: NEAR_HILLS }),
      NEAR.map(put),
      h("path.foot", { d: FOOT }),
      DRAGONS.map(({ look, transform }) => h("g", { transform }, dragonShape(look))),
    ),
  );
}
