/** The editor's commands, and what follows from a change of its state. */

/** @import { Visit } from "../types.js" */
/** @import { DraftKeeper, Kept } from "./shelf.js" */
/** @import { Work } from "./work.js" */

import { newId, ownerKeys } from "../api/keys.js";
import { Refused } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { confirmed } from "../lib/dialog.js";
import { render } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { t } from "../lib/i18n.js";
import { shortcutOf } from "../lib/keyboard.js";
import { announce, notice, report } from "../lib/notice.js";
import { isUnsaved } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { benchScene } from "./bench.js";
import { fieldInWords } from "./easel.js";
import { summary } from "./figures.js";
import { fileOf, shortened } from "./files.js";
import { gestures } from "./gestures.js";
import { keepPhoto, keptPhoto } from "./photo.js";
import { rowsOf } from "./sheet.js";
import { deleteBoard, newDraftId, ownBoards, startDraft } from "./shelf.js";
import { tracingCommands } from "./tracing.js";
import { figuresOf, tested } from "./trial.js";
import { sentences } from "./verdict.js";
import {
  addressOf,
  changed,
  detached,
  draftOf,
  isChanged,
  recovered,
  reverted,
  savedAs,
  savedOf,
  stepped,
  titleOf,
} from "./work.js";

/** @typedef {ReturnType<typeof commandsOf>} Commands */

/** @type {(visit: Visit, work: Work, keeper: DraftKeeper) => Promise<() => void>} */
export async function openEditor({ root, id, signal }, work, keeper) {
  const draw = () => render(root, benchScene(store.state, commands, !isUnsaved("drafts")));
  let test = new AbortController();
  /** @type {(now: Work, before: Work) => void} */
  const show = (now, before) => {
    const differs = (/** @type {keyof Work} */ part) => now[part] !== before[part];
    if (differs("sheet") || differs("name") || differs("sent") || differs("origin")) {
      commands.keep(now, before.draftId);
    }
    draw();
    if (differs("sheet")) commands.check();
    if (differs("photo") && !now.photo) keepPhoto(addressOf(now), null);
    if (differs("painted") && now.painted) announce(fieldInWords(now.painted, now.painted.symbol));
    const [said, says] = [before, now].map(({ verdict }) => sentences(verdict).join(" "));
    if (says !== said) announce(says);
    if (!differs("mode")) return;
    test.abort();
    test = new AbortController();
    if (now.mode === "testing") runTest(store, test.signal).catch(report);
  };
  /** @type {Store<Work>} */
  const store = new Store(
    { ...work, photo: keptPhoto(id), verdict: await judged(work) },
    show,
    signal,
  );
  const commands = commandsOf(store, keeper, signal);
  signal.addEventListener("abort", () => test.abort());
  // Storing a photo is too slow for each move of a finger.
  const stow = () => store.state.photo && keepPhoto(addressOf(store.state), store.state.photo);
  addEventListener("pagehide", stow, { signal });
  document.addEventListener("visibilitychange", stow, { signal });
  signal.addEventListener("abort", stow);
  addEventListener("keydown", commands.shortcut, { signal });
  const rescue = () => keeper.isTaken(store.state.draftId) && commands.keep(store.state);
  addEventListener("storage", rescue, { signal });
  if (savedOf(work)) commands.keep(store.state, id);
  draw();
  return draw;
}

/**
 * @param {Store<Work>} store
 * @param {DraftKeeper} keeper
 * @param {AbortSignal} signal
 */
function commandsOf(store, keeper, signal) {
  /**
   * Store what is unsaved, and show the address at which a reload finds it. If another tab has
   * changed the same draft, this tab's drawing becomes a copy.
   * @param {Work} work
   */
  function keep(work, formerId = work.draftId) {
    if (formerId !== work.draftId) keeper.keep(formerId, null);
    const isCopied = isChanged(work) && keeper.isTaken(work.draftId);
    const kept = isCopied ? detached(work, newDraftId(), nameOfCopy(titleOf(work))) : work;
    keeper.keep(kept.draftId, draftOf(kept));
    if (signal.aborted) return;
    const address = `#/boards/${addressOf(kept)}`;
    if (location.hash !== address) history.replaceState(null, "", address);
    if (!isCopied) return;
    store.update(() => kept);
    notice(t("workshop.kept_as_copy", kept));
  }

  /** @param {Kept} board its answer may arrive after the editor has been left */
  function markSaved(board) {
    if (signal.aborted) keep(savedAs(store.state, board), store.state.draftId);
    else store.update(savedAs, board);
  }

  /** @type {Promise<void> | null} Save and Play share it, so that they cannot make two boards */
  let saving = null;
  const saveOnce = () => {
    saving ??= save(store, markSaved).finally(() => {
      saving = null;
    });
    return saving;
  };
  const step = (/** @type {"undo" | "redo"} */ way) => {
    const before = store.state;
    store.update(stepped, way);
    if (store.state !== before) announce(t(`workshop.${way}`));
  };
  return {
    ...gestures(store),
    ...tracingCommands(store),
    update: store.update.bind(store),
    keep,
    step,
    save: saveOnce,
    /** @param {KeyboardEvent} event */
    shortcut(event) {
      const key = shortcutOf(event);
      const elsewhere = /** @type {Element} */ (event.target).closest("input[type=text], dialog");
      if (elsewhere || !(event.ctrlKey || event.metaKey) || (key !== "Z" && key !== "Y")) return;
      event.preventDefault();
      step(key === "Y" || event.shiftKey ? "redo" : "undo");
    },
    async check() {
      const { sheet } = store.state;
      const verdict = await judged(store.state);
      if (store.state.sheet === sheet) store.update(changed, { verdict });
    },
    /** A new board is saved first. Changes to a saved one are played, and stay a draft. */
    async play() {
      keep(store.state); // "New game" reads the stored draft, which another tab may have dropped
      if (saving || (isChanged(store.state) && !savedOf(store.state))) await saveOnce();
      const id = `${store.state.origin?.id}${isChanged(store.state) ? "-changed" : ""}`;
      if (!signal.aborted) location.hash = `#/new?board=${id}`;
    },
    download: (/** @type {string} */ name) => download(...fileOf(name, rowsOf(store.state.sheet))),
    copy: (/** @type {string} */ name) =>
      startDraft({ name: nameOfCopy(name), sheet: store.state.sheet }),
    revert() {
      store.update(reverted);
      notice(t("workshop.reverted"));
    },
    async delete() {
      const question = t("workshop.delete_question", { name: titleOf(store.state) });
      if (!(await confirmed(t("workshop.delete_title"), question, t("workshop.delete")))) return;
      const saved = savedOf(store.state);
      if (saved) await refusalOf(deleteBoard(saved.id), "no_such_board");
      keeper.keep(store.state.draftId, null);
      location.hash = "#/boards";
    },
  };
}

/**
 * Replace the saved board. If it is gone, or was changed elsewhere, add this one instead.
 * @type {(store: Store<Work>, markSaved: (board: Kept) => void) => Promise<void>}
 */
async function save(store, markSaved) {
  if (store.state.sent) store.update(recovered, (await ownBoards()).own);
  const { base: expected, sent, sheet } = store.state;
  const saved = savedOf(store.state);
  const content = { name: titleOf(store.state), rows: rowsOf(sheet) };
  /** @type {(useCase: "add_board" | "replace_board", board: Kept, more?: object) => Promise<void>} */
  const send = async (useCase, board, more) => {
    const { key, ...known } = board;
    store.update(changed, { sent: known });
    await call(useCase, { board: board.id, ...content, ...more }, { key });
    markSaved(board);
  };
  const replacing = saved && send("replace_board", { ...saved, ...content }, { expected });
  const refusal = replacing && (await refusalOf(replacing, "no_such_board", "board_changed"));
  const asCopy = refusal === "board_changed";
  if (asCopy && content.name === expected?.name) {
    content.name = nameOfCopy(content.name);
    store.update(changed, { name: content.name });
  }
  if (!saved || refusal) {
    const id = sent && sent.id !== saved?.id ? sent.id : newId();
    await send("add_board", { ...content, id, key: ownerKeys()[0] });
  }
  notice(t(asCopy ? "workshop.saved_as_copy" : "workshop.saved", content));
}

/**
 * The code, if the request is refused with one of these.
 * @type {(request: Promise<unknown>, ...codes: string[]) => Promise<string | undefined>}
 */
async function refusalOf(request, ...codes) {
  try {
    await request;
  } catch (error) {
    if (error instanceof Refused && codes.includes(error.refusal.code)) return error.refusal.code;
    throw error;
  }
}

/** @param {string} name */
function nameOfCopy(name) {
  return shortened(t("workshop.copy_of", { name }));
}

/** @type {(work: Work) => Promise<Work["verdict"]>} */
function judged({ sheet }) {
  return call("check_board", { rows: rowsOf(sheet) }).catch((error) => {
    if (error instanceof Refused) return { faults: [], failure: error.refusal };
    throw error;
  });
}

/**
 * Ask for a few games at a time, until there are enough.
 * @type {(store: Store<Work>, signal: AbortSignal) => Promise<void>}
 */
async function runTest(store, signal) {
  try {
    while (!signal.aborted) {
      const { sheet, players, goal: games } = store.state;
      const args = { rows: rowsOf(sheet), players, games, tally: figuresOf(store.state)?.tally };
      const found = await call("trial", args, { signal });
      if (signal.aborted) return;
      if (found.games >= games) announce(summary(found));
      store.update(tested, found);
    }
  } finally {
    if (!signal.aborted) store.update(changed, { mode: "resting" });
  }
}
