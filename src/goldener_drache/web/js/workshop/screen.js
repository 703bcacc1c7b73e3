/** The workshop: `#/boards` is the list, `#/boards/new` an empty sheet, `#/boards/ID` a board. */

/** @import { Visit } from "../types.js" */

import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { Editor } from "./editor.js";
import { gallery } from "./gallery.js";
import { loadShelf } from "./shelf.js";
import { Work } from "./work.js";

/** @param {Visit} visit */
export async function open(visit) {
  const shelf = await loadShelf();
  if (visit.signal.aborted) return;
  const work = Work.find(shelf, visit.id);
  if (visit.id && !work) {
    notice(t("workshop.gone"));
    history.replaceState(null, "", "#/boards");
  }
  const draw = work ? await new Editor(visit, work).open() : () => gallery(visit.root, shelf);
  draw();
  return draw;
}
