/** The screen stays on during a game: nobody touches it while a rival thinks. */

/** @param {AbortSignal} signal ends it */
export function stayAwake(signal) {
  const hold = async () => {
    if (document.hidden) return;
    // A device that saves power refuses, which is its right.
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  };
  // The browser lets go whenever the page is hidden.
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
