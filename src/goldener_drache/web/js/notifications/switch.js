/** Turning notifications on and off, and what the player is told of it. */

import { Dialog, redrawDialogs } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice, report } from "../lib/notice.js";
import { toggle } from "../lib/widgets.js";
import { standing, turnOff, turnOn } from "./subscription.js";

/** Call it straight from a tap. */
export async function askToNotify() {
  if (standing() === "home_first") return explainHomeScreen();
  const outcome = await turnOn();
  if (outcome) notice(t(`push.${outcome}`));
}

/** For the settings. */
export function notificationsToggle() {
  const change = (/** @type {boolean} */ on) =>
    (on ? askToNotify() : turnOff()).catch(report).finally(redrawDialogs);
  return (
    standing() !== "none" &&
    toggle(t("push.setting"), standing() === "on", change, t("push.setting_help"))
  );
}

function explainHomeScreen() {
  new Dialog(
    () => t("push.title"),
    () => [
      h("p", null, t("push.home_first")),
      h("ol.steps", null, h("li", null, t("app.install_ios")), h("li", null, t("push.home_then"))),
    ],
  );
}
