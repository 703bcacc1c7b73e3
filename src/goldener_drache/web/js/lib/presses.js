/**
 * One press acts once. This is the whole page's rule, for mouse, touch and keys:
 *
 *   A press on the same spot or key as the last acts only on what has been there long enough to be
 *   seen, and the second half of a double press does not act at all.
 *
 * A press anywhere else was aimed, so it counts at once, and quick play stays quick. Handlers need
 * no guard of their own: a press that does not count never reaches them. An element can say more:
 *
 * - `data-repeats`: pressing it fast, or holding its key, is how it is used;
 * - `data-asks`: when this value changes, all that is inside is new, though it may look the same;
 * - `aria-busy="true"`: it is on its way out.
 */

const SEEN_MS = 500;
const DOUBLE_MS = 300;
const SPOT_PIXELS = 20;
const BUTTON_KEY = "Enter or Space";

/** @typedef {{time: number, x?: number, y?: number, key?: string, held?: boolean}} Press */

/**
 * The last press that acted, and when its control left the page.
 * @type {Press & {control: Element, gone?: number} | null}
 */
let last = null;
/** @type {Press | null} the key that the next click may come from */
let keyDown = null;
/** @type {WeakMap<Node, number>} when an element appeared, or took another meaning */
const changed = new WeakMap();

/**
 * Whether a press on this element would act.
 * @param {Element} target
 * @param {Press} press
 */
export function counts(target, press) {
  const control = controlOf(target);
  const repeats = control.closest("label, [data-repeats]") !== null;
  if (press.held && !repeats) return false;
  if (!last || !isSamePlace(press, last)) return true;
  if (control.closest("[aria-busy=true]")) return false;
  const since = Math.max(...lineage(control).map((element) => changed.get(element) ?? 0));
  if (control !== last.control || since > last.time) {
    // An old button is new at this spot, if it slid there when the one that was pressed went away.
    return press.time - Math.max(since, last.gone ?? last.time) >= SEEN_MS;
  }
  // People double-click buttons out of habit, but nobody types a shortcut twice by mistake.
  const isShortcut = press.key !== undefined && press.key !== BUTTON_KEY;
  return repeats || isShortcut || press.time - last.time >= DOUBLE_MS;
}

/** Hold every press on the page to the rule. */
export function guardPresses() {
  const first = { capture: true };
  addEventListener("keydown", noteKey, first);
  addEventListener("click", judgeClick, first);
  addEventListener("pointerdown", judgePointer, first);
  new MutationObserver(noteChanges).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["data-asks"],
  });
}

/** @param {KeyboardEvent} event */
function noteKey({ key: name, repeat, timeStamp: time }) {
  const key = name === "Enter" || name === " " ? BUTTON_KEY : name;
  // Space clicks once, when it is let go, however long it was held.
  keyDown = { time, key, held: repeat && name !== " " };
  if (key !== last?.key) last = null;
}

/** @param {MouseEvent} event */
function judgeClick(event) {
  // `detail` only tells a pointer from a key: iOS reports every tap as the first.
  const press = event.detail ? pointerPress(event) : keyDown;
  keyDown = null;
  if (!press || !(event.target instanceof Element)) return;
  if (counts(event.target, press)) {
    last = { ...press, control: controlOf(event.target) };
  } else {
    event.preventDefault();
    event.stopPropagation();
  }
}

/**
 * Painting begins before any click.
 * @param {PointerEvent} event
 */
function judgePointer(event) {
  if (event.target instanceof Element && !counts(event.target, pointerPress(event))) {
    event.stopPropagation();
  }
}

/** @param {MutationRecord[]} changes */
function noteChanges(changes) {
  const now = performance.now();
  for (const { type, target, addedNodes } of changes) {
    const relabelled = type === "characterData" && target.parentElement?.closest(".button");
    for (const node of addedNodes) changed.set(node, now);
    if (type === "attributes" || relabelled) changed.set(relabelled || target, now);
  }
  if (last && !last.control.isConnected) last.gone ??= now;
}

/** @param {MouseEvent} event */
function pointerPress({ timeStamp: time, clientX: x, clientY: y }) {
  return { time, x, y };
}

/**
 * @param {Press} one
 * @param {Press} other
 */
function isSamePlace({ key, x = 0, y = 0 }, other) {
  return key === other.key && Math.hypot(x - (other.x ?? 0), y - (other.y ?? 0)) < SPOT_PIXELS;
}

/**
 * What would take a press on this element. A surface to paint on is one control.
 * @param {Element} target
 */
function controlOf(target) {
  const takes = (/** @type {Element} */ element) =>
    element.matches("a, button, label") || Reflect.get(element, "onclick");
  return target.closest("[data-repeats]") ?? lineage(target).find(takes) ?? target;
}

/**
 * @param {Element} element
 * @returns {Element[]} the element and all that it is in
 */
function lineage(element) {
  return [element, ...(element.parentElement ? lineage(element.parentElement) : [])];
}
