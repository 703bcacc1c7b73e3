/** The way to the service on this device: messages to a worker. */

/** @import { Carrier } from "../api/transport.js" */

import { Refused } from "../api/refusal.js";
import { FREE_ROOM } from "../api/routes.js";
import { report } from "../lib/notice.js";
import { stayAwake } from "./awake.js";
import { makeRoom } from "./downloads.js";
import { reloadOrTell } from "./recovery.js";
import { tell } from "./status.js";
import { keepWorkerRunning, post } from "./supervisor.js";
import { isUntouchedFirstScreen } from "./updates.js";

const RESTART_MS = 2000;
const REPEAT_TROUBLE_MS = 10000;

/** @typedef {{document?: any, part?: string, refusal?: Refused["refusal"], status: number}} Reply */

/** @type {Map<number, (reply: Reply) => void>} who waits for the answers to each message */
const listeners = new Map();
/** @type {Set<number>} those of the messages that the player waits for on this screen */
const awaited = new Set();
let lastId = 0;
let deleting = 0;
/** Until when a call with a file, or its message, must not be cut off by a reload. */
let busyUntil = 0;
let troubleToldAt = -Infinity;

/** @type {Carrier} */
export const device = {
  isServer: false,
  offers: () => false,

  async call(name, args, key, signal) {
    const attempt = (more = {}) => ask(name, { ...args, ...more }, key, signal);
    if (args.file) {
      busyUntil = Infinity;
      return attempt().finally(() => (busyUntil = performance.now() + REPEAT_TROUBLE_MS));
    }
    return FREE_ROOM.includes(name) ? withRoom(attempt) : attempt();
  },

  ready: (key) => ask("about", {}, key),

  watch({ table, key, after, signal }, watcher) {
    const playing = new AbortController();
    let cancel = () => {};
    let timed = false;
    const listen = () => {
      cancel();
      // With nobody watching, a table rests: no timer plays for someone who took a phone call.
      if (signal.aborted || (timed && document.hidden)) return;
      cancel = send({ watch: { table, screen: true, after: after() }, key }, undefined, hear);
    };
    /** @param {Reply} reply */
    const hear = ({ document: news, refusal, status }) => {
      if (refusal) {
        if (status < 500) watcher.gone(new Refused(refusal, status));
        else setTimeout(listen, RESTART_MS);
        return "done";
      }
      timed = Boolean(news.timer);
      if (news.phase === "over") playing.abort();
      if (timed && document.hidden) cancel();
      watcher.news(news);
      return "more";
    };
    signal.addEventListener("abort", () => {
      cancel();
      playing.abort();
    });
    document.addEventListener("visibilitychange", () => timed && listen(), { signal });
    if (!signal.aborted) stayAwake(playing.signal);
    listen();
    return () =>
      device.call("read_table", { table, screen: true, after: after() }, key).then(
        (news) => watcher.news(news),
        () => {}, // the watch hears of whatever is wrong
      );
  },
};

/**
 * A call that no player waits for.
 * @type {Carrier["call"]}
 */
export function askQuietly(name, args, key) {
  const asked = ask(name, args, key);
  awaited.delete(lastId);
  tell({ asking: awaited.size > 0 });
  return asked;
}

export function startService() {
  // The player has gone on, and the download may stay stuck for the whole journey.
  addEventListener("hashchange", () => {
    awaited.clear();
    tell({ asking: false, needsEngine: false, unloaded: null });
  });
  keepWorkerRunning({ heard, stopped });
}

/** @type {Carrier["call"]} */
function ask(name, { file, ...args }, key, signal) {
  /** @type {Blob[]} of a file that is the answer. A browser can keep these on its disk. */
  const parts = [];
  return new Promise((resolve, reject) => {
    const leave = () => {
      cancel();
      reject(new DOMException("The caller has left.", "AbortError"));
    };
    const cancel = send({ call: name, args, key }, file, (reply) => {
      if (reply.part !== undefined) {
        parts.push(new Blob([reply.part]));
        return "more";
      }
      signal?.removeEventListener("abort", leave);
      if (reply.refusal) reject(new Refused(reply.refusal, reply.status));
      else resolve(parts.length ? { ...reply.document, text: new Blob(parts) } : reply.document);
      return "done";
    });
    if (signal?.aborted) leave();
    else signal?.addEventListener("abort", leave);
  });
}

/**
 * Deleting is the way out of a full device, but it first writes down how a game has ended. If no
 * room can be made for that, the game goes without it.
 * @param {(more?: object) => Promise<unknown>} attempt
 */
async function withRoom(attempt) {
  const whenFull = (/** @type {() => Promise<unknown>} */ next) => (/** @type {unknown} */ error) =>
    error instanceof Refused && error.refusal.code === "device_full"
      ? next()
      : Promise.reject(error);
  deleting++;
  return attempt()
    .catch(whenFull(() => makeRoom().then(() => attempt())))
    .catch(whenFull(() => attempt({ no_room: true })))
    .finally(() => deleting--);
}

/**
 * @param {object} message
 * @param {Blob | undefined} file
 * @param {(reply: Reply) => "done" | "more"} listener
 * @returns {() => void} cancels it
 */
function send(message, file, listener) {
  const id = ++lastId;
  const forget = () => {
    awaited.delete(id);
    tell({ asking: awaited.size > 0 });
    return listeners.delete(id);
  };
  listeners.set(id, (reply) => listener(reply) === "done" && forget());
  // The first screen draws itself without the service, and fills in the answers when they come.
  if (!isUntouchedFirstScreen()) awaited.add(id);
  tell({ asking: awaited.size > 0 });
  post({ text: JSON.stringify({ id, ...message }), file });
  return () => {
    if (!forget()) return;
    post({ text: JSON.stringify({ id, cancel: true }) });
    tell({ needsEngine: false });
  };
}

/** @param {string} text */
function heard(text) {
  const { id, ...reply } = JSON.parse(text);
  // When WebKit's network process ends, only a reload brings the database back. During a restore,
  // that would take away the message which says how far it got.
  const isLost = reply.refusal?.code === "device_refused";
  if (isLost) (performance.now() < busyUntil ? tell : reloadOrTell)({ trouble: "no_database" });
  if (id) listeners.get(id)?.(reply);
  else if (!deleting) tellTrouble(reply);
}

/**
 * The store has failed, perhaps for a bot, which keeps trying and has nobody to tell.
 * @param {Reply} reply
 */
function tellTrouble({ refusal, status }) {
  if (!refusal || performance.now() < troubleToldAt + REPEAT_TROUBLE_MS) return;
  troubleToldAt = performance.now();
  report(new Refused(refusal, status));
}

/** A call may or may not have been carried out, so it is not sent again. A watch begins anew. */
function stopped() {
  const refusal = { code: "app_stopped", params: {}, message: "the worker has stopped" };
  for (const listener of [...listeners.values()]) listener({ refusal, status: 503 });
}
