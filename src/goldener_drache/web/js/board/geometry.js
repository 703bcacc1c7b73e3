/** Where things lie in the board's drawing. A field is 100 units wide. */

export const SIZE = 100;

/** Degrees clockwise from north, for drawing a wind's arrow. */
export const ANGLES = { N: 0, E: 90, SE: 135, S: 180, SW: 225, W: 270 };

/**
 * @param {number} column
 * @param {number} row
 */
export function fieldName(column, row) {
  return `${String.fromCharCode(97 + column)}${row + 1}`;
}

/**
 * The north-west corner of a field.
 * @param {string} field its name, such as "e1"
 */
export function corner(field) {
  return { x: (field.charCodeAt(0) - 97) * SIZE, y: (Number(field.slice(1)) - 1) * SIZE };
}

/**
 * The place that an arrow in this wind's direction points at, on the board or not.
 * @param {string} field
 * @param {keyof typeof ANGLES} wind
 */
export function pointedAt(field, wind) {
  const [{ x, y }, angle] = [corner(field), (ANGLES[wind] * Math.PI) / 180];
  return fieldName(x / SIZE + Math.round(Math.sin(angle)), y / SIZE - Math.round(Math.cos(angle)));
}

/**
 * The `transform` attribute that puts a piece on a field.
 * @param {string} field
 */
export function onField(field) {
  const { x, y } = corner(field);
  return `translate(${x} ${y})`;
}

/**
 * Every place of the grid, row by row.
 * @param {string[]} rows
 */
export function places(rows) {
  return rows.flatMap((symbols, row) =>
    [...symbols].map((symbol, column) => ({ symbol, column, row, field: fieldName(column, row) })),
  );
}

/**
 * Two golden fields side by side are one volcano.
 * @param {string[]} rows
 */
export function goldenVolcanoes(rows) {
  return rows.flatMap((symbols, row) =>
    [...symbols.matchAll(/GG?/g)].map((match) => ({
      x: match.index * SIZE,
      y: row * SIZE,
      width: match[0].length * SIZE,
    })),
  );
}

/**
 * A number that looks random, and is always the same for a place.
 * @param {number} column
 * @param {number} row
 */
export function scatter(column, row) {
  const mixed = Math.imul(column * 31 + row * 131 + 17, 2654435761);
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 9) % 9973;
}
