/** Two faults of Pyodide 314.0.8, each worked around where it calls on WebAssembly. */

/** What Pyodide's two tiny wasm-gc modules export. It can do without either. */
const GC_EXPORTS = /trampoline_call|Jsv_GetError_import/;
const TINY_BYTES = 2000;

/**
 * These modules crash the page on iOS 18.2 and some later versions (WebKit bug 293113). An iPad's
 * worker cannot be told from a Mac's, so every WebKit refuses them, up to the one that has
 * `Suspending` and is long past the bug. Call this before `pyodide.mjs` is imported.
 */
export function avoidWasmGc() {
  const { userAgent } = navigator;
  const isWebKit = userAgent.includes("AppleWebKit") && !userAgent.includes("Chrome/");
  if (!isWebKit || "Suspending" in WebAssembly) return;
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(withoutGc(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => new Module(withoutGc(bytes)),
  });
}

/** @param {any} bytes */
function withoutGc(bytes) {
  if (bytes.byteLength < TINY_BYTES && GC_EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe in this browser");
  }
  return bytes;
}

/**
 * If its main module cannot be instantiated, `loadPyodide` logs that and never ends.
 * @returns {Promise<never>} rejects in that case
 */
export function failedInstantiation() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const instantiating = instantiateStreaming(...args);
      instantiating.catch(reject);
      return instantiating;
    };
  });
}
