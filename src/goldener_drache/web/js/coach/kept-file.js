/** The record that this tab has opened, kept so that it outlasts a reload. */

const KEY = "drache.record";

/** @type {File | null} */
let kept = null;

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function keepFile(name, bytes) {
  kept = new File([bytes], name);
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  try {
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify({ name, data }));
  } catch {
    // Storage is refused or full: the file lasts until the reload.
  }
}

export function keptFile() {
  if (kept) return kept;
  try {
    const { name, data } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name);
  } catch {
    return null;
  }
}
