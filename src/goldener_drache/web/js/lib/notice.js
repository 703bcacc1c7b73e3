/** Short messages: shown for a moment, or only spoken by a screen reader. */

import { Refused, refusalText } from "./api.js";
import { h, render } from "./dom.js";

const SPOKEN_KEPT = 12;
let timer = 0;

/**
 * Show a message, long enough to read it. An empty one clears the last.
 * @param {string} text
 */
export function notice(text) {
  const box = /** @type {HTMLElement} */ (document.getElementById("notice"));
  // An open dialog hides everything outside itself.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(box);
  render(box, text && h("p", { key: performance.now() }, text));
  clearTimeout(timer);
  timer = setTimeout(() => render(box), 3000 + 50 * text.length);
}

/** @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}

/**
 * Tell the player why a request failed. Any other error is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof Refused) notice(refusalText(error.refusal));
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}
