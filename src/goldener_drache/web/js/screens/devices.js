/** Your devices: those that share the players and games, and the ways to add or take off one. */

/** @import { ListedDevice } from "../api/types.js" */

import { call } from "../api/transport.js";
import { confirmed, Dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { language, loadMessages, t } from "../lib/i18n.js";
import { remember, setting } from "../lib/settings.js";
import { loadStyle } from "../lib/styles.js";
import { button, icon } from "../lib/widgets.js";
import { kindInWords } from "./device-kind.js";
import { openJoin } from "./join.js";
import { showCode } from "./pairing.js";

export async function openDevices() {
  let [{ devices }] = await Promise.all([
    call("my_devices"),
    loadMessages("devices"),
    loadStyle("devices"),
  ]);
  async function reload() {
    ({ devices } = await call("my_devices"));
    dialog.draw();
  }
  /** @param {ListedDevice} device */
  async function takeOff({ id, kind, is_this }) {
    const title = is_this
      ? t("devices.off_this")
      : t("devices.off_other", { device: kindInWords(kind) });
    if (!(await confirmed(title, t("devices.off_text"), t("devices.off")))) return;
    await call("take_device_off", { device: id });
    if (is_this) dispatchEvent(new Event("keyended"));
    else {
      remember("taken_off", [...setting("taken_off"), id]);
      await reload();
    }
  }
  const dialog = new Dialog(
    () => t("devices.title"),
    () => [
      h("p", null, t(devices.length > 1 ? "devices.shared" : "devices.alone")),
      devices.length > 1 &&
        h(
          "ul.devices",
          null,
          devices.map((device) => row(device, () => takeOff(device))),
        ),
      button(t("devices.add"), () => showCode().then(reload), { icon: "plus", class: "primary" }),
      button(t("enter.device.title"), () => openJoin("device").then(reload), { icon: "pencil" }),
    ],
  );
}

/**
 * @param {ListedDevice} device
 * @param {() => unknown} takeOff
 */
function row({ id, kind, since, is_this, is_server }, takeOff) {
  const date = new Date(since * 1000).toLocaleDateString(language(), { dateStyle: "medium" });
  const name = kindInWords(kind);
  return h(
    "li",
    { key: id },
    icon("phone"),
    h(
      "div",
      null,
      h("strong", null, name),
      h("small.muted", null, is_this ? t("devices.this") : t("devices.since", { date })),
    ),
    !is_server &&
      button(t("devices.off"), takeOff, { "aria-label": `${t("devices.off")}: ${name}` }),
  );
}
