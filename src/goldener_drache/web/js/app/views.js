/** Puts the app's scenes on the page. */

import { confirmed, Dialog } from "../lib/dialog.js";
import { h, render } from "../lib/dom.js";
import { hasMessage, loadMessages, t } from "../lib/i18n.js";
import { place } from "../lib/notice.js";
import { checkFiles, retryDownload } from "./downloads.js";
import { HOME, openCache } from "./release.js";
import { cardScene, installScene, sharingScene, waitScene } from "./scenes.js";
import { status, statusChanges, tell } from "./status.js";
import { deleteCopy, keepCopy } from "./steps.js";
import { updateNow } from "./updates.js";

/** @type {any} the browser's own offer to install, which it lets us use once */
let offer = null;

const COMMANDS = {
  update: updateNow,
  install,
  retry: retryDownload,
  reload: () => location.reload(),
  keepCopy,
  async deleteCopy() {
    const [title, text] = [t("app.delete_copy_title"), t("app.delete_copy_text")];
    if (await confirmed(title, text, t("app.delete_copy"))) await deleteCopy();
  },
  /** For the server's plain page. The device's store stays, for when the app is offered again. */
  async leave() {
    await (await openCache()).delete(HOME);
    await (await navigator.serviceWorker.getRegistration(HOME))?.unregister();
    location.reload();
  },
};

export function showStatus() {
  const wait = Object.assign(document.createElement("aside"), { id: "app-wait" });
  document.body.append(wait);
  const draw = () => {
    if (!hasMessage("app.ready") || !hasMessage("try_again")) return;
    const scene = waitScene(status.state, COMMANDS);
    render(wait, scene);
    document.documentElement.classList.toggle("held-up", scene !== null);
    // An open dialog hides everything outside itself.
    const dialog = scene && [...document.querySelectorAll("dialog[open]")].at(-1);
    const parent = dialog ?? document.body;
    if (wait.parentNode !== parent) parent.append(wait);
    place(wait, scene && !dialog ? document.querySelector(".arena") : null);
    const card = document.querySelector("app-card");
    if (card) render(card, cardScene(status.state, COMMANDS));
  };
  new MutationObserver(draw).observe(document.body, { childList: true });
  addEventListener("resize", draw);
  // Whoever presses something else has stopped waiting for a file of the page.
  addEventListener("pointerdown", ({ target }) => {
    if (!wait.contains(/** @type {Node} */ (target))) tell({ unloaded: null });
  });
  // The first screen holds an empty <app-card>, and knows no more of the app than that.
  customElements.define(
    "app-card",
    class extends HTMLElement {
      connectedCallback() {
        queueMicrotask(draw);
        checkFiles();
      }
    },
  );
  statusChanges.addEventListener("change", draw);
  addEventListener("setting", (event) => {
    if (/** @type {CustomEvent} */ (event).detail === "language") loadMessages().then(draw, draw);
  });
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = event;
  });
  addEventListener("appinstalled", () => tell({ installed: true }));
}

export async function offerSharing() {
  let agreed = false;
  const share = () => {
    agreed = true;
    dialog.close();
  };
  const dialog = new Dialog(
    () => t("app.share_title"),
    () => sharingScene(share, document.documentElement.dataset.elsewhere),
  );
  await dialog.closed;
  return agreed;
}

/** @param {string} obstacle */
export function showObstacle(obstacle) {
  const words = [h("h2", null, t("app.cannot_run")), h("p", null, t(`app.${obstacle}`))];
  const title = h("h1", { lang: "de" }, "Goldener Drache");
  const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
  render(screen, h("div.page", null, title, h("section.card", { role: "alert" }, words)));
}

function install() {
  const prompted = offer?.prompt();
  offer = null;
  if (prompted) return prompted;
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Mac.
  const isApple = /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints);
  const system = isApple ? "ios" : /Android/.test(userAgent) ? "android" : "desktop";
  new Dialog(
    () => t("app.install_title"),
    () => installScene(system, status.state.copy === ""),
  );
}
