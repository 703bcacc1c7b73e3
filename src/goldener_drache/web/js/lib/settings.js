/** What this browser remembers. It works on, for this visit, where storage is refused. */

/**
 * Stored names and values must stay readable: add to them, and never change their meaning.
 * @typedef {object} Settings
 * @property {string} language "auto" follows the browser
 * @property {string} theme "auto", "light" or "dark"
 * @property {string} speed "slow", "normal", "fast" or "instant"
 * @property {boolean} sound
 * @property {boolean} talk whether the rivals say their lines
 * @property {Record<string, string>} hats by player: the level whose hat their dragon wears
 * @property {boolean} shortcuts
 * @property {boolean} around whether people who share a tablet sit around it
 * @property {string} notifications "on", "off", or empty until the player has chosen
 * @property {string} name the player's own, as last typed
 * @property {string} level the computer's, as last chosen; empty leaves it to the match
 * @property {Record<string, any>} playing who is, as `players/playing.js` keeps it
 * @property {Record<string, any>} usual the last new game, as `screens/form.js` keeps it
 * @property {string} lesson the place in the tutorial, as in "storm/2"
 * @property {Record<string, any>} drafts unsaved boards, by id
 * @property {Record<string, string>} brought by earlier owner key: the key that got its players
 * @property {string[]} at_home the owner keys whose households the app has got from its server
 * @property {string[]} taken_off the devices that were taken off from this one
 * @property {string} copy why the server keeps no copy of the household, as last heard
 * @property {Record<string, number>} looked the last event that was seen, by table
 * @property {string[]} keys owner keys, the current one first
 * @property {Record<string, string>} tables the owner key of each table
 */

/** @type {Settings} */
const DEFAULTS = {
  language: "auto",
  theme: "auto",
  speed: "normal",
  sound: true,
  talk: true,
  hats: {},
  shortcuts: true,
  around: false,
  notifications: "",
  name: "",
  level: "",
  playing: {},
  usual: {},
  lesson: "",
  drafts: {},
  brought: {},
  at_home: [],
  taken_off: [],
  copy: "",
  looked: {},
  keys: [],
  tables: {},
};

/** @type {Partial<Settings>} */
const unsaved = {};
/** @type {Partial<Settings>} for when `localStorage` is cleared under an open page; the app fills it */
export const spare = {};

/**
 * @template {keyof Settings} K
 * @param {K} name
 * @returns {Settings[K]}
 */
export function setting(name) {
  const fallback = unsaved[name] ?? spare[name] ?? DEFAULTS[name];
  try {
    const stored = JSON.parse(localStorage.getItem(`drache.${name}`) ?? "null");
    return !isUnsaved(name) && stored?.constructor === fallback.constructor ? stored : fallback;
  } catch {
    return fallback;
  }
}

/**
 * Whether a reload would forget it.
 * @param {keyof Settings} name
 */
export function isUnsaved(name) {
  return name in unsaved;
}

/** Safari deletes the app's store after a week away, unless it is on the home screen. */
export function mayBeForgotten() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const { dataset } = document.documentElement;
  const hasCopy = "server" in dataset && !setting("copy");
  return "app" in dataset && navigator.vendor.startsWith("Apple") && !isInstalled && !hasCopy;
}

/**
 * @template {keyof Settings} K
 * @param {K} name
 * @param {Settings[K]} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`drache.${name}`, JSON.stringify(value));
  } catch {
    unsaved[name] = value;
  }
  dispatchEvent(new CustomEvent("setting", { detail: name }));
}
