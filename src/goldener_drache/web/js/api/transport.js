/** All that the page asks of the game's service, wherever that runs. */

/** @import { Calls, TableDocument as Table } from "./types.js" */
/** @import { Refused } from "./refusal.js" */

import { http } from "./http.js";
import { keepKey, keyFor, ownerKeys } from "./keys.js";
import { NEED_SERVER } from "./routes.js";

/**
 * @typedef {keyof Calls} UseCase
 * @typedef {Record<string, any>} Args
 *
 * @typedef {object} Watcher
 * @property {(table: Table) => void} news gets what a screen may show, at every change
 * @property {(online: boolean) => void} online whether the service can be reached
 * @property {(refused: Refused) => void} gone the table will not come back
 *
 * @typedef {object} Watch
 * @property {string} table
 * @property {string} key
 * @property {() => number} after the last event that the page has; only later ones are sent
 * @property {AbortSignal} signal ends the watch
 *
 * @typedef {object} Carrier one way to reach the service. It fails with `Refused`
 * @property {boolean} isServer other devices can reach the same service
 * @property {(name: UseCase, table: string) => boolean} offers what needs a server, at this table
 * @property {(name: UseCase, args: Args, key: string, signal?: AbortSignal) => Promise<any>} call
 * @property {(key: string) => Promise<unknown>} [ready] waits for a service that is still starting
 * @property {(watch: Watch, watcher: Watcher) => () => Promise<void>} watch see `watch` below
 */

let carrier = http;

/** @param {Carrier} choice the app's: its worker, or a router that picks a side for each table */
export function carryBy(choice) {
  carrier = choice;
}

/** Whether other devices can be reached, given a connection. */
export function hasServer() {
  return carrier.isServer;
}

/**
 * Whether a use case can be called at this table.
 * @param {UseCase} name
 * @param {string} table
 */
export function offers(name, table) {
  return !NEED_SERVER.includes(name) || carrier.offers(name, table);
}

/**
 * Run one of the service's use cases, as in `call("act", { table, seat, step, action })`.
 * @template {UseCase} Name
 * @param {Name} name
 * @param {Calls[Name]["args"]} [args]
 * @param {object} [options]
 * @param {string} [options.key] by default the key for `args.table`, or else the current one
 * @param {AbortSignal} [options.signal] without one, the call gives up after a while
 * @returns {Promise<Calls[Name]["answer"]>}
 */
export function call(name, args = {}, { key, signal } = {}) {
  const table = "table" in args ? args.table : undefined;
  key ??= table ? keyFor(table) : ownerKeys()[0];
  return carrier.call(name, args, key, signal);
}

/**
 * Follow a table. `news` gets each event once and in order, and never an older document.
 * @param {Pick<Table, "id" | "version" | "last_event">} table as it was last read
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} looks for news at once; it never fails
 */
export function watch({ id, version, last_event: seen }, watcher, signal) {
  const end = new AbortController();
  signal.addEventListener("abort", () => end.abort());
  const gone = (/** @type {Refused} */ refused) => {
    end.abort();
    watcher.gone(refused);
  };
  const news = (/** @type {Table} */ table) => {
    if (signal.aborted || table.version < version) return;
    const events = table.events.filter(({ n }) => n > seen);
    [version, seen] = [table.version, table.last_event];
    watcher.news({ ...table, events });
  };
  const wanted = { table: id, key: keyFor(id), after: () => seen, signal: end.signal };
  return carrier.watch(wanted, { ...watcher, news, gone });
}

/**
 * Create a table and go to it.
 * @param {Calls["create_table"]["args"]} args
 */
export function startTable(args) {
  return goToNewTable(() => call("create_table", args));
}

/** @param {() => Promise<{id: string}>} create */
export async function goToNewTable(create) {
  let hasLeft = false;
  addEventListener("hashchange", () => (hasLeft = true), { once: true });
  await carrier.ready?.(ownerKeys()[0]);
  // Whoever went elsewhere during a long wait will press again when they want a game.
  if (hasLeft) return;
  const { id } = await create();
  keepKey(id);
  if (hasLeft) return;
  location.hash = `#/table/${id}`;
  // Until the screen knows that it is being left, its button could make a second table.
  await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
}
