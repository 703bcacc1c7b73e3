/** What the app needs of a browser. */

const HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
/** The smallest module with a vector type. Browsers that know it also have all else that Python uses. */
const USES_VECTORS = new Uint8Array([...HEADER, 1, 5, 1, 96, 0, 1, 123]);

/** @returns {"insecure" | "no_wasm" | "too_old" | "refused" | null} why it cannot run here */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("WebAssembly" in globalThis)) return "no_wasm";
  const recent = "DecompressionStream" in globalThis && "locks" in navigator;
  // Safari 16.4 has vectors, but computes wrong numbers with them. This selector came with 16.5.
  const miscounts = navigator.vendor.startsWith("Apple") && !CSS.supports("selector(:user-valid)");
  if (!recent || miscounts || !WebAssembly.validate(USES_VECTORS)) return "too_old";
  const stores = "serviceWorker" in navigator && "caches" in globalThis;
  return stores && "indexedDB" in globalThis ? null : "refused";
}
