/** The landscape under the pieces: an island from the cold north to the glowing south. */

import { h } from "../lib/dom.js";
import { constant } from "./constant.js";
import { corner, onField, places, SIZE } from "./geometry.js";

/** From north to south. */
const CLIMATES = [
  { colour: [244, 249, 253], scenery: ["peak", "snow-pine"] },
  { colour: [214, 233, 232], scenery: ["snow-pine", "peak"] },
  { colour: [172, 212, 164], scenery: ["pine", "pine"] },
  { colour: [182, 214, 130], scenery: ["tree", "pine"] },
  { colour: [222, 218, 128], scenery: ["grass", "tree"] },
  { colour: [245, 203, 122], scenery: ["cactus", "rocks"] },
  { colour: [243, 168, 96], scenery: ["rocks", "cactus"] },
];

/**
 * @param {string[]} rows any grid of symbols, a valid board or not
 * @param {string} goal the word on the golden volcano's sign; none if empty
 */
export function terrain(rows, goal) {
  return constant(`terrain ${rows} ${goal}`, () => draw(rows, goal));
}

/**
 * @param {string[]} rows
 * @param {string} goal
 */
function draw(rows, goal) {
  const all = places(rows);
  const land = all.filter(({ symbol }) => symbol !== "-");
  const outline = land.map(({ column, row }) => `M${column * SIZE} ${row * SIZE}h100v100h-100z`);
  const coast = { d: outline.join("") };
  const southward = (/** @type {number} */ row) => row / Math.max(1, rows.length - 1);
  const golden = goldenVolcanoes(rows);
  return h(
    "g.terrain",
    null,
    all.filter(({ symbol }) => symbol === "-").map((place) => sea(place, southward(place.row))),
    h("path.surf", coast),
    h("path.cliff", { ...coast, transform: "translate(0 7)" }),
    h("path.ground", coast),
    land.map((place) => tile(place, southward(place.row))),
    h("path.night", coast),
    golden.map(({ x, y, width }) =>
      h("ellipse", { cx: x + width / 2, cy: y + 40, rx: width, ry: 130, fill: "url(#glow)" }),
    ),
    land
      .filter(({ symbol }) => symbol === "V")
      .map(({ field }) => h("use", { href: "#volcano", transform: onField(field) })),
    golden.map(({ x, y, width }, index) => {
      const size = width > SIZE ? "" : "translate(0 28) scale(.5 .7)";
      return h(
        "g",
        { transform: `translate(${x} ${y})` },
        h("use", { href: "#golden-volcano", transform: size || null }),
        goal && index === 0 && sign(goal, width),
      );
    }),
  );
}

/**
 * Two golden fields side by side are one volcano.
 * @param {string[]} rows
 */
function goldenVolcanoes(rows) {
  return rows.flatMap((symbols, row) =>
    [...symbols.matchAll(/GG?/g)].map((match) => ({
      x: match.index * SIZE,
      y: row * SIZE,
      width: match[0].length * SIZE,
    })),
  );
}

/**
 * @param {string} text
 * @param {number} width of the volcano
 */
function sign(text, width) {
  const scale = width > SIZE ? 1 : 0.78;
  return h(
    "g.sign",
    { transform: `translate(${width / 2} 84) scale(${scale})` },
    h("rect", { x: -60, y: -21, width: 120, height: 42, rx: 21 }),
    h("text", { y: 11 }, text),
  );
}

/**
 * @param {{symbol: string, column: number, row: number, field: string}} place
 * @param {number} south from 0 in the first row to 1 in the last
 */
function tile({ symbol, column, row, field }, south) {
  const at = south * (CLIMATES.length - 1);
  const [north, next] = [CLIMATES[Math.floor(at)], CLIMATES[Math.ceil(at)]];
  const shade = (column + row) % 2 ? 0.955 : 1;
  const colour = north.colour.map((part, index) =>
    Math.round((part + (next.colour[index] - part) * (at % 1)) * shade),
  );
  const luck = scatter(column, row);
  const scenery = CLIMATES[Math.round(at)].scenery[luck % 3 ? 0 : 1];
  // By coordinates: every `transform` on the board adds to the work of every frame.
  const { x, y } = corner(field);
  const spot = { x: x + 28 + (luck % 45), y: y + 42 + (luck % 31) };
  return [
    h("rect", { x: x + 1.5, y: y + 1.5, width: 97, height: 97, rx: 9, fill: `rgb(${colour})` }),
    symbol === "." && luck % 5 < 2 && h("use.scenery", { href: `#${scenery}`, ...spot }),
    /\d/.test(symbol) && [
      h("circle.nest", { cx: x + 50, cy: y + 50, r: 31 }),
      h("text.nest-number", { x: x + 50, y: y + 64 }, symbol),
    ],
  ];
}

/**
 * @param {{column: number, row: number}} place
 * @param {number} south
 */
function sea({ column, row }, south) {
  const luck = scatter(column, row);
  const href = south < 0.25 && luck % 3 ? "#floe" : "#waves";
  const [x, y] = [column * SIZE + 40 + (luck % 20), row * SIZE + 42 + (luck % 13)];
  return h("use", { href, x, y });
}

/**
 * A number that looks random, and is always the same for a place.
 * @param {number} column
 * @param {number} row
 */
function scatter(column, row) {
  return (Math.imul(column * 31 + row * 131 + 17, 2654435761) >>> 9) % 9973;
}
