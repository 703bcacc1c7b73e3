/** The settings dialog. */

import { hasServer } from "../api/transport.js";
import { closeDialogs, Dialog } from "./dialog.js";
import { LANGUAGES, t } from "./i18n.js";
import { remember, setting } from "./settings.js";
import { button, select, toggle } from "./widgets.js";

/** @type {(() => import("./dom.js").Child)[]} from parts of the page that load later */
export const moreSettings = [];

export function settingsButton() {
  return button(t("settings.title"), openSettings, { icon: "settings", bare: true });
}

export function openSettings() {
  new Dialog(
    () => t("settings.title"),
    () => [
      choice("language", [["auto", t("settings.auto")], ...Object.entries(LANGUAGES)]),
      choice("theme", [
        ["auto", t("settings.auto")],
        ["light", t("settings.light")],
        ["dark", t("settings.dark")],
      ]),
      choice(
        "speed",
        ["slow", "normal", "fast", "instant"].map((speed) => [speed, t(`settings.${speed}`)]),
      ),
      toggle(t("settings.sound"), setting("sound"), (on) => remember("sound", on)),
      toggle(t("settings.talk"), setting("talk"), (on) => remember("talk", on)),
      moreSettings.map((scene) => scene()),
      toggle(
        t("settings.shortcuts"),
        setting("shortcuts"),
        (on) => remember("shortcuts", on),
        t("settings.shortcuts_help"),
      ),
      hasServer() && button(t("devices.title"), openDevices, { icon: "phone" }),
    ],
  );
}

async function openDevices() {
  const screen = await import("../screens/devices.js");
  closeDialogs();
  await screen.openDevices();
}

/**
 * @param {"language" | "theme" | "speed"} name
 * @param {[string, string][]} options
 */
function choice(name, options) {
  const change = (/** @type {string} */ value) => remember(name, value);
  return select(t(`settings.${name}`), setting(name), options, change, { name });
}
