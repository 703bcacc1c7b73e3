/** The screen stays on during a game: nobody touches it while a rival thinks. */

/** @param {AbortSignal} signal ends it */
export function stayAwake(signal) {
  /** @type {Promise<WakeLockSentinel | null | undefined>} */
  let held = Promise.resolve(null);
  const hold = () => {
    held = held.then((lock) => {
      if ((lock && !lock.released) || document.hidden || signal.aborted) return lock;
      // A device that saves power refuses, which is its right.
      return navigator.wakeLock?.request("screen").catch(() => null);
    });
  };
  signal.addEventListener("abort", async () => (await held)?.release());
  // The browser lets go whenever the page is hidden.
  document.addEventListener("visibilitychange", hold, { signal });
  // WebKit grants a page's first lock only just after a tap.
  addEventListener("click", hold, { signal, capture: true });
  hold();
}
