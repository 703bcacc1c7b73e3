/** Readies the page for life without a server, and then runs it. */

import { carryBy } from "../api/transport.js";
import { loadMessages } from "../lib/i18n.js";
import { offline } from "../lib/offline.js";
import { loadStyle } from "../lib/styles.js";
import { device, startWorker } from "./carrier.js";
import { keepDownloading } from "./downloads.js";
import { keepSpareSettings } from "./spare-settings.js";
import { obstacle } from "./support.js";
import { watchVersion } from "./updates.js";
import { explainServer, showObstacle, showStatus } from "./views.js";

/** Some versions of Safari never answer a first request for the database. */
const DATABASE_WITHIN_MS = 2000;

export async function start() {
  const dressed = Promise.allSettled([loadMessages("app"), loadStyle("app")]);
  const reason = obstacle();
  if (reason) return dressed.then(() => showObstacle(reason));
  carryBy(device);
  offline.app = { explainServer };
  watchVersion();
  showStatus();
  // On a first visit the download would take the line from the first screen.
  const firstVisit = !navigator.serviceWorker.controller;
  if (!firstVisit) keepDownloading();
  startWorker();
  await Promise.race([
    keepSpareSettings().catch(console.warn),
    new Promise((resolve) => setTimeout(resolve, DATABASE_WITHIN_MS)),
  ]);
  const { shown } = await import("../main.js");
  if (firstVisit) shown.then(keepDownloading);
}
