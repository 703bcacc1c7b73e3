/**
 * Keeps a worker running, with Python in it.
 *
 * A worker that has ended is replaced: all that it knew is in the database. It holds a lock for as
 * long as it lives, so its end is known for certain. One that is only silent may be busy with a long
 * job. It is left alone, and the player is told and can reload.
 */

/** @import { Release } from "./release.js" */

import { checkFiles, mendFiles, startable } from "./downloads.js";
import { status, tell, until } from "./status.js";

/** So many stops within this time, and a further worker would do no better. */
const STOPS = 3;
const STOPS_WITHIN_MS = 300000;
const PING_MS = 4000;
/** Counted and not timed, since a phone's clock runs on while the page sleeps. */
const PINGS_MISSED = 5;

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} heard gets each message of the service
 * @property {() => void} stopped what was posted so far will get no answer
 */

/** @type {Worker | null} the one in which Python has started */
let running = null;
/** @type {object[]} messages for the next one */
const queue = [];
let missed = 0;
/** Whether the worker has answered a ping, and its database has yet to. */
let databaseOwes = false;
let hasLeft = false;

/** @param {object} message it waits until Python has started */
export function post(message) {
  if (running) running.postMessage(message);
  else queue.push(message);
}

/** @param {Listener} listener */
export async function keepWorkerRunning(listener) {
  const pinging = setInterval(ping, PING_MS);
  addEventListener("pagehide", ({ persisted }) => persisted && leave());
  for (let stops = /** @type {number[]} */ ([]); ; ) {
    const cause = await run(await startable(), listener);
    if (hasLeft) return;
    const hadStarted = running !== null;
    [running, missed, databaseOwes] = [null, 0, false];
    tell({ started: false, needsEngine: false, trouble: null });
    if (hadStarted) listener.stopped();
    await mendFiles();
    const now = performance.now();
    stops = [...stops.filter((time) => now - time < STOPS_WITHIN_MS), now];
    if (stops.length < STOPS) continue;
    clearInterval(pinging);
    return tell({ trouble: /memory|allocat/i.test(cause) ? "no_memory" : "broken" });
  }
}

/**
 * @param {Release} release
 * @param {Listener} listener
 * @returns {Promise<string>} resolves when the worker has stopped, with what is known of the cause
 */
async function run(release, listener) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const cause = await new Promise((stop) => {
    worker.onerror = (event) => stop(event.message ?? "");
    worker.onmessage = ({ data }) => {
      if (data.text) listener.heard(data.text);
      else if (data.stopped) stop(data.stopped);
      else if (data.lock) navigator.locks.request(data.lock, () => stop(""));
      else if (data.started) welcome(worker);
      else if (data.needsEngine) supplyEngine(worker);
      else if (data.wrote) navigator.storage?.persist?.();
      else if (data.pong) notePong(data.pong);
    };
    worker.postMessage({ files: release.python });
  });
  worker.terminate();
  return cause;
}

/** WebKit freezes a page that is kept for Back, and its open transaction would block the next one. */
function leave() {
  hasLeft = true;
  running?.terminate();
  addEventListener("pageshow", () => location.reload());
}

/** @param {Worker} worker */
function welcome(worker) {
  [running, missed] = [worker, 0];
  performance.mark("python-started");
  tell({ started: true, trouble: null });
  for (const message of queue.splice(0)) worker.postMessage(message);
}

/** @param {Worker} worker */
async function supplyEngine(worker) {
  tell({ needsEngine: true });
  await checkFiles();
  await until(({ hasEngine }) => hasEngine);
  tell({ needsEngine: false });
  worker.postMessage({ hasEngine: true });
}

function ping() {
  const { download, canStart, started } = status.state;
  // The download has its own time limits, and tells its own troubles.
  if (document.hidden || !(started || canStart || download === "checking")) missed = 0;
  else if (++missed > PINGS_MISSED) tell({ trouble: databaseOwes ? "slow_database" : "slow" });
  if (!document.hidden) running?.postMessage({ ping: true });
}

/** @param {"worker" | "database" | "database failed"} from */
function notePong(from) {
  databaseOwes = from === "worker";
  if (databaseOwes) return;
  missed = 0;
  const { trouble } = status.state;
  const isOver = trouble?.startsWith("slow") || (trouble === "no_database" && from === "database");
  if (isOver) tell({ trouble: null });
}
