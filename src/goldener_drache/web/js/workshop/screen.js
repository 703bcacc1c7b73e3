/** The workshop: `#/boards` is the list, `#/boards/new` an empty sheet, `#/boards/ID` a board. */

/** @import { Visit } from "../types.js" */

import { call } from "../api/transport.js";
import { confirmed } from "../lib/dialog.js";
import { render } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { mayBeForgotten } from "../lib/settings.js";
import { Store } from "../lib/store.js";
import { openEditor } from "./editor.js";
import { nameOfFile } from "./files.js";
import { galleryScene } from "./gallery.js";
import { sheetOf } from "./sheet.js";
import { DraftKeeper, drafts, loadShelf, newDraftId, startDraft } from "./shelf.js";
import { opened } from "./work.js";

/** @param {Visit} visit */
export async function open(visit) {
  const shelf = await loadShelf();
  if (visit.signal.aborted) return;
  const draft = drafts().get(visit.id);
  const work = opened(shelf, visit.id, draft, newDraftId());
  if (work) return openEditor(visit, work, new DraftKeeper(draft));
  if (visit.id) {
    notice(t("workshop.gone"));
    history.replaceState(null, "", "#/boards");
  }
  /** A file opens as a draft, whether or not it is a valid board. */
  const openFile = async (/** @type {File} */ file) => {
    const { rows, name } = await call("open_draft", { file });
    startDraft({ name: nameOfFile(file, name), sheet: sheetOf(rows) });
  };
  const drop = async (/** @type {string} */ board, /** @type {string} */ key) => {
    const question = t("workshop.delete_question", { name: t("workshop.damaged") });
    if (!(await confirmed(t("workshop.delete_title"), question, t("workshop.delete")))) return;
    await call("delete_board", { board }, { key });
    store.update((state) => ({
      ...state,
      damaged: state.damaged.filter(({ id }) => id !== board),
    }));
  };
  const draw = () => render(visit.root, galleryScene(store.state, { openFile, drop }));
  const gallery = { ...shelf, unsaved: drafts(), forgetful: mayBeForgotten() };
  const store = new Store(gallery, draw, visit.signal);
  draw();
  return draw;
}
