/**
 * Finds what the oldest browsers in docs/host/requirements.md lack: `node scripts/features/check.js [FOLDER]`.
 */

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { cssFeatures } from "./css.js";
import { htmlFeatures } from "./html.js";
import { scriptFeatures, syntaxFaults } from "./javascript.js";
import { lackedBy } from "./mdn.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** What only the offline app runs. */
const APP = /^js[\\/]app[\\/]/;

/** Features that the page can do without, and why. */
const OPTIONAL = {
  "api.Element.touchmove_event": "a Mac has no touch screen",
  "api.Navigator.share": "only an iPhone or iPad saves files through it",
  "api.Notification": "without it a slow game offers no notifications",
  "api.PushManager": "likewise",
  "api.PushSubscription": "likewise",
  "api.PushSubscriptionOptions": "likewise",
  "api.ServiceWorkerRegistration.getNotifications": "likewise",
  "api.ServiceWorkerRegistration.pushManager": "likewise",
  "api.TouchEvent": "a Mac has no touch screen",
  "api.TouchList": "a Mac has no touch screen",
  "api.WakeLock": "without it the screen goes to sleep as usual",
  "api.WakeLockSentinel": "without it the screen goes to sleep as usual",
  "api.Window.appinstalled_event": "elsewhere the app says how to install by hand",
  "api.Window.beforeinstallprompt_event": "elsewhere the app says how to install by hand",
  "css.at-rules.media.forced-colors": "only Windows forces colours",
  "css.properties.align-content.start": "it is only flex boxes that lack it, and ours are grids",
  "css.properties.cursor": "a finger has no cursor",
  "css.properties.forced-color-adjust": "only Windows forces colours",
  "css.properties.place-self.start": "it is only flex boxes that lack it, and ours are grids",
  "css.properties.scrollbar-color": "scroll bars keep the system's colours",
  "css.properties.text-size-adjust": "only phones enlarge text by themselves",
};

/** Each row has a name, the oldest version for the page and for the app, and MDN's name. */
function oldestBrowsers() {
  const manual = readFileSync(join(ROOT, "docs/host/requirements.md"), "utf8");
  const rows = [...manual.matchAll(/^\|[^|]+\| ([\d.]+) \| ([\d.]+) \| `(\w+)` \|$/gm)];
  if (!rows.length) throw new Error("docs/host/requirements.md names no browser");
  const column = (number) => Object.fromEntries(rows.map((row) => [row[3], row[number]]));
  return { page: column(1), app: column(2) };
}

function* faultsIn(folder) {
  const { page, app } = oldestBrowsers();
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const ending = (end) => files.filter((file) => file.endsWith(end));
  const browsersFor = (file) => (APP.test(relative(folder, file)) ? app : page);
  const uses = [
    ...scriptFeatures(ending(".js")),
    ...ending(".css").flatMap(cssFeatures),
    ...ending(".html").flatMap(htmlFeatures),
  ];
  for (const { file, line, feature, prefixes } of uses) {
    if (Object.keys(OPTIONAL).some((optional) => `${feature}.`.startsWith(`${optional}.`)))
      continue;
    const lacking = lackedBy(feature, browsersFor(file), prefixes);
    if (lacking.length) yield `${file}:${line}: ${feature} is not in ${lacking.join(", ")}`;
  }
  for (const file of ending(".js")) yield* syntaxFaults(file, browsersFor(file));
}

const faults = new Set(faultsIn(process.argv[2] ?? join(ROOT, "src/goldener_drache/web")));
for (const fault of faults) console.log(fault);
process.exitCode = faults.size ? 1 : 0;
