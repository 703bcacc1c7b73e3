/** The puzzles' front page, and the addresses that lead on to a puzzle. */

/** @import { Visit } from "../types.js" */
/** @import { Front } from "./overview.js" */

import { render } from "../lib/dom.js";
import { report, reportUnloaded } from "../lib/notice.js";
import { Store } from "../lib/store.js";
import { playAs, playing } from "../players/playing.js";
import { address, callFor, nextAddress, practiceOf, today } from "./calls.js";
import { overviewScene } from "./overview.js";

/**
 * `#/puzzles/daily`, `#/puzzles/next` and `#/puzzles/easiest` give way to a puzzle's own address,
 * so that Back, a reload and a copied link all mean that puzzle.
 * @param {Visit} visit
 */
export async function open({ root, id, query, signal }) {
  if (["daily", "next", "easiest"].includes(id)) {
    const practice = { ...practiceOf(query), easiest: id === "easiest" };
    const found = id === "daily" ? await dailyAddress() : await nextAddress(practice);
    if (!signal.aborted) location.replace(found);
    return undefined;
  }
  const draw = () => render(root, overviewScene(store.state, choosePlayer));
  /** @type {Store<Front>} */
  const store = new Store(await fetchFront(), draw, signal);
  let lastAsked = 0;

  async function refresh() {
    const asked = ++lastAsked;
    const front = await fetchFront();
    if (asked === lastAsked) store.update(() => front);
  }

  async function choosePlayer() {
    const chooser = await import("../players/chooser.js").catch(reportUnloaded);
    await chooser?.openChooser();
    await refresh();
  }

  // Meanwhile the day may have changed, or a puzzle been solved in another tab.
  const catchUp = () => !signal.aborted && !document.hidden && refresh().catch(report);
  document.addEventListener("visibilitychange", catchUp, { signal });
  let midnight = 0;
  (function awaitMidnight() {
    const newDay = () => {
      catchUp();
      awaitMidnight();
    };
    if (!signal.aborted) midnight = setTimeout(newDay, new Date().setHours(24, 0, 1) - Date.now());
  })();
  signal.addEventListener("abort", () => clearTimeout(midnight));
  if (!signal.aborted) draw();
  return draw;
}

/** @returns {Promise<Front>} */
async function fetchFront() {
  const [date, asked] = [today(), playing()?.id];
  const overview = await callFor(playing(), "puzzles_overview", { date });
  if (overview.player && playing()?.id === asked) playAs(overview.player);
  const daily = await callFor(overview.player, "open_puzzle", { puzzle: overview.daily.id });
  return { date, overview, daily };
}

async function dailyAddress() {
  const { daily } = await callFor(playing(), "puzzles_overview", { date: today() });
  return address(`puzzle/${daily.id}`);
}
