/** A link with `#key=`. Whoever has that key sees all that this browser does with it. */

import { renewCookie } from "../api/key-cookie.js";
import { adoptKey, storedKeys } from "../api/keys.js";
import { call } from "../api/transport.js";
import { Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { loadMessages, t } from "../lib/i18n.js";
import { button } from "../lib/widgets.js";

/** Anywhere else, the server's owner is not the one who sits at this browser. */
const THIS_MACHINE = ["127.0.0.1", "[::1]", "localhost"];

/**
 * Only the link that `drache` opens, on a browser that has nothing yet, needs no question.
 * @param {string} key
 * @returns {Promise<(() => Promise<boolean>) | null>} asks, and tells whether the key was taken
 */
export async function followLink(key) {
  await Promise.all([renewCookie(), loadMessages("key")]);
  if (key === storedKeys()[0]) return null;
  const isOwn =
    THIS_MACHINE.includes(location.hostname) && (await call("network", {}, { key })).is_owner;
  if (isOwn && (await Promise.all(storedKeys().map(isUnused))).every(Boolean)) {
    take(key);
    return null;
  }
  return async () => {
    const agrees = await ask(isOwn ? "own" : "link");
    if (agrees) take(key);
    return agrees;
  };
}

/** @param {string} key */
function take(key) {
  adoptKey(key);
  renewCookie().catch(console.warn); // or else the next visit moves the cookie
}

/** @param {string} key */
async function isUnused(key) {
  const [{ players }, { tables }, { boards }] = await Promise.all([
    call("my_players", {}, { key }),
    call("my_tables", {}, { key }),
    call("my_boards", {}, { key }),
  ]);
  return !(players.length || tables.length || boards.length);
}

/** @param {"own" | "link"} whose */
async function ask(whose) {
  let agrees = false;
  const dialog = new Dialog(
    () => t(`key.${whose}.title`),
    (self) => [
      h("p", null, t(`key.${whose}.follows`)),
      h("p", null, t(`key.${whose}.advice`)),
      h(
        "div.row",
        null,
        button(t("key.yes"), () => {
          agrees = true;
          self.close();
        }),
        button(t("key.no"), () => self.close(), { class: "primary", "data-focus": true }),
      ),
    ],
  );
  await dialog.closed;
  return agrees;
}
