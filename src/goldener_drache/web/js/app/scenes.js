/** What the app says of itself. */

/** @import { Status } from "./status.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon } from "../lib/widgets.js";

/**
 * On the first screen: the download, an update, and the way to install.
 * @param {Status} status
 * @param {{update: () => unknown, install: () => unknown}} commands
 */
export function cardScene(status, commands) {
  if (status.update !== "none") {
    const update = button(t("app.update"), commands.update, { icon: "again" });
    return [icon("download"), h("p", { role: "status" }, t(`app.update_${status.update}`)), update];
  }
  const install =
    !status.installed && button(t("app.install"), commands.install, { icon: "phone" });
  if (status.download === "checking") return [h("p"), install];
  if (status.download !== "ready") return [progress(status), install];
  return [icon("check"), h("p", { role: "status" }, t("app.ready")), install];
}

/**
 * Over any screen: why what the player asked for has not happened yet.
 * @param {Status} status
 */
export function waitScene(status) {
  if (!status.waitingFor) return null;
  const lacksFiles = status.waitingFor === "download" || !status.canStart;
  const known = status.download !== "checking" && status.download !== "ready";
  return lacksFiles && known ? progress(status) : h("p", null, t("app.starting"));
}

/** @param {Status} status */
function progress({ download, stored, total }) {
  const percent = Math.min(99, Math.floor((100 * stored) / (total || 1)));
  const text = t(`app.${download}`, { percent });
  // A screen reader is told of trouble, and not of every percent.
  const role = download === "downloading" ? null : "alert";
  const bar = h("progress", { max: 100, value: percent, "aria-label": text });
  return h("div.download", null, h("p", { key: download, role }, text), bar);
}

/** @param {"ios" | "android" | "desktop"} system */
export function installScene(system) {
  return [
    h("ol.steps", null, [
      h("li", null, t(`app.install_${system}`)),
      h("li", null, t("app.install_then")),
    ]),
    system === "ios" && h("p.advice", null, t("app.install_apart")),
  ];
}

/** @param {string | undefined} source the address of the project, if the build knew it */
export function serverScene(source) {
  return [
    h("p", null, t("app.server_needed")),
    h("p", null, t("app.server_how")),
    h("p.advice", null, h("code", null, "scripts/play --lan")),
    source && h("a", { href: source, target: "_blank" }, t("app.server_source")),
  ];
}
