/** The dialog that saves all that one has into a file, and restores such a file. */

/** @import { BackupProgress as Progress, Restored } from "../api/types.js" */

import { ownerKeys } from "../api/keys.js";
import { Refused, refusalText } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { listed, loadMessages, t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { remember, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { button, fileButton } from "../lib/widgets.js";
import { settleNamesakes } from "../players/namesakes.js";

/**
 * @typedef {{players: number, tables: number, boards: number, left_out: number}} Saved
 * @typedef {{mode: "saving" | "restoring", progress: Progress | null}} Working
 * @typedef {{mode: "idle"}
 *   | Working
 *   | {mode: "saved", counts: Saved}
 *   | {mode: "restored", counts: Restored | null}
 *   | {mode: "refused", refusal: Refused["refusal"]}
 *   | {mode: "cut_off", refusal: Refused["refusal"], progress: Progress | null}} Backup
 * `counts` is null if the file was restored but the answer was lost.
 */

/** The settings that are progress, and not the taste of one device. */
const PROGRESS = /** @type {const} */ (["name", "lesson"]);
const POLL_MS = 400;
/** With these the file itself is refused, before anything is stored. */
const BAD_FILE = [409, 413, 422];
/** A large backup takes as long as it takes. */
const PATIENTLY = { signal: new AbortController().signal };

/** @type {Dialog | undefined} */
let dialog;
/** It outlasts the dialog, since the work goes on when that is closed. */
const store = new Store(/** @type {Backup} */ ({ mode: "idle" }), show, PATIENTLY.signal);

/** @param {() => unknown} changed called when there may be more games and players */
export async function openBackup(changed) {
  await loadMessages("backup");
  if (!isWorking(store.state)) become({ mode: "idle" });
  const commands = {
    save: () => run("saving", save),
    async restore(/** @type {File} */ file) {
      await run("restoring", () => restore(file));
      changed();
      if (dialog && store.state.mode === "restored" && (await settleNamesakes())) changed();
    },
  };
  dialog = new Dialog(
    () => t("home.backup"),
    () => backupScene(store.state, commands),
  );
  await dialog.closed;
  dialog = undefined;
}

/** @param {Backup} state */
function show(state) {
  if (dialog) dialog.draw();
  else if (!isWorking(state)) notice(sentences(state).join(" "));
}

/** @param {Backup} state */
function become(state) {
  store.update(() => state);
}

/**
 * @param {Backup} state
 * @returns {state is Working}
 */
function isWorking(state) {
  return state.mode === "saving" || state.mode === "restoring";
}

/**
 * @param {"saving" | "restoring"} mode
 * @param {() => Promise<Backup>} work
 */
async function run(mode, work) {
  if (isWorking(store.state)) return;
  become({ mode, progress: null });
  const polling = setInterval(poll, POLL_MS);
  try {
    become(await work());
  } catch (error) {
    const isRefusal = error instanceof Refused;
    become(isRefusal ? { mode: "refused", refusal: error.refusal } : { mode: "idle" });
    if (!isRefusal) throw error;
  } finally {
    clearInterval(polling);
  }
}

/** @returns {Promise<Progress | null>} null if the service does not answer */
async function poll() {
  const progress = await call("backup_progress").catch(() => null);
  if (progress?.is_running && isWorking(store.state)) become({ ...store.state, progress });
  return progress;
}

/** @returns {Promise<Backup>} */
async function save() {
  const progress = Object.fromEntries(PROGRESS.map((name) => [name, setting(name)]));
  const [more_keys, utc_offset] = [ownerKeys().slice(1), -new Date().getTimezoneOffset()];
  const { name, text } = await call("backup", { more_keys, progress, utc_offset }, PATIENTLY);
  const end = await text.slice(-200).text();
  const counts = JSON.parse(end.slice(end.lastIndexOf("{")));
  return (await download(name, text)) ? { mode: "saved", counts } : { mode: "idle" };
}

/**
 * @param {File} file
 * @returns {Promise<Backup>}
 */
async function restore(file) {
  try {
    const counts = await call("restore", { file }, PATIENTLY);
    for (const name of PROGRESS) {
      const value = counts.progress[name];
      if (!setting(name) && typeof value === "string") remember(name, value);
    }
    return { mode: "restored", counts };
  } catch (error) {
    if (!(error instanceof Refused) || BAD_FILE.includes(error.status)) throw error;
    // A proxy may give up on a request that the server then finishes all the same.
    let latest = await poll();
    const hadBegun = latest?.is_running || (isWorking(store.state) && store.state.progress);
    while (latest?.is_running) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      latest = await poll();
    }
    if (hadBegun && latest?.share === 1) return { mode: "restored", counts: null };
    const isKnown = latest && latest.tables !== null && latest.share < 1;
    return { mode: "cut_off", refusal: error.refusal, progress: isKnown ? latest : null };
  }
}

/**
 * @param {Backup} state
 * @param {{save: () => unknown, restore: (file: File) => unknown}} commands
 */
export function backupScene(state, commands) {
  const lines = sentences(state).map((sentence) => h("span", null, `${sentence} `));
  // With no value, as during the upload, a bar only shows that something is happening.
  const bar = isWorking(state) && (state.progress ? { key: 1, value: state.progress.share } : {});
  return [
    h("p", null, t("backup.what")),
    button(t("backup.save"), commands.save, { icon: "download", class: "primary" }),
    h("p", null, t("backup.adds")),
    fileButton(t("backup.restore"), commands.restore),
    h("p", { id: "backup", role: "status", class: lines.length > 0 && "advice" }, lines),
    bar && h("progress", { "aria-labelledby": "backup", ...bar }),
  ];
}

/**
 * @param {Backup} state
 * @returns {string[]}
 */
function sentences(state) {
  switch (state.mode) {
    case "idle":
      return [];
    case "saved":
      return savedWords(state.counts);
    case "restored":
      return state.counts ? restoredWords(state.counts) : [t("backup.done")];
    case "refused":
      return [refusalText(state.refusal)];
    case "cut_off": {
      const { tables: count, tables_done: done } = state.progress ?? {};
      const far = count ? t("backup.cut_off_at", { done, count }) : t("backup.cut_off");
      return [refusalText(state.refusal), far, t("backup.again")];
    }
    default:
      return [t(`backup.${state.mode}`)];
  }
}

/** @param {Saved} counts */
function savedWords({ players, tables, boards, left_out }) {
  const things = counted({ players, games: tables, boards });
  return [
    things ? t("backup.saved", { things }) : t("backup.saved_empty"),
    ...(left_out ? [t("backup.left_out", { count: left_out })] : []),
  ];
}

/** @param {Restored} counts */
function restoredWords({ players, tables, boards, puzzles, results, continued, changed_players }) {
  const things = counted({ players, games: tables, boards, puzzles });
  const words = [
    things && t("backup.back", { things }),
    continued && t("backup.continued", { count: continued }),
    results && t("backup.results", { count: results }),
    changed_players && t("backup.changed_players", { count: changed_players }),
  ].flatMap((sentence) => sentence || []);
  return words.length ? words : [t("backup.nothing_new")];
}

/**
 * As in "2 players and 1 game", or "" if there is none of any.
 * @param {Record<string, number>} counts
 */
function counted(counts) {
  const some = Object.entries(counts).filter(([, count]) => count);
  return listed(some.map(([name, count]) => t(`backup.${name}`, { count })));
}
