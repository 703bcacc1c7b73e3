/** The carrier of an app that has a server. It sends each call to the side that drives its table. */

/** @import { Args, Carrier, UseCase } from "../api/transport.js" */
/** @import { TableDocument as Table } from "../api/types.js" */
/** @import { Side } from "./sides.js" */

import { http } from "../api/http.js";
import { ownerKeys, storedKeys } from "../api/keys.js";
import { NEED_SERVER, ROUTES } from "../api/routes.js";
import { remember, setting } from "../lib/settings.js";
import { isOwnBot } from "../players/rivals.js";
import { device } from "./carrier.js";
import { heed, heeded, isOutage } from "./mismatch.js";
import { keepPosition, lastPosition } from "./positions.js";
import {
  findSide,
  forgetSides,
  isAtHome,
  keysAtHome,
  moveToServer,
  onDevice,
  sideOf,
} from "./sides.js";
import { status, tell } from "./status.js";
import { catchUp, keepInStep, step, stepSoon } from "./steps.js";

/** These move a table to the server for good. */
const GIVING_A_SEAT = ["free_seat", "seat_link"];
/** The server must know the players who sit down by these. */
const SEATING = ["create_table", "join"];
/** Of a finished game with others, the device answers all else. */
const LIVE = ["read_table", "rematch"];
const LAST_POSITION_AFTER_MS = 2000;
const ALONE_AFTER_MS = 5000;
const BOTS_TURN_MS = 500;

/** @type {Map<() => unknown, string>} what starts each open watch anew, and its table */
const watches = new Map();
/** @type {Set<Promise<unknown>>} calls to the server, for as long as it plays the device's part */
const underWay = new Set();
/** @type {Set<string>} the tables that have opened with their last position */
const unanswered = new Set();
/** @type {Promise<unknown>} calls wait for this while a household comes home */
let moving = Promise.resolve();

export function startRouter() {
  addEventListener("hashchange", forgetSides);
  for (const key of setting("at_home")) keysAtHome.add(key);
  tell({ copy: setting("copy"), atHome: isAtHome(storedKeys()[0]) });
  keepInStep(async (key) => {
    await heeded(catchUp(key), false);
    if (!keysAtHome.has(key)) await bringHome(key);
    if (key === ownerKeys()[0]) tell({ atHome: true, mismatch: null });
  });
}

/** @type {Carrier} */
export const router = {
  isServer: true,

  offers: (name, table) => !onDevice.has(table) || GIVING_A_SEAT.includes(name),

  ready: async (key) => isAtHome(key) && device.ready?.(key),

  async call(name, args, key, signal) {
    if (!isAtHome(key)) await moving;
    if (!isAtHome(key)) return inPlaceOfDevice(name, args, key, signal);
    const side = args.table ? await sideOf(args.table, key) : "device";
    const isShared = side === "server" || (side === "both" && LIVE.includes(name));
    if (isShared && name === "read_table") return readShared(args, key, side);
    const isInviting = args.seats?.some(
      (/** @type {Args} */ seat) => seat.kind === "open" || isOwnBot(seat.level),
    );
    const isForServer = isInviting || NEED_SERVER.includes(name) || name === "bring_players";
    const asked =
      isShared || isForServer
        ? heeded(callServer(name, args, key, side, signal))
        : device.call(name, args, key, signal);
    // A seat's moves are sent when the game ends or is left, and now and then.
    return ROUTES[name][0] === "GET" || args.seat ? asked : asked.finally(stepSoon);
  },

  watch(watch, watcher) {
    const { table, key, signal } = watch;
    let [current, refresh] = [new AbortController(), async () => {}];
    /** @type {Table | undefined} */
    let latest;
    const begin = async () => {
      current.abort();
      current = new AbortController();
      const ended = current.signal;
      const side = await sideOf(table, key).catch(() => "device");
      if (ended.aborted) return;
      const [isHere, version] = [side === "device" || onDevice.has(table), latest?.version ?? 0];
      const news = (/** @type {Table} */ now) => {
        if (ended.aborted) return;
        if (now.version < version) location.reload(); // the other side's log had an aside more
        const kept = !isHere && isAtHome(key) && keepPosition(now);
        // The ending's questions go to the device, once the game has come home.
        if (now.is_over && !latest?.is_over && isAtHome(key)) {
          if (side === "server") findSide(table, key, Promise.all([kept, catchUp(key)]));
          else stepSoon();
        }
        latest = now;
        watcher.news(now);
      };
      watcher.online(!unanswered.delete(table));
      refresh = (isHere ? device : http).watch(
        { ...watch, signal: ended },
        { ...watcher, news, gone: (refused) => watcher.gone(heed(refused)) },
      );
    };
    watches.set(begin, table);
    signal.addEventListener("abort", () => watches.delete(begin) && current.abort());
    begin();
    return () => refresh();
  },
};

/** @type {(name: UseCase, args: Args, key: string, side: Side, signal?: AbortSignal) => Promise<any>} */
async function callServer(name, args, key, side, signal) {
  const table = side === "device" && GIVING_A_SEAT.includes(name) ? args.table : null;
  const players = (args.seats ?? [args]).flatMap((/** @type {Args} */ seat) => seat.player ?? []);
  if (table || SEATING.includes(name)) {
    const { text: file } = await device.call("pack_table", { players, table }, key);
    await http.call("prepare_table", { file }, key);
  }
  if (name === "bring_players") await catchUp(args.key);
  if (name.endsWith("_pairing")) await step(key);
  const answer = await http.call(name, args, key, signal);
  if (table) {
    moveToServer(table);
    for (const begin of watches.keys()) begin();
  }
  // The page asks the device next, and expects it to know.
  if (table || name === "bring_players" || name === "delete_table") {
    await catchUp(key).catch(console.warn);
  }
  return answer;
}

/**
 * A server that is silent holds nobody up for long: the watch says that it is missing.
 * @type {(args: Args, key: string, side: Side) => Promise<Table>}
 */
async function readShared(args, key, side) {
  const isOver = side === "both";
  const last = await (isOver ? device.call("read_table", args, key) : lastPosition(args.table));
  const asked = heeded(http.call("read_table", args, key));
  if (!last) return asked;
  const table = await Promise.race([
    asked.catch((error) => (isOver || isOutage(error) ? null : Promise.reject(error))),
    new Promise((resolve) => setTimeout(resolve, LAST_POSITION_AFTER_MS)),
  ]);
  // A server that was restored from a backup may not know that the game has ended.
  if (table && (table.is_over || !isOver)) return table;
  (isOver ? onDevice : unanswered).add(args.table);
  return last;
}

/** @type {Carrier["call"]} */
async function inPlaceOfDevice(name, args, key, signal) {
  const asked = heeded(http.call(name, args, key, signal));
  underWay.add(asked);
  const canGoAlone = () => status.state.canStart && !status.state.trouble;
  // A call with a signal may be long by its nature.
  const silence = new Promise((resolve) =>
    setTimeout(() => !signal && canGoAlone() && resolve(null), ALONE_AFTER_MS),
  );
  const answer = await Promise.race([asked, silence])
    .catch((error) => (isOutage(error) && canGoAlone() ? null : Promise.reject(error)))
    .finally(() => underWay.delete(asked));
  if (answer) return answer;
  tell({ isAlone: true });
  return router.call(name, args, key, signal);
}

/**
 * The device takes its own tables over, at a moment when the server is about to move no bot.
 * @param {string} key
 */
async function bringHome(key) {
  const move = async () => {
    await Promise.allSettled(underWay);
    for (const table of watches.values()) {
      const { seats, to_act } = await http.call("read_table", { table }, key).catch(() => ({}));
      if (to_act && (seats[to_act - 1].level || seats[to_act - 1].stand_in)) return false;
    }
    await catchUp(key);
    remember("at_home", [...new Set([...setting("at_home"), ...keysAtHome.add(key)])]);
    tell({ isAlone: false });
    forgetSides();
    for (const begin of watches.keys()) begin();
    return true;
  };
  for (;;) {
    const moved = move();
    moving = moved.catch(() => {});
    if (await moved) return;
    await new Promise((resolve) => setTimeout(resolve, BOTS_TURN_MS));
  }
}
