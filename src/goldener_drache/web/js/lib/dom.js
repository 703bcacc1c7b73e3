/**
 * Drawing: a screen describes its elements with `h`, and `render` changes only what differs, so
 * that focus, scrolling and animations survive a redraw. Text is only ever set as text.
 */

/**
 * @typedef {Record<string, any>} Props
 * @typedef {{selector: string, props: Props, children: (Shape | string)[]}} Shape
 * @typedef {Shape | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly any[]} Child a leaf, or a list of children
 */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();

/**
 * Describe an element. Props are attributes, except `key` (its identity among its siblings),
 * `on…` (handlers), `class` (a name or a list, with falsy ones skipped) and `style` (an object).
 * @param {string} selector a tag and its fixed classes, as in "button.primary"
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Shape}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/**
 * Make `parent` hold these children. If the focused element goes away, focus moves to the first
 * element with `data-focus`, or else to the heading.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
  reconcile(parent, flatten(children));
  if (!hadFocus || document.activeElement === focused) return;
  if (focused.isConnected) focused.focus({ preventScroll: true });
  else focusStart(parent);
}

/** @param {Element} parent */
export function focusStart(parent) {
  const start = parent.querySelector("[data-focus]") ?? parent.querySelector("h1, h2");
  if (!(start instanceof HTMLElement)) return;
  if (start.tabIndex < 0) start.tabIndex = -1;
  start.focus({ preventScroll: true });
}

/**
 * @param {readonly any[]} children
 * @returns {(Shape | string)[]}
 */
function flatten(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (typeof child === "number" ? String(child) : child));
}

/** @param {Shape | string | undefined} shape */
function identity(shape) {
  return typeof shape === "object" ? `${shape.selector} ${shape.props.key ?? ""}` : "";
}

/**
 * @param {Element} parent
 * @param {(Shape | string)[]} shapes
 */
function reconcile(parent, shapes) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes]) {
    const id = identity(drawn.get(node));
    if (!id && !(node instanceof Text)) node.remove();
    else if (!spare.get(id)?.push(node)) spare.set(id, [node]);
  }
  const nodes = shapes.map((shape) => spare.get(identity(shape))?.shift() ?? create(shape, parent));
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    const shape = shapes[index];
    if (typeof shape === "object") update(/** @type {HTMLElement} */ (node), shape);
    else if (node.nodeValue !== shape) node.nodeValue = shape;
    const occupant = parent.childNodes[index] ?? null;
    if (occupant !== node) parent.insertBefore(node, occupant);
  });
}

/**
 * @param {Shape | string} shape
 * @param {Element} parent
 * @returns {ChildNode}
 */
function create(shape, parent) {
  if (typeof shape === "string") return new Text();
  const [tag] = shape.selector.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * @param {HTMLElement} element
 * @param {Shape} shape
 */
function update(element, shape) {
  const before = drawn.get(element);
  if (before === shape) return;
  drawn.set(element, shape);
  reconcile(element, shape.children);
  const classes = [shape.selector.split(".").slice(1), shape.props.class].flat(2).filter(Boolean);
  setAttribute(element, "class", classes.join(" ") || null);
  for (const name of Object.keys({ ...before?.props, ...shape.props })) {
    const value = shape.props[name];
    if (name === "style") setStyle(element, before?.props.style, value);
    else if (name.startsWith("on")) Reflect.set(element, name, value || null);
    else if (LIVE_PROPERTIES.has(name)) {
      if (!before || Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
    } else if (name !== "key" && name !== "class") setAttribute(element, name, value);
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  const text = typeof value === "boolean" && !name.startsWith("aria-") ? value && "" : value;
  if (text === false || text === null || text === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(text)) element.setAttribute(name, String(text));
}

/**
 * @param {HTMLElement} element
 * @param {Props | undefined} before
 * @param {Props | undefined} style
 */
function setStyle(element, before, style) {
  for (const name of Object.keys({ ...before, ...style })) {
    element.style.setProperty(name, style?.[name] ?? null);
  }
}
