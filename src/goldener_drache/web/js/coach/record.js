/** Opening a record file. `#/record` asks for one, and `#/record/open` shows it. */

/** @import { RefusalDocument as Refusal } from "../api/types.js" */
/** @import { Visit } from "../types.js" */

import { RECORD_BYTES } from "../api/limits.js";
import { Refused, refusalText } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { h, render } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { t } from "../lib/i18n.js";
import { settingsButton } from "../lib/preferences.js";
import { button, fileButton, link, page } from "../lib/widgets.js";
import { playing } from "../players/playing.js";
import { keepFile, keptFile } from "./kept-file.js";
import { ReplayScreen } from "./screen.js";

/** More than the server takes, so that it can refuse a huge file without being sent all of it. */
const MOST_BYTES_SENT = RECORD_BYTES + 1;

/** @param {Visit} visit */
export async function open(visit) {
  const file = visit.id && keptFile();
  if (!file) return chooser(visit);
  const replay = await call("open_record", { file });
  if (visit.signal.aborted) return undefined;
  // A file has no players of its own, so it follows the wish of whoever reads it.
  const hide_numbers = replay.names.map(() => Boolean(playing()?.hide_numbers));
  const screen = new ReplayScreen(visit, { ...replay, hide_numbers }, () => [
    link(t("record.other"), "#/record", { icon: "upload" }),
    button(t("replay.save"), () => download(file.name, file), { icon: "download" }),
  ]);
  return () => screen.draw();
}

/** @param {Visit} visit */
function chooser({ root, signal }) {
  /** @type {{name: string, refusal: Refusal} | null} */
  let fault = null;
  let dragging = false;

  const draw = () =>
    render(
      root,
      page(
        t("record.title"),
        settingsButton(),
        h(
          "section.card.drop",
          { class: dragging && "dragging" },
          h("p", null, t("record.text")),
          fileButton(t("record.choose"), take),
          h("p.muted", null, t("record.drop")),
        ),
        h(
          "div",
          { role: "alert" },
          fault &&
            h(
              "p.card.fault",
              null,
              h("strong", null, t("record.refused", { name: fault.name })),
              refusalText(fault.refusal),
            ),
        ),
      ),
    );

  /** @param {File} chosen */
  async function take(chosen) {
    const { name } = chosen;
    try {
      const bytes = await chosen.slice(0, MOST_BYTES_SENT).arrayBuffer().catch(unreadable);
      await call("open_record", { file: new Blob([bytes]) });
      if (signal.aborted) return;
      keepFile(name, new Uint8Array(bytes));
      location.hash = "#/record/open";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fault = { name, refusal: error.refusal };
      draw();
    }
  }

  /** @param {DragEvent} event */
  function drag(event) {
    event.preventDefault();
    dragging = event.type === "dragover";
    draw();
    const dropped = event.type === "drop" && event.dataTransfer?.files[0];
    if (dropped) take(dropped);
  }

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, drag, { signal });
  }
  history.replaceState(null, "", "#/record");
  draw();
  return draw;
}

/** @returns {never} */
function unreadable() {
  throw new Refused({ code: "file_unreadable", params: {}, message: "unreadable" }, 0);
}
