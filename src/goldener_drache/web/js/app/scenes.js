/** What the app says of itself. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Status, Trouble } from "./status.js" */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, icon, link } from "../lib/widgets.js";
import { lacksFiles } from "./status.js";

/** @typedef {Record<"update" | "install" | "retry" | "reload" | "deleteCopy" | "keepCopy" | "leave", () => unknown>} Commands */

/**
 * On the first screen.
 * @param {Status} status
 * @param {Commands} commands
 */
export function cardScene(status, commands) {
  const server = status.copy !== null && h("div.server", null, serverLine(status, commands));
  return [h("div", null, deviceLine(status, commands)), server];
}

/**
 * @param {Status} status
 * @param {Commands} commands
 */
function serverLine({ copy, mismatch, atHome }, commands) {
  if (mismatch) {
    const leave = mismatch === "withdrawn" && button(t("app.leave"), commands.leave);
    return [h("p", { role: "status" }, t(`refusal.app_${mismatch}`)), leave];
  }
  const change =
    copy === "no_copy"
      ? button(t("app.keep_copy"), commands.keepCopy, { key: "keep" })
      : button(t("app.delete_copy"), commands.deleteCopy, { key: "delete" });
  return [h("p.muted", null, t(`app.copy_${copy || "kept"}`)), atHome && change];
}

/**
 * The download, an update, and the way to install.
 * @param {Status} status
 * @param {Commands} commands
 */
function deviceLine(status, commands) {
  if (status.update !== "none") {
    const update = button(t("app.update"), commands.update, { icon: "again" });
    return [icon("download"), h("p", { role: "status" }, t(`app.update_${status.update}`)), update];
  }
  if (status.trouble) return [troubleLine(status.trouble), again(commands.reload)];
  const install =
    !status.installed && button(t("app.install"), commands.install, { icon: "phone" });
  if (status.download === "checking") return [h("p"), install];
  if (status.download === "downloading") return [progress(status), install];
  if (status.download !== "ready") return [progress(status), again(commands.retry)];
  if (!status.atHome && !status.isAlone)
    return [h("p", { role: "status" }, t("app.fetching")), install];
  return [icon("check"), h("p", { role: "status" }, t("app.ready")), install];
}

/**
 * Over any screen: why what the player asked for has not happened yet, and the ways on.
 * @param {Status} status
 * @param {Commands} commands
 */
export function waitScene(status, commands) {
  const { download, trouble, asking, started, unloaded } = status;
  if (lacksFiles(status) && download !== "checking") {
    const cause = unloaded && h("p", null, t("app.unloaded"));
    return box([cause, progress(status)], download !== "downloading" && again(commands.retry));
  }
  if (unloaded === "for_good") return box(troubleLine("broken"), again(commands.reload));
  if (trouble && asking) return box(troubleLine(trouble), again(commands.reload));
  return asking && !started ? box(h("p", null, t("app.starting")), false) : null;
}

/**
 * @param {Child} words
 * @param {Child} way
 */
function box(words, way) {
  const home = link(t("home"), "#/", { icon: "home", class: "way-home" });
  return h("div", null, words, h("div.row", null, home, way));
}

/** @param {Trouble} trouble */
function troubleLine(trouble) {
  return h("p", { key: trouble, role: "alert" }, t(`app.${trouble}`));
}

/** @param {() => unknown} command */
function again(command) {
  return button(t("try_again"), command, { icon: "again", key: "try" });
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

/**
 * @param {"ios" | "android" | "desktop"} system
 * @param {boolean} hasCopy on a server
 */
export function installScene(system, hasCopy) {
  return [
    h("ol.steps", null, [
      h("li", null, t(`app.install_${system}`)),
      h("li", null, t("app.install_then")),
    ]),
    system === "ios" &&
      h("p.advice", null, t(hasCopy ? "app.install_linked" : "app.install_apart")),
  ];
}

/**
 * @param {() => void} share
 * @param {string | undefined} elsewhere the address of a server, if the build names one
 */
export function sharingScene(share, elsewhere) {
  return [
    h("p", null, t("app.share_how")),
    button(t("app.share"), share, { class: "primary", icon: "phone" }),
    elsewhere && [
      h("p", null, t("app.elsewhere_how")),
      link(t("app.elsewhere", { name: new URL(elsewhere).host }), elsewhere, { target: "_blank" }),
    ],
  ];
}
