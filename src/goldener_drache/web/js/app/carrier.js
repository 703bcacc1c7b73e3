/** The way to the service on this device: messages to a worker. */

/** @import { Carrier } from "../api/transport.js" */

import { Refused } from "../api/refusal.js";
import { report } from "../lib/notice.js";
import { stayAwake } from "./awake.js";
import { allStored, gameStored } from "./downloads.js";
import { status, tell } from "./status.js";

/** The first screen draws itself without these, so nobody is waiting for them. */
const IN_THE_BACKGROUND = /^(my_|about$)/;
/** After these there is something to lose. */
const KEEPING = ["create_table", "start_match", "add_player", "add_board", "restore"];
const RESTART_MS = 2000;
const REPEAT_TROUBLE_MS = 10000;
/** More than any record, board or backup. A film that was picked by mistake is not read whole. */
const FILE_BYTES = 100e6;

/** @typedef {{document?: any, refusal?: Refused["refusal"], status: number}} Reply */

/** @type {Map<number, (reply: Reply) => void>} who waits for the answers to each message */
const listeners = new Map();
let lastId = 0;
/** @type {Promise<Worker> | null} */
let running = null;
let started = false;
let askedToKeep = false;
let troubleToldAt = -Infinity;

/** @type {Carrier} */
export const device = {
  async call(name, { file, ...args }, key, signal) {
    if (!started && !IN_THE_BACKGROUND.test(name)) tell({ waitingFor: "python" });
    const bytes = await file?.slice(0, FILE_BYTES).arrayBuffer();
    const answer = await new Promise((resolve, reject) => {
      const leave = () => {
        cancel();
        reject(new DOMException("The caller has left.", "AbortError"));
      };
      const cancel = send({ call: name, args, key }, bytes, (reply) => {
        signal?.removeEventListener("abort", leave);
        if (reply.refusal) reject(new Refused(reply.refusal, reply.status));
        else resolve(reply.document);
        return "done";
      });
      if (signal?.aborted) leave();
      else signal?.addEventListener("abort", leave);
    });
    if (KEEPING.includes(name) && !askedToKeep) {
      askedToKeep = true;
      navigator.storage?.persist?.();
    }
    return answer;
  },

  watch({ table, key, after, signal }, watcher) {
    const playing = new AbortController();
    let cancel = () => {};
    let timed = false;
    const listen = () => {
      cancel();
      // With nobody watching, a table rests: no timer plays for someone who took a phone call.
      if (signal.aborted || (timed && document.hidden)) return;
      cancel = send({ watch: table, after: after(), key }, undefined, heard);
    };
    /** @param {Reply} reply */
    const heard = ({ document: news, refusal, status }) => {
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

/** Start Python, once its files are here. */
export function startWorker() {
  running ??= gameStored.then(async ({ python: files }) => {
    await servedFromStore();
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => stopped(worker);
    worker.onmessage = ({ data }) => {
      if (data.stopped) stopped(worker);
      else if (data.needsAll) waitForAll();
      else if (data.started) {
        started = true;
        performance.mark("python-started");
        tell({ waitingFor: null });
      } else {
        const { id, ...reply } = JSON.parse(data.text);
        if (id) listeners.get(id)?.(reply);
        else tellTrouble(reply);
      }
    };
    worker.postMessage({ files });
    allStored.then(() => worker.postMessage({ allStored: true }));
    return worker;
  });
  return running;
}

/**
 * @param {object} message
 * @param {ArrayBuffer | undefined} file
 * @param {(reply: Reply) => "done" | "more"} listener
 * @returns {() => void} cancels it
 */
function send(message, file, listener) {
  const [id, worker] = [++lastId, startWorker()];
  const post = (/** @type {object} */ content, /** @type {unknown} */ file) =>
    worker.then((to) => to.postMessage({ text: JSON.stringify({ id, ...content }), file }));
  listeners.set(id, (reply) => listener(reply) === "done" && listeners.delete(id));
  post(message, file);
  return () => {
    if (!listeners.delete(id)) return;
    post({ cancel: true }, undefined);
    // The player has gone on without it, and the download may stay stuck for the whole journey.
    if (status.state.waitingFor === "download") tell({ waitingFor: null });
  };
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

/** The worker's files are on the host only in packed form, so it needs the service worker. */
async function servedFromStore() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) return;
  const claimed = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
  (await serviceWorker.ready).active?.postMessage("claim");
  await claimed;
}

async function waitForAll() {
  if (status.state.download === "ready") return;
  tell({ waitingFor: "download" });
  await allStored;
  tell({ waitingFor: null });
}

/**
 * Out of memory, most likely. All is in the store, so the next message starts a new worker.
 * @param {Worker} worker
 */
function stopped(worker) {
  worker.terminate();
  [running, started] = [null, false];
  tell({ waitingFor: null });
  const refusal = { code: "app_stopped", params: {}, message: "the worker has stopped" };
  for (const listener of [...listeners.values()]) listener({ refusal, status: 503 });
}
