/**
 * Starting Python in a worker, with the game imported.
 *
 * The first start takes seconds, and leaves a snapshot of Python's memory, from which later starts
 * take a fraction of that. It is made here and not by the build, so that it costs no download and
 * no two devices share a hash seed.
 */

/** @import { Release } from "./release.js" */

import { HOME, openCache } from "./release.js";
import { avoidWasmGc, failedInstantiation } from "./workarounds.js";

const PACKAGES = "/app";

/**
 * @param {Release["python"]} files
 * @returns {Promise<any>} Pyodide
 */
export async function startPython(files) {
  avoidWasmGc();
  const cache = await openCache();
  const kept = await cache.match(HOME + files.snapshot);
  // Python notes at its start what the browser can do, so another browser needs another snapshot.
  const fits = kept?.headers.get("Made-In") === navigator.userAgent;
  const [{ loadPyodide }, runtime, lock, game] = await Promise.all([
    import(HOME + files["pyodide.mjs"]),
    import(HOME + files["pyodide.asm.mjs"]),
    fetch(HOME + files["pyodide-lock.json"]).then((response) => response.text()),
    bytesAt(files["game.zip"]),
  ]);
  const failed = failedInstantiation();
  const loading = loadPyodide({
    indexURL: new URL(".", HOME + files["pyodide.asm.wasm"]).href,
    stdLibURL: HOME + files["stdlib.zip"],
    createPyodideModule: runtime.default,
    lockFileContents: lock,
    packageBaseUrl: HOME,
    env: { PYTHONPATH: PACKAGES },
    ...(kept && fits ? { _loadSnapshot: kept.arrayBuffer() } : { _makeSnapshot: true }),
  });
  const pyodide = await Promise.race([loading, failed]);
  // Pyodide would hold on to all 30 MB of it.
  pyodide._api.config._loadSnapshot = undefined;
  // Files are no part of a snapshot.
  pyodide.unpackArchive(game, "zip", { extractDir: PACKAGES });
  if (!fits) {
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
    pyodide.runPython("import goldener_drache.device.worker");
    const headers = { "Made-In": navigator.userAgent };
    const snapshot = new Response(pyodide.makeMemorySnapshot(), { headers });
    // Without room for it, the next start is merely slow.
    cache.put(HOME + files.snapshot, snapshot).catch(console.warn);
  }
  // Or every start would draw the same numbers as the last.
  pyodide.runPython("import random; random.seed()");
  return pyodide;
}

/**
 * Add one of the archives that a game can start without.
 * @param {any} pyodide
 * @param {string} address
 */
export async function unpack(pyodide, address) {
  pyodide.unpackArchive(await bytesAt(address), "zip", { extractDir: PACKAGES });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

/** @param {string} address */
async function bytesAt(address) {
  return (await fetch(HOME + address)).arrayBuffer();
}
