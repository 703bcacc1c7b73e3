/** The dialog that saves all that one has into a file, and restores such a file. */

import { ownerKeys } from "../api/keys.js";
import { Refused, refusalText } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { loadMessages, t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { button, fileButton } from "../lib/widgets.js";

/**
 * @typedef {{mode: "idle" | "working"}
 *   | {mode: "saved" | "restored", players: number, tables: number, boards: number, passed: number}
 *   | {mode: "refused", refusal: Refused["refusal"]}} Backup
 * `passed` counts what was left out of the file, or was here already.
 */

/** The settings that are progress, and not the taste of one device. */
const PROGRESS = /** @type {const} */ (["name", "lesson"]);

/** @param {() => unknown} restored called when there may be more games and players */
export async function openBackup(restored) {
  await loadMessages("backup");
  const closed = new AbortController();
  // A large backup takes as long as it takes, and goes on if the dialog is closed.
  const patiently = { signal: new AbortController().signal };
  const store = new Store(
    /** @type {Backup} */ ({ mode: "idle" }),
    () => dialog.draw(),
    closed.signal,
  );
  /** @param {() => Promise<Backup>} work */
  const run = async (work) => {
    if (store.state.mode === "working") return;
    store.update(() => ({ mode: /** @type {const} */ ("working") }));
    const outcome = await work().catch((error) => {
      if (!(error instanceof Refused) || closed.signal.aborted) throw error;
      return { mode: /** @type {const} */ ("refused"), refusal: error.refusal };
    });
    store.update(() => outcome);
  };
  const commands = {
    save: () =>
      run(async () => {
        const progress = Object.fromEntries(PROGRESS.map((name) => [name, setting(name)]));
        const [more_keys, utc_offset] = [ownerKeys().slice(1), -new Date().getTimezoneOffset()];
        const file = await call("backup", { more_keys, progress, utc_offset }, patiently);
        download(file.name, file.text);
        const { players, tables, boards, left_out } = file;
        return { mode: "saved", players, tables, boards, passed: left_out };
      }),
    restore: (/** @type {File} */ file) =>
      run(async () => {
        const { players, tables, boards, skipped, progress } = await call(
          "restore",
          { file },
          patiently,
        );
        for (const name of PROGRESS) {
          if (!setting(name) && typeof progress[name] === "string") remember(name, progress[name]);
        }
        restored();
        return { mode: "restored", players, tables, boards, passed: skipped };
      }),
  };
  const dialog = new Dialog(
    () => t("home.backup"),
    () => backupScene(store.state, commands),
  );
  dialog.closed.then(() => closed.abort());
}

/**
 * @param {Backup} state
 * @param {{save: () => unknown, restore: (file: File) => unknown}} commands
 */
function backupScene(state, commands) {
  const outcome = outcomeText(state);
  return [
    h("p", null, t("backup.what")),
    button(t("backup.save"), commands.save, { icon: "download", class: "primary" }),
    h("p", null, t("backup.adds")),
    fileButton(t("backup.restore"), commands.restore),
    h("p", { role: "status", class: outcome && "advice" }, outcome),
  ];
}

/** @param {Backup} state */
function outcomeText(state) {
  if (state.mode === "refused") return refusalText(state.refusal);
  if (!("tables" in state)) return state.mode === "working" ? t("backup.working") : "";
  const players = t("backup.players", { count: state.players });
  const games = t("backup.games", { count: state.tables });
  const boards = t("backup.boards", { count: state.boards });
  const passed = state.passed ? t(`backup.${state.mode}_passed`, { count: state.passed }) : "";
  return `${t(`backup.${state.mode}`, { players, games, boards })} ${passed}`;
}
