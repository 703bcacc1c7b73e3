/** Readies the page for life without a network, and then runs it. */

import { carryBy } from "../api/transport.js";
import { loadMessages } from "../lib/i18n.js";
import { offline } from "../lib/offline.js";
import { loadStyle } from "../lib/styles.js";
import { device, startService } from "./carrier.js";
import { keepDownloading } from "./downloads.js";
import { mendPage } from "./recovery.js";
import { router, startRouter } from "./router.js";
import { keepSpareSettings } from "./spare-settings.js";
import { until } from "./status.js";
import { obstacle } from "./support.js";
import { watchVersion } from "./updates.js";
import { offerSharing, showObstacle, showStatus } from "./views.js";

/** Some versions of Safari never answer a first request for the database. */
const DATABASE_WITHIN_MS = 2000;
const LULL_MS = 1000;
const LULL_WITHIN_MS = 5000;

export async function start() {
  const dressed = Promise.allSettled([loadMessages("app"), loadStyle("app")]);
  const reason = obstacle();
  const hasServer = "server" in document.documentElement.dataset;
  // Where the app cannot run, as over plain HTTP at home, a server's plain page still can.
  if (reason) return hasServer ? import("../main.js") : dressed.then(() => showObstacle(reason));
  carryBy(hasServer ? router : device);
  offline.app = { offerSharing, mendPage };
  watchVersion();
  showStatus();
  const firstVisit = !navigator.serviceWorker.controller;
  if (!firstVisit) keepDownloading();
  startService();
  await restoreSettings();
  if (hasServer) startRouter();
  const { loadScreen, shown } = await import("../main.js");
  if (hasServer) {
    shown.then(async () => (await import("../notifications/start.js")).start()).catch(console.warn);
  }
  if (!firstVisit) return;
  // The screen has the line to itself, until it is drawn or needs Python. With a server a game can
  // begin at once, so that goes before the download too.
  const served = hasServer ? shown.then(() => loadScreen("table")).then(lull) : shown;
  Promise.race([served, until(({ asking }) => asking)])
    .catch(console.warn)
    .then(keepDownloading);
}

/** Resolves when nothing has arrived for a moment. A page that polls cannot put that off for long. */
function lull() {
  return new Promise((resolve) => {
    let timer = setTimeout(end, LULL_MS);
    const arrivals = new PerformanceObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(end, LULL_MS);
    });
    function end() {
      arrivals.disconnect();
      resolve(null);
    }
    arrivals.observe({ type: "resource" });
    setTimeout(end, LULL_WITHIN_MS);
  });
}

async function restoreSettings() {
  const restored = keepSpareSettings().catch(console.warn);
  const late = new Promise((resolve) => setTimeout(resolve, DATABASE_WITHIN_MS, "late"));
  if ((await Promise.race([restored, late])) !== "late") return;
  // The screen that opens meanwhile is a stranger's, if the keys were lost.
  restored.then((lostKeys) => lostKeys && location.reload());
}
