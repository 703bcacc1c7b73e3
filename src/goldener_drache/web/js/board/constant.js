/** Shapes that are made once. `render` skips a shape that it has already drawn in that place. */

/** @import { Shape } from "../lib/dom.js" */

const MOST = 200;
/** @type {Map<string, Shape>} */
const shapes = new Map();

/**
 * @param {string} key names all that the shape depends on
 * @param {() => Shape} make
 */
export function constant(key, make) {
  const shape = shapes.get(key) ?? make();
  if (shapes.size > MOST) shapes.clear();
  shapes.set(key, shape);
  return shape;
}
