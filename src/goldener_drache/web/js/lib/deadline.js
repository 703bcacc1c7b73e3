/** How much of a slow game's time is left, so that the table and the list of games agree. */

/**
 * Days are rounded down, and never promise more than there is. The count is 0 once time is up.
 * @param {number} days all that the clock gives
 * @param {string} deadline
 * @returns {{unit: "hour" | "day", count: number}}
 */
export function untilDeadline(days, deadline) {
  const left = Math.ceil((Date.parse(deadline) - Date.now()) / 3_600_000);
  const hours = Math.max(0, Math.min(days * 24, left));
  return hours < 48
    ? { unit: "hour", count: hours }
    : { unit: "day", count: Math.floor(hours / 24) };
}
