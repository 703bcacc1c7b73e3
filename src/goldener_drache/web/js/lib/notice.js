/** Short messages: shown for a moment, or only spoken by a screen reader. */

import { Refused, refusalText } from "../api/refusal.js";
import { h, render } from "./dom.js";
import { t } from "./i18n.js";
import { offline } from "./offline.js";

const SPOKEN_KEPT = 12;
/** A file that did not load has no error class of its own. These are the engines' words, and ours. */
const UNLOADED =
  /imported module|module script|Failed to fetch|Load failed|NetworkError|did not load/;
let timer = 0;

/**
 * Show a message, long enough to read it. An empty one clears the last.
 * @param {string} text
 */
export function notice(text) {
  const box = /** @type {HTMLElement} */ (document.getElementById("notice"));
  clearTimeout(timer);
  if (!text) return render(box);
  // An open dialog hides everything outside itself.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog ?? document.body).append(box);
  place(box, dialog ? null : document.querySelector("[data-notices]"));
  render(box, h("p", { key: performance.now() }, text));
  timer = setTimeout(() => render(box), 3000 + 50 * text.length);
}

/**
 * In a game a notice lies on the board, so that it hides neither the status line nor a button.
 * @param {HTMLElement} box
 * @param {Element | null} area says in `data-notices` whether to use its top or its bottom
 */
export function place(box, area) {
  box.style.inset = "";
  if (!area) return;
  const { top, right, bottom, left } = area.getBoundingClientRect();
  const [above, beside, below, before] = [top, innerWidth - right, innerHeight - bottom, left].map(
    (gap) => `${gap + 8}px`,
  );
  const atTop = area.getAttribute("data-notices") === "top";
  box.style.inset = atTop
    ? `${above} ${beside} auto ${before}`
    : `auto ${beside} ${below} ${before}`;
}

/** Take every message out of the page, since one may tell of stones that are now hidden again. */
export function hush() {
  notice("");
  document.getElementById("announcer")?.replaceChildren();
}

/** @param {string} text */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}

/**
 * Tell the player why a request or an import failed. Any other error is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof Refused) notice(refusalText(error.refusal));
  else if (error instanceof Error && UNLOADED.test(error.message)) reportUnloaded(error);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/**
 * Tell the player that a part of the page could not be fetched.
 * @param {unknown} error
 */
export function reportUnloaded(error) {
  console.warn(error);
  if (offline.app) offline.app.mendPage();
  else notice(t("refusal.unreachable"));
}
