/**
 * The catalogue of messages: `messages/AREA.LANGUAGE.json`, loaded when a screen needs it.
 * A message has `{placeholders}`, and may have a form for each of the language's plural categories,
 * as in `{"one": …, "other": …}`, to agree with `count`.
 */

import { setting } from "./settings.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", nl: "Nederlands", de: "Deutsch" };

/** Unicode's blocks for right-to-left scripts, and its controls that set a direction. */
const DIRECTED =
  /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\u200f\u202a-\u202e\u2066-\u2069]/u;
/** The controls that begin and end an isolate, and the paragraph breaks, which end all of them. */
const ISOLATE_BOUNDS = /[\u2066-\u2069\u2029\p{Cc}]/gu;
const [BEGIN_ISOLATE, END_ISOLATE] = ["\u2068", "\u2069"];

/** @type {Set<string>} */
const areas = new Set();
/** @type {Set<string>} */
const loaded = new Set();
/** @type {Record<string, Record<string, string | Record<string, string>>>} */
const catalogues = {};
let current = "en";
let plurals = new Intl.PluralRules(current);

export function language() {
  return current;
}

/**
 * Load these areas, and all earlier ones, in the language that is now chosen.
 * @param {...string} needed
 */
export async function loadMessages(...needed) {
  for (const area of needed) areas.add(area);
  const wanted = [setting("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const chosen = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  const files = [...areas].map((area) => `${area}.${chosen}.json`);
  await Promise.all(
    files.map(async (file) => {
      if (loaded.has(file)) return;
      const response = await fetch(new URL(`../../messages/${file}`, import.meta.url));
      const messages = await response.json();
      catalogues[chosen] = { ...catalogues[chosen], ...messages };
      loaded.add(file);
    }),
  );
  current = chosen;
  plurals = new Intl.PluralRules(chosen);
  document.documentElement.lang = chosen;
}

/** @param {string} key */
export function hasMessage(key) {
  return key in (catalogues[current] ?? {});
}

/**
 * @param {string} key
 * @param {Record<string, any>} [params]
 * @returns {string}
 */
export function t(key, params = {}) {
  const entry = catalogues[current][key];
  if (entry === undefined) {
    console.error(`no message ${key} in ${current}`);
    return key;
  }
  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(params.count)] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => isolated(String(params[name])));
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(current).format(items.map(isolated));
}

/**
 * Fence in a name that is written from right to left, or it would swap places with the names and
 * numbers beside it. `t` and `listed` do this for all that they are given. The text's own isolates
 * are balanced first, so that it can neither end the fence early nor keep it open.
 * @param {string} text
 */
export function isolated(text) {
  if (!DIRECTED.test(text)) return text;
  let open = 0;
  const balanced = text.replace(ISOLATE_BOUNDS, (bound) => {
    if (!DIRECTED.test(bound)) return " ";
    if (bound === END_ISOLATE && open === 0) return "";
    open += bound === END_ISOLATE ? -1 : 1;
    return bound;
  });
  return BEGIN_ISOLATE + balanced + END_ISOLATE.repeat(open + 1);
}
