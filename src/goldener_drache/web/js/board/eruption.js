/** The end of the race: the golden volcano erupts, and lifts the winner. effects.css moves it. */

import { h } from "../lib/dom.js";
import { corner, goldenVolcanoes, SIZE, scatter } from "./geometry.js";

const [RAYS, NUGGETS] = [12, 34];

/**
 * The crater of the golden volcano on this field, if there is one.
 * @param {string[]} rows
 * @param {string} field
 */
export function craterOn(rows, field) {
  const { x, y } = corner(field);
  const found = goldenVolcanoes(rows).find(
    (one) => one.y === y && one.x <= x && x < one.x + one.width,
  );
  return found && { x: found.x + found.width / 2, y: y + (found.width > SIZE ? 8 : 34) };
}

/**
 * Where the winner hovers: over the crater, as far as the board has room for it.
 * @param {string[]} rows
 * @param {{x: number, y: number}} crater
 */
export function summit(rows, { x, y }) {
  const room = 1.1 * SIZE;
  return {
    x: Math.max(room, Math.min(x, rows[0].length * SIZE - room)),
    y: Math.max(room, y - 2.1 * SIZE),
  };
}

/**
 * @param {{x: number, y: number}} crater
 * @param {{x: number, y: number}} top where the winner hovers
 */
export function eruption(crater, top) {
  const rays = Array.from({ length: RAYS }, (_, index) => {
    const ends = [0, 0.5].map((part) => polar(((index + part) / RAYS) * 360, 520));
    return `M0 0L${ends.join(" ")}Z`;
  });
  const nuggets = Array.from({ length: NUGGETS }, (_, index) => {
    const luck = scatter(index, 3);
    const [x, y] = polar(-100 + (200 * index) / (NUGGETS - 1), 190 + (luck % 230));
    return h("use.nugget", {
      href: luck % 3 ? "#coin" : "#sparkle",
      style: { "--x": `${x}px`, "--y": `${y - 120}px`, "--wait": `${luck % 900}ms` },
    });
  });
  return h(
    "g.eruption",
    null,
    h(
      "g",
      { transform: `translate(${top.x} ${top.y})` },
      h("path.rays", { d: rays.join(""), fill: "url(#rays)" }),
    ),
    h(
      "g",
      { transform: `translate(${crater.x} ${crater.y})` },
      h("use.fountain", { href: "#fountain" }),
      nuggets,
    ),
  );
}

/**
 * @param {number} degrees clockwise from north
 * @param {number} distance
 */
function polar(degrees, distance) {
  const angle = (degrees * Math.PI) / 180;
  return [Math.sin(angle), -Math.cos(angle)].map((part) => Math.round(part * distance));
}
