/**
 * The worker in which the game's service runs. `device/worker.py` reads the page's calls, and
 * `supervisor.js` is the other end of all else.
 */

import { transact } from "./database.js";
import { startPython, unpack } from "./python.js";
import { operate, otherTabs } from "./store.js";

/** @type {(() => void)[]} */
const waitingForEngine = [];
/** @type {any} */
let service;

addEventListener("message", ({ data }) => {
  if (data.files) start(data.files).catch(stop);
  else if (data.ping) answerPing();
  else if (data.hasEngine) waitingForEngine.shift()?.();
  else service.receive(data.text, data.file && inParts(data.file));
});
// From the first write on there is something to lose, and only a page can ask to keep it.
addEventListener("wrote", () => postMessage({ wrote: true }), { once: true });

const lock = `drache worker ${crypto.randomUUID()}`;
navigator.locks.request(lock, () => new Promise(() => postMessage({ lock }))).catch(console.warn);

/** @param {import("./release.js").Release["python"]} files */
async function start(files) {
  const pyodide = await startPython(files);
  pyodide._api.on_fatal = stop;
  service = pyodide.pyimport("goldener_drache.device.worker").Worker({
    transact: operate,
    send: (/** @type {string} */ text) => postMessage({ text }),
    downloaded: () =>
      new Promise((resolve) => {
        waitingForEngine.push(() => resolve(null));
        postMessage({ needsEngine: true });
      }),
    unpack: (/** @type {string} */ archive) => unpack(pyodide, files[archive]).catch(stop),
  });
  otherTabs.onmessage = ({ data }) => service.refresh(data);
  // For `benchmarks/app.py`, and for whoever looks into the worker with a browser's tools.
  Object.assign(globalThis, { pyodide });
  postMessage({ started: true });
}

/**
 * For `device/files.py`.
 * @param {Blob} file
 */
function inParts(file) {
  const reader = new (Reflect.get(globalThis, "FileReaderSync"))();
  /** @type {(start: number, end: number) => ArrayBuffer} */
  const part = (start, end) => reader.readAsArrayBuffer(file.slice(start, end));
  return { size: file.size, part };
}

/**
 * Ask to be replaced. Whoever awaits this goes no further.
 * @param {unknown} error
 */
function stop(error) {
  console.error(error);
  return new Promise(() => postMessage({ stopped: String(error) }));
}

async function answerPing() {
  postMessage({ pong: "worker" });
  try {
    await transact("readonly", ["tables"], async (tables) => tables.get(""));
    postMessage({ pong: "database" });
  } catch {
    postMessage({ pong: "database failed" });
  }
}
