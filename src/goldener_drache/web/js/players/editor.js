/** The dialog that makes a player, or changes one. */

/** @import { Profile } from "../api/types.js" */

import { newId } from "../api/keys.js";
import { NAME_LENGTH } from "../api/limits.js";
import { call } from "../api/transport.js";
import { dragon, LOOKS } from "../board/pieces.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice } from "../lib/notice.js";
import { loadStyle } from "../lib/styles.js";
import { button, submit, textField, toggle } from "../lib/widgets.js";

/** @typedef {{name: string, dragon: number, hide_numbers: boolean}} Draft */

/**
 * @param {Profile[]} household
 * @returns {Promise<Profile | undefined>} nobody, if the dialog was closed
 */
export function addPlayer(household) {
  const free = LOOKS.find((look) => household.every(({ dragon }) => dragon !== look)) ?? LOOKS[0];
  const player = newId();
  return edit("player.new", { name: "", dragon: free, hide_numbers: false }, true, (draft) =>
    call("add_player", { player, ...draft }),
  );
}

/**
 * @param {Profile} player
 * @param {string} [title] a message's key
 * @returns {Promise<Profile | undefined>} nobody, if the dialog was closed
 */
export function editPlayer({ id, name, dragon, hide_numbers }, title = "player.edit") {
  return edit(title, { name: name ?? "", dragon, hide_numbers }, name !== null, (draft) =>
    call("edit_player", { player: id, ...draft, name: draft.name || null }),
  );
}

/**
 * @param {string} title a message's key
 * @param {Draft} draft
 * @param {boolean} needsName
 * @param {(draft: Draft) => Promise<Profile>} store
 */
async function edit(title, draft, needsName, store) {
  await loadStyle("players");
  /** @type {Profile | undefined} */
  let saved;
  const change = (/** @type {Partial<Draft>} */ changes) => {
    Object.assign(draft, changes);
    dialog.draw();
  };
  const save = submit(async () => {
    saved = await store({ ...draft, name: draft.name.trim() });
    notice("");
    dialog.close();
  });
  const looks = () =>
    LOOKS.map((look) => ({
      ...button(t(`dragon.${look}`), () => change({ dragon: look }), {
        bare: true,
        "aria-pressed": look === draft.dragon,
      }),
      children: [dragon(look)],
    }));
  const dialog = new Dialog(
    () => t(title),
    () =>
      h(
        "form.stack",
        { onsubmit: save },
        textField(t("player.name"), draft.name, (name) => change({ name: name.trimStart() }), {
          maxlength: NAME_LENGTH,
          required: needsName,
          "data-focus": true,
        }),
        h("div.looks", { role: "group", "aria-label": t("player.dragon") }, looks()),
        toggle(
          t("player.hide"),
          draft.hide_numbers,
          (hide_numbers) => change({ hide_numbers }),
          t("player.hide_help"),
        ),
        h("button.button.primary", { type: "submit" }, t("player.save")),
      ),
  );
  await dialog.closed;
  return saved;
}
