/** The list of boards: one's own, unsaved drafts among them, and the shipped ones. */

/** @import { Draft, Shelf } from "./shelf.js" */

import { board } from "../board/board.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settingsButton } from "../lib/preferences.js";
import { button, fileButton, link, page } from "../lib/widgets.js";
import { rowsOf } from "./sheet.js";
import { nameOf } from "./shelf.js";

/**
 * @param {Shelf & {unsaved: Map<string, Draft>, forgetful: boolean}} gallery
 * @param {{openFile: (file: File) => unknown, drop: (id: string, key: string) => unknown}} commands
 */
export function galleryScene({ shipped, own, damaged, unsaved, forgetful }, { openFile, drop }) {
  const mine = [
    ...[...unsaved]
      .reverse()
      .map(([id, { name, sheet }]) =>
        tile(id, name || t("workshop.unnamed"), rowsOf(sheet), t("workshop.unsaved"), false),
      ),
    ...own.filter(({ id }) => !unsaved.has(id)).map(({ id, name, rows }) => tile(id, name, rows)),
    ...damaged.map(({ id, key }) =>
      h(
        "li.card.damaged",
        { key: id },
        h("h3", null, t("workshop.damaged")),
        button(t("workshop.delete"), () => drop(id, key), { icon: "trash", bare: true }),
      ),
    ),
  ];
  const ours = shipped.map((kept) =>
    tile(kept.id, nameOf(kept), kept.rows, t(`workshop.about.${kept.id}`)),
  );
  return page(
    t("workshop.title"),
    settingsButton(),
    h(
      "div.card",
      null,
      h("p", null, t("workshop.pitch")),
      h(
        "div.buttons",
        null,
        link(t("workshop.new"), "#/boards/new", { icon: "pencil", class: "primary" }),
        fileButton(t("workshop.open_file"), openFile),
      ),
    ),
    mine.length > 0 && [h("h2", null, t("workshop.own")), h("ul.gallery.own", null, mine)],
    mine.length > 0 && forgetful && h("p.muted", null, t("may_forget")),
    h("h2", null, t("workshop.shipped")),
    h("ul.gallery", null, ours),
  );
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string[]} rows
 * @param {string} [remark]
 * @param {boolean} [playable]
 */
function tile(id, name, rows, remark, playable = true) {
  const size = t("workshop.size_in_words", { columns: rows[0].length, rows: rows.length });
  const play = { icon: "play", bare: true, class: "primary" };
  return h(
    "li.card",
    { key: id },
    h("div.preview", null, board({ rows, label: size, plain: true })),
    h("h3", null, h("a", { href: `#/boards/${id}` }, name)),
    h("p.muted", null, remark ?? size),
    playable && link(t("workshop.play_on", { name }), `#/new?board=${id}`, play),
  );
}
