/** Join a game: one field that takes any link or code. An installed app has no address bar. */

import { keepKey, keyFor } from "../api/keys.js";
import { Refused, refusalText } from "../api/refusal.js";
import { call } from "../api/transport.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { loadMessages, t } from "../lib/i18n.js";
import { link, submit, textField } from "../lib/widgets.js";
import { readPasted } from "./pasted.js";

/** @param {"game" | "device"} [purpose] only decides the words */
export async function openJoin(purpose = "game") {
  await loadMessages("devices");
  let typed = "";
  /** @type {(() => string) | null} */
  let fault = null;
  /** @type {URL | null} */
  let elsewhere = null;
  const change = (/** @type {string} */ text) => {
    [typed, fault, elsewhere] = [text, null, null];
    dialog.draw();
  };
  const enter = submit(async () => {
    const meant = readPasted(typed, document.baseURI);
    try {
      if (!meant) fault = () => t("enter.no_game");
      else if ("hash" in meant) go(meant.hash);
      else if ("code" in meant) await follow(meant.code, dialog);
      else {
        elsewhere = meant.elsewhere;
        fault = () => t("enter.elsewhere", { there: meant.elsewhere.host, here: location.host });
      }
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      fault = () => refusalText(error.refusal);
    }
    dialog.draw();
  });
  const dialog = new Dialog(
    () => t(`enter.${purpose}.title`),
    () =>
      h(
        "form.stack",
        { onsubmit: enter },
        textField(t("enter.field"), typed, change, {
          required: true,
          autocapitalize: "characters",
          autocorrect: "off",
          spellcheck: "false",
          enterkeyhint: "go",
          "data-focus": true,
        }),
        fault
          ? h("p.advice", { role: "alert", key: "fault" }, fault())
          : h("p.muted", null, t(`enter.${purpose}.help`)),
        elsewhere
          ? link(t("enter.open_there"), elsewhere.href, { target: "_blank", rel: "noreferrer" })
          : h("button.button.primary", { type: "submit" }, t("enter.go")),
      ),
  );
  await dialog.closed;
}

/**
 * @param {string} code
 * @param {Dialog} dialog
 */
async function follow(code, dialog) {
  const { kind, table } = await call("read_code", { code });
  if (!table) return (await import("./pairing.js")).enterCode(code, () => dialog.close());
  go(`#/table/${kind === "seat" ? await takeSeat(table, code) : table}`);
}

/**
 * The code is proof, so it also wins back a seat that the table gave to someone who asked.
 * @param {string} table
 * @param {string} code
 * @returns {Promise<string>} the table, or its latest rematch
 */
export async function takeSeat(table, code) {
  keepKey(table);
  const { table: latest } = await call("enter_code", { table, code });
  keepKey(latest, keyFor(table));
  const { seats } = await call("read_table", { table: latest });
  const lost = seats.find(({ former }) => former?.is_you && former.can_return);
  if (lost) await call("come_back", { table: latest, seat: lost.seat });
  return latest;
}

/** @param {string} hash */
function go(hash) {
  if (location.hash === hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}
