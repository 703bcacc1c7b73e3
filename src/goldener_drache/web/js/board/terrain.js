/**
 * The landscape under the pieces: an island from the cold north to the glowing south. Only what
 * matters to the game has a dark outline, so that scenery never looks like an obstacle.
 */

import { h } from "../lib/dom.js";
import { coast, isLand } from "./coast.js";
import { constant } from "./constant.js";
import { goldenVolcanoes, places, SIZE, scatter } from "./geometry.js";

/** From north to south. A landmark stands once in its climate, and its sights are at sea. */
const CLIMATES = [
  {
    ground: "#f4f9fd",
    plants: ["drift", "snow-pines"],
    landmark: "snowman",
    sights: ["floe", "whale"],
  },
  { ground: "#cfe8df", plants: ["snow-pines", "pines"], landmark: "cabin", sights: ["floe"] },
  { ground: "#9fd18b", plants: ["pines", "trees", "pines"], landmark: "castle", sights: ["whale"] },
  { ground: "#c0de7f", plants: ["flowers", "trees", "sheep"], landmark: "mill", sights: ["fish"] },
  { ground: "#f3dc8c", plants: ["dunes", "palms", "cactus"], landmark: "tent", sights: ["ship"] },
  {
    ground: "#efa968",
    plants: ["rocks", "cactus", "dunes"],
    landmark: "bones",
    sights: ["ship", "fish"],
  },
];

/** @typedef {ReturnType<typeof places>[number]} Place */

let islands = 0;

/** @param {string[]} rows any grid of symbols, a valid board or not */
export function terrain(rows) {
  return constant(`terrain ${rows}`, () => draw(rows));
}

/**
 * The numbered start fields.
 * @param {string[]} rows
 */
export function nests(rows) {
  const nest = (/** @type {Place} */ place) => {
    const { x, y } = middle(place);
    return [h("circle", { cx: x, cy: y, r: 31 }), h("text", { x, y: y + 14 }, place.symbol)];
  };
  const starts = () => places(rows).filter(({ symbol }) => /\d/.test(symbol));
  return constant(`nests ${rows}`, () => h("g.nests", null, starts().map(nest)));
}

/**
 * The sign on the first golden volcano.
 * @param {string[]} rows
 * @param {string} text
 */
export function sign(rows, text) {
  return goldenVolcanoes(rows)
    .slice(0, 1)
    .map(({ x, y, width }) =>
      h(
        "g.sign",
        { transform: `translate(${x + width / 2} ${y + 84}) scale(${width > SIZE ? 1 : 0.78})` },
        h("rect", { x: -60, y: -21, width: 120, height: 42, rx: 21 }),
        h("text", { y: 11 }, text),
      ),
    );
}

/** @param {string[]} rows */
function draw(rows) {
  const all = places(rows);
  const shore = { d: coast(rows) };
  const id = `island-${++islands}`;
  const golden = goldenVolcanoes(rows);
  const zones = zonesOf(rows);
  return h(
    "g.terrain",
    null,
    h("path.shallows", shore),
    h("path.surf", { ...shore, transform: "translate(0 4)" }),
    h("path.cliff", { ...shore, transform: "translate(0 8)" }),
    h("path.beach", shore),
    h("clipPath", { id }, h("path", shore)),
    h(
      "g",
      { "clip-path": `url(#${id})` },
      zones.map((zone) => ground(zone, rows)),
      fields(rows),
    ),
    h("g.scenery", null, zones.map(scenery)),
    zones.map((zone) => sea(zone, rows)),
    h("path.night", shore),
    golden.map(({ x, y, width }) =>
      h("ellipse", { cx: x + width / 2, cy: y + 30, rx: width, ry: 140, fill: "url(#glow)" }),
    ),
    all
      .filter(({ symbol }) => symbol === "V")
      .map(({ column, row }) => h("use", { href: "#volcano", x: column * SIZE, y: row * SIZE })),
    golden.map(({ x, y, width }) => {
      const size = width > SIZE ? "" : "translate(0 28) scale(.5 .7)";
      return h("use", { href: "#golden-volcano", transform: `translate(${x} ${y}) ${size}` });
    }),
  );
}

/**
 * The climates that this board has room for, each with its places. A diagram is all meadow.
 * @param {string[]} rows
 */
function zonesOf(rows) {
  const southward = (/** @type {number} */ row) =>
    rows.length < 4 ? 0.5 : (row + 0.5) / rows.length;
  const all = places(rows);
  return CLIMATES.map((climate, index) => ({
    ...climate,
    within: all.filter(({ row }) => Math.floor(southward(row) * CLIMATES.length) === index),
  })).filter(({ within }) => within.length);
}

/** @typedef {ReturnType<typeof zonesOf>[number]} Zone */

/**
 * Rolling hills from a climate's first row to the south, where the next one is painted over them.
 * @param {Zone} zone
 * @param {string[]} rows
 */
function ground({ ground: fill, within: [{ row }] }, rows) {
  const top = row ? row * SIZE : -SIZE;
  const hills = Array.from({ length: rows[0].length / 1.3 + 3 }, (_, index) => {
    const height = (index % 2 ? 1 : -1) * (22 + (scatter(index, row) % 40));
    return `q65 ${height} 130 0`;
  });
  const d = `M${-30 - (scatter(row, 0) % 90)} ${top}${hills.join("")}V${(rows.length + 1) * SIZE}H-120Z`;
  return h("path.ground", { d, fill });
}

/**
 * A faint chequer, and a line between any two fields.
 * @param {string[]} rows
 */
function fields(rows) {
  const land = places(rows).filter(({ symbol }) => symbol !== "-");
  const at = (/** @type {Place} */ { column, row }) => `M${column * SIZE} ${row * SIZE}`;
  const dark = land.filter(({ column, row }) => (column + row) % 2);
  const lines = land.flatMap((place) => [
    isLand(rows, place.column, place.row - 1) ? `${at(place)}m9 0h82` : "",
    isLand(rows, place.column - 1, place.row) ? `${at(place)}m0 9v82` : "",
  ]);
  return [
    h("path.chequer", { d: dark.map((place) => `${at(place)}h100v100h-100z`).join("") }),
    h("path.hedges", { d: lines.join("") }),
  ];
}

/** @param {Zone} zone */
function scenery({ within, plants, landmark }) {
  const open = within.filter(({ symbol }) => symbol === ".").sort((a, b) => luck(a) - luck(b));
  return open
    .slice(0, open.length * 0.55)
    .map((place, index) => put(index === 3 ? landmark : plants[index % plants.length], place));
}

/**
 * Only water away from the shore has room for a picture.
 * @param {Zone} zone
 * @param {string[]} rows
 */
function sea({ within, sights }, rows) {
  const isDeep = (/** @type {Place} */ { symbol, column, row }) =>
    symbol === "-" &&
    [-1, 1].every((by) => !isLand(rows, column + by, row) && !isLand(rows, column, row + by));
  const deep = within.filter(isDeep).sort((a, b) => luck(a) - luck(b));
  return deep.map((place, index) => put(sights[index] ?? "waves", place));
}

/**
 * @param {string} name of a drawing in art.svg
 * @param {Place} place
 */
function put(name, place) {
  const { x, y } = middle(place);
  return h("use", { href: `#${name}`, x: x - 9 + (luck(place) % 19), y: y + (luck(place) % 11) });
}

/** @param {Place} place */
function luck({ column, row }) {
  return scatter(column, row);
}

/** @param {Place} place */
function middle({ column, row }) {
  return { x: (column + 0.5) * SIZE, y: (row + 0.5) * SIZE };
}
