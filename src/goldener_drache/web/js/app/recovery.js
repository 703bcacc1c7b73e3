/** Troubles that a reload mends. An installed app has no button for that, so it reloads itself. */

/** @import { Status } from "./status.js" */

import { mendFiles } from "./downloads.js";
import { status, tell, until } from "./status.js";

/** After a reload, a trouble this soon after Python's start is one that reloading does not mend. */
const JUST_RELOADED_MS = 30000;

/** @param {Partial<Status>} trouble to tell of, if a reload has been tried already */
export function reloadOrTell(trouble) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const started = performance.getEntriesByName("python-started")[0]?.startTime ?? Infinity;
  if (visit?.type === "reload" && performance.now() < started + JUST_RELOADED_MS) tell(trouble);
  else location.reload();
}

/** A file of the page did not load. A browser remembers a failed import until the next reload. */
export async function mendPage() {
  tell({ unloaded: "mending" });
  await mendFiles();
  await until(({ canStart, unloaded }) => canStart || !unloaded);
  if (status.state.unloaded) reloadOrTell({ unloaded: "for_good" });
}
