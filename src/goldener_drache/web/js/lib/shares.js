/** Shares of one whole that are shown together. */

/**
 * Round them to whole percents that add up to 100%. Only a share of nothing becomes 0%.
 * @param {number[]} shares
 * @returns {number[]} from 0 to 1
 */
export function roundedShares(shares) {
  const whole = sum(shares) || 1;
  const exact = shares.map((share) => (100 * share) / whole);
  const percents = exact.map((percent) => percent && Math.max(1, Math.floor(percent)));
  while (sum(percents) > 100) percents[indexOfMost(percents)]--;
  while (sum(percents) < Math.round(sum(exact))) {
    percents[indexOfMost(exact.map((percent, n) => percent - percents[n]))]++;
  }
  return percents.map((percent) => percent / 100);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @param {number[]} numbers */
function indexOfMost(numbers) {
  return numbers.indexOf(Math.max(...numbers));
}
