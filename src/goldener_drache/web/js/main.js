/** Start-up, and the way from the address to a screen. */

/** @import { Visit } from "./types.js" */

import { renewCookie } from "./api/key-cookie.js";
import { isKey, ownerKeys, storedKeys } from "./api/keys.js";
import { Refused, unreachable } from "./api/refusal.js";
import { hasServer } from "./api/transport.js";
import { closeDialogs, redrawDialogs } from "./lib/dialog.js";
import { focusStart, render } from "./lib/dom.js";
import { hasMessage, loadMessages } from "./lib/i18n.js";
import { notice, reportUnloaded } from "./lib/notice.js";
import { guardPresses } from "./lib/presses.js";
import { setting } from "./lib/settings.js";
import { loadStyle } from "./lib/styles.js";
import { failurePage } from "./screens/failure.js";

/**
 * Each screen's code, and the areas of messages and the style sheets that it needs.
 * @type {Record<string, {code: string, messages: string[], styles: string[]}>}
 */
const SCREENS = {
  "": {
    code: "./screens/home.js",
    messages: ["lobby", "players"],
    styles: ["home"],
  },
  new: { code: "./screens/new-game.js", messages: ["form", "players"], styles: ["form"] },
  players: { code: "./players/screen.js", messages: ["players"], styles: ["players"] },
  table: {
    code: "./table/screen.js",
    messages: ["table", "slow", "story", "voices", "coach"],
    styles: ["stage", "coach"],
  },
  replay: {
    code: "./coach/replay.js",
    messages: ["coach", "lessons", "ideas"],
    styles: ["stage", "coach", "lessons"],
  },
  record: {
    code: "./coach/record.js",
    messages: ["coach", "lessons", "ideas"],
    styles: ["stage", "coach", "lessons"],
  },
  rules: { code: "./teach/rules.js", messages: ["rules"], styles: ["stage", "teach"] },
  tutorial: {
    code: "./teach/tutorial.js",
    messages: ["tutorial", "table"],
    styles: ["stage", "teach"],
  },
  "how-to-win": {
    code: "./teach/how-to-win.js",
    messages: ["winning", "rules"],
    styles: ["stage", "teach", "winning"],
  },
  puzzles: { code: "./puzzles/screen.js", messages: ["puzzles", "ideas"], styles: ["puzzles"] },
  puzzle: {
    code: "./puzzles/solver.js",
    messages: ["puzzles", "ideas"],
    styles: ["stage", "solver"],
  },
  join: { code: "./screens/pairing.js", messages: ["devices"], styles: ["devices"] },
  boards: { code: "./workshop/screen.js", messages: ["workshop"], styles: ["workshop"] },
};

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let leave = new AbortController();
/** @type {(() => void) | undefined} */
let redraw;

function applyTheme() {
  const chosen = setting("theme");
  const dark = chosen === "dark" || (chosen !== "light" && prefersDark.matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

async function loadArt() {
  const text = await (await fetch("static/art.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** Without a server, a key in the address would open nothing. */
function linkedKey() {
  const key = location.hash.match(/^#key=(.*)/)?.[1];
  return isKey(key) && hasServer() ? key : undefined;
}

/** Only a browser with no key waits for the cookie. If that cannot be asked, it makes a new key. */
async function findKey() {
  if (hasServer() && !storedKeys().length && !linkedKey()) await renewCookie().catch(console.warn);
}

async function keepKeyInCookie() {
  if (linkedKey()) return; // the link could not be followed, and is still to be tried again
  ownerKeys();
  if (await renewCookie()) openAnew();
}

/** The key leaves the address only once the server has answered, so that Try again still has it. */
async function followKeyLink() {
  const link = location.hash;
  if (!link.startsWith("#key=")) return null;
  const key = linkedKey();
  const question = key ? await (await import("./screens/key-link.js")).followLink(key) : null;
  if (location.hash === link) history.replaceState(null, "", "#/");
  return question;
}

function openAnew() {
  closeDialogs();
  notice("");
  scrollTo(0, 0);
  openScreen();
}

/**
 * Get a screen's code, words and style sheets.
 * @param {string} name
 */
export async function loadScreen(name) {
  const { code, messages, styles } = SCREENS[Object.hasOwn(SCREENS, name) ? name : ""];
  const words = loadMessages("common", "game", "refusals", ...messages);
  const parts = [words, ...styles.map(loadStyle)];
  // The app's build lists each screen's modules, so that they can all be asked for at once.
  const links = document.querySelector(`template[data-code="${code}"]`);
  if (links instanceof HTMLTemplateElement) document.head.append(links.content);
  const loading = Promise.all([import(code), ...parts]);
  // Also a failure waits for the words, since it is told in them.
  return (await loading.finally(() => words))[0];
}

async function openScreen() {
  leave.abort();
  leave = new AbortController();
  redraw = undefined;
  root.setAttribute("aria-busy", "true");
  const { signal } = leave;
  const [path, search] = location.hash.slice("#/".length).split("?");
  const [name, id = ""] = path.split("/");
  const loading = loadScreen(name);
  try {
    const [code, question] = await Promise.all([loading, keyFound.then(followKeyLink), art]);
    if (signal.aborted) return;
    // Each visit draws into an element of its own, so that a late answer cannot draw over the next.
    const home = document.createElement("div");
    root.replaceChildren(home);
    root.removeAttribute("aria-busy");
    /** @type {Visit} */
    const visit = { root: home, id, query: new URLSearchParams(search), signal };
    const opened = await code.open(visit);
    if (signal.aborted) return;
    redraw = opened;
    question?.().then((hasChanged) => hasChanged && openAnew());
  } catch (error) {
    await Promise.allSettled([loading]);
    if (!signal.aborted) showFailure(error, id);
  }
  if (!document.querySelector("dialog[open]")) focusStart(root);
}

/**
 * @param {unknown} error
 * @param {string} id from the address
 */
function showFailure(error, id) {
  if (!(error instanceof Refused)) console.error(error);
  root.removeAttribute("aria-busy");
  if (!hasMessage("failure") || !hasMessage("refusal.unreachable")) return showUnloaded();
  render(root, failurePage((error instanceof Refused ? error : unreachable()).refusal, id));
}

/** With no messages, only the words in index.html are left. */
function showUnloaded() {
  const again = /** @type {HTMLElement} */ (root.querySelector(".unloaded button"));
  Object.assign(again, { hidden: false, onclick: () => location.reload() });
}

guardPresses();
applyTheme();
prefersDark.addEventListener("change", applyTheme);
addEventListener("setting", async (event) => {
  applyTheme();
  if (/** @type {CustomEvent} */ (event).detail !== "language") return;
  await loadMessages().catch(reportUnloaded);
  if (redraw) redraw();
  else await openScreen();
  redrawDialogs();
});
addEventListener("hashchange", openAnew);
addEventListener("keyended", () => keepKeyInCookie().catch(console.warn));
const keyFound = findKey();
const art = loadArt();
/** Resolves when the first screen has been drawn. */
export const shown = openScreen();
if (hasServer()) shown.then(keepKeyInCookie).catch(console.warn);
