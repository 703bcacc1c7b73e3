/** MDN's compatibility data. A feature is a path in it, such as "api.AbortSignal.timeout_static". */

import { createRequire } from "node:module";

/**
 * A feature at a place in a file. `prefixes` are those with which it is also written there.
 * @typedef {{file: string, line: number, feature: string, prefixes?: string[]}} Use
 */

const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

const entry = (feature) => feature.split(".").reduce((group, name) => group?.[name], DATA);

/** The first of these that MDN knows. */
export function known(...features) {
  return features.find((feature) => entry(feature)?.__compat);
}

/** The feature with this name that lies least deep in a group. */
export function nearest(group, name) {
  const within = (path) => Object.keys(entry(path)).filter((key) => key !== "__compat");
  for (let level = [group]; level.length; ) {
    const found = known(...level.map((path) => `${path}.${name}`));
    if (found) return found;
    level = level.flatMap((path) => within(path).map((key) => `${path}.${key}`));
  }
}

/**
 * @param {string | undefined} feature
 * @param {Record<string, string>} browsers the oldest version of each
 * @param {string[]} [prefixes]
 * @returns {string[]} those of the browsers that lack the feature
 */
export function lackedBy(feature, browsers, prefixes = []) {
  const support = feature && entry(feature)?.__compat?.support;
  if (!support) return [];
  const has = (browser, oldest) =>
    [support[browser]].flat().some(({ version_added, version_removed, ...how }) => {
      if (how.flags || how.alternative_name) return false;
      if (how.prefix && !prefixes.includes(how.prefix)) return false;
      // An entry also ends where a better one begins.
      const ended = version_removed && isAtMost(version_removed, oldest);
      return version_added && isAtMost(version_added, oldest) && !ended;
    });
  return Object.entries(browsers)
    .filter(([browser, oldest]) => !has(browser, oldest))
    .map((pair) => pair.join(" "));
}

function isAtMost(version, limit) {
  return version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;
}
