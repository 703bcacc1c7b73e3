/** The worker in which the game's service runs. `device/worker.py` reads the page's messages. */

import { startPython, unpack } from "./python.js";
import { HOME, openCache } from "./release.js";
import { operate, otherTabs } from "./store.js";

/** @type {(value: unknown) => void} */
let markAllStored;
const allStored = new Promise((resolve) => (markAllStored = resolve));
/** @type {Promise<any>} */
let python;

addEventListener("message", async ({ data }) => {
  if (data.allStored) markAllStored(null);
  else if (data.files) python = start(data.files);
  else (await python).receive(data.text, data.file);
});

/** @param {import("./release.js").Release["python"]} files */
async function start(files) {
  const stop = async (/** @type {unknown} */ error) => {
    console.error(error);
    // In case it was to blame.
    await (await openCache()).delete(HOME + files.snapshot);
    postMessage({ stopped: true });
  };
  try {
    const pyodide = await startPython(files);
    pyodide._api.on_fatal = stop;
    const worker = pyodide.pyimport("goldener_drache.device.worker").Worker({
      transact: operate,
      send: (/** @type {string} */ text) => postMessage({ text }),
      async downloaded() {
        postMessage({ needsAll: true });
        await allStored;
      },
      unpack: (/** @type {string} */ archive) => unpack(pyodide, files[archive]),
    });
    otherTabs.onmessage = ({ data }) => worker.refresh(data);
    // For `benchmarks/app.py`, and for whoever looks into the worker with a browser's tools.
    Object.assign(globalThis, { pyodide });
    postMessage({ started: true });
    return worker;
  } catch (error) {
    await stop(error);
    return new Promise(() => {});
  }
}
