/** Telling a press that was meant from the finger that came down twice. */

const ECHO_MS = 300;
const SLIP_MS = 800;
const SLIP_PIXELS = 12;

/** @typedef {{time: number, x: number, y: number, label: string | undefined}} Click */

/** @type {Click} */
let before = { time: -Infinity, x: 0, y: 0, label: "" };
let latest = before;

addEventListener(
  "click",
  ({ timeStamp: time, clientX: x, clientY: y, target }) => {
    const label = target instanceof Element ? target.closest("button")?.textContent : "";
    [before, latest] = [latest, { time, x, y, label }];
  },
  { capture: true },
);

/**
 * The second half of a double click. It must not act again, even where the first has already
 * taken effect.
 * @param {MouseEvent} event
 */
export function isEcho(event) {
  return event.detail > 1 && latest.time - before.time < ECHO_MS;
}

/**
 * A slower second press on the same spot, where another button may have appeared since. Keys have
 * no spot, and never slip.
 * @param {MouseEvent} event
 * @param {boolean} [repeatable] whether pressing the same button again is a usual thing to do
 */
export function isSlip(event, repeatable = false) {
  if (!event.detail || (repeatable && latest.label === before.label)) return isEcho(event);
  const distance = Math.hypot(latest.x - before.x, latest.y - before.y);
  return latest.time - before.time < SLIP_MS && distance < SLIP_PIXELS;
}
