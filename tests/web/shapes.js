/** Reading what a scene describes with `h`, without drawing it. */

/** Every element in a shape or a list of them, outermost first. */
export function elements(shapes) {
  const present = [shapes].flat(Infinity).filter((shape) => shape?.selector);
  return present.flatMap((shape) => [shape, ...elements(shape.children)]);
}

/** All the text in a shape or a list of them. */
export function text(shapes) {
  const parts = [shapes].flat(Infinity).filter(Boolean);
  return parts.map((part) => (part.selector ? text(part.children) : part)).join("");
}

/** The buttons in a shape or a list of them, by their labels. */
export function buttons(shapes) {
  const found = elements(shapes).filter(({ selector }) => selector.startsWith("button"));
  return Object.fromEntries(found.map((one) => [one.props["aria-label"] ?? text(one), one.props]));
}
