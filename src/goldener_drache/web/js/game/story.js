/** The others' turns in one line, such as "Flora pushed you back twice." */

/** @import { GameEvent } from "../api/types.js" */
/** @import { Position } from "../types.js" */
/** @typedef {{kind: string, mover: number, dragon: number, count: number}} Deed */

import { listed, t } from "../lib/i18n.js";
import { gain, isSetback } from "./trail.js";
import { nameOf } from "./words.js";

/** The kinds of deed, the most telling first. */
const KINDS = [
  "pushed_you",
  "nearer",
  "pushed",
  "helped_you",
  "moved_you",
  "further",
  "helped",
  "stopped",
  "moved",
  "flew",
  "passed",
];

/**
 * Each mover's chief deed, or two of the only mover. What matters most comes first, since a small
 * screen may cut the line short.
 * @param {Position} position
 * @param {GameEvent[]} events
 * @param {number[]} own
 */
export function story(position, events, own) {
  const movers = [...new Set(events.flatMap(({ mover }) => mover ?? []))];
  const done = movers.map((mover) => deeds(events, mover, own.length === 1 ? own[0] : null));
  const name = (/** @type {Deed} */ { mover }) => nameOf(position, mover);
  const words = (/** @type {Deed} */ { kind, dragon, count }) =>
    t(`story.${kind}`, { count, times: times(count), name: nameOf(position, dragon) });
  if (done.length === 1 && done[0].length > 1) {
    const [one, other] = done[0];
    return t("story.both", { name: name(one), one: words(one), other: words(other) });
  }
  const best = done.flatMap((all) => all.slice(0, 1)).sort(byWeight);
  const sentence = (/** @type {Deed} */ deed) =>
    t("story.one", { name: name(deed), deed: words(deed) });
  const pushes = best.filter(({ kind }) => kind === "pushed_you");
  if (pushes.length < 2) return best.map(sentence).join(" ");
  const count = pushes.reduce((sum, push) => sum + push.count, 0);
  const pushed = t("story.all_pushed_you", {
    names: listed(pushes.map(name)),
    times: times(count),
  });
  return [pushed, ...best.slice(pushes.length).map(sentence)].join(" ");
}

/** @param {number} count */
function times(count) {
  return t(count === 2 ? "story.twice" : "story.times", { count });
}

/** @type {(one: Deed, other: Deed) => number} */
function byWeight(one, other) {
  return KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind) || other.count - one.count;
}

/**
 * What one mover did to each dragon, all flights taken together.
 * @param {GameEvent[]} events
 * @param {number} mover
 * @param {number | null} you
 * @returns {Deed[]} the most telling first
 */
function deeds(events, mover, you) {
  const made = events.filter((event) => event.mover === mover);
  const all = made.filter(({ kind }) => kind === "fly");
  /** @type {(kind: string, count?: number, dragon?: number) => Deed} */
  const deed = (kind, count = 1, dragon = mover) => ({ kind, mover, dragon, count });
  const found = [...new Set(all.flatMap(({ dragon }) => dragon ?? []))].map((dragon) => {
    const flights = all.filter((flight) => flight.dragon === dragon);
    const gained = flights.reduce((sum, flight) => sum + gain(flight), 0);
    const whom = dragon === you ? "_you" : "";
    if (dragon === mover) {
      return deed(gained > 0 ? "nearer" : gained < 0 ? "further" : "flew", Math.abs(gained));
    }
    if (gained < 0) return deed(`pushed${whom}`, flights.filter(isSetback).length, dragon);
    return deed(`${gained ? "helped" : "moved"}${whom}`, 1, dragon);
  });
  if (made.some(({ kind }) => kind === "veto")) found.push(deed("stopped"));
  if (made.some(({ kind }) => kind === "pass")) found.push(deed("passed"));
  return found.sort(byWeight);
}
