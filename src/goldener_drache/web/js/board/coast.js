/** The shore around a board's fields, as a curve that looks drawn by hand. */

import { places, SIZE, scatter } from "./geometry.js";

/** Each side of a field, clockwise: the corner where it begins, and the way it runs. */
const SIDES = [
  { corner: [0, 0], way: [1, 0] },
  { corner: [1, 0], way: [0, 1] },
  { corner: [1, 1], way: [-1, 0] },
  { corner: [0, 1], way: [0, -1] },
];

/** @typedef {{x: number, y: number, dx: number, dy: number}} Edge in fields, with land on its right */

/**
 * @param {string[]} rows
 * @param {number} column
 * @param {number} row
 */
export function isLand(rows, column, row) {
  return (rows[row]?.[column] ?? "-") !== "-";
}

/**
 * A path with one loop for each island and each lake.
 * @param {string[]} rows
 */
export function coast(rows) {
  /** @type {Edge[]} */
  const edges = places(rows)
    .filter(({ symbol }) => symbol !== "-")
    .flatMap(({ column, row }) =>
      SIDES.flatMap(({ corner: [x, y], way: [dx, dy] }) =>
        isLand(rows, column + dy, row - dx) ? [] : [{ x: column + x, y: row + y, dx, dy }],
      ),
    );
  let path = "";
  while (edges.length) path += curve(takeLoop(edges).flatMap(bends));
  return path;
}

/** @param {Edge[]} edges loses those of the loop */
function takeLoop(edges) {
  const loop = [];
  for (let next = 0; next >= 0; ) {
    const [edge] = edges.splice(next, 1);
    loop.push(edge);
    next = edges.findIndex(({ x, y }) => x === edge.x + edge.dx && y === edge.y + edge.dy);
  }
  return loop;
}

/**
 * Two points a little out to sea, so that the shore never cuts far into a field.
 * @param {Edge} edge
 */
function bends({ x, y, dx, dy }) {
  return [22, 78].map((along) => {
    const out = 2 + (scatter(x * 7 + along, y * 5 + dx) % 13);
    return [x * SIZE + dx * along + dy * out, y * SIZE + dy * along - dx * out];
  });
}

/** @param {number[][]} points */
function curve(points) {
  const halfWay = points.map(([x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return [(x + nextX) / 2, (y + nextY) / 2];
  });
  return `M${halfWay.at(-1)}${points.map((point, index) => `Q${point} ${halfWay[index]}`).join("")}Z`;
}
