/** The transactions behind `device/store.py`. `Store` in `service/ports.py` says what each does. */

import { answer, transact } from "./database.js";

/**
 * @typedef {{table: string, version: number, updated_at: number}} Head
 * @typedef {[owner: string, table: string, text: string, isFinal: boolean]} StoredResult
 * @typedef {{head: Head, entries: string[], owners: string[], results: StoredResult[]}} Addition
 */

/** Carries the id of each table that changes to the other tabs' workers. */
export const otherTabs = new BroadcastChannel("drache tables");

/** @type {Record<string, (...args: any[]) => Promise<unknown>>} */
const OPERATIONS = {
  /** @param {Addition[]} additions */
  async append(additions) {
    const names = ["tables", "entries", "results"];
    const stored = await transact("readwrite", names, async (tables, entries, results) => {
      const rows = await Promise.all(additions.map(({ head }) => answer(tables.get(head.table))));
      const ends = rows.map((row) => row?.head.version ?? 0);
      const fits = additions.every((one, i) => ends[i] + one.entries.length === one.head.version);
      if (!fits) return false;
      additions.forEach(({ head, entries: texts, owners }, i) => {
        tables.put({ head, owners: [...new Set([...(rows[i]?.owners ?? []), ...owners])] });
        for (const [index, text] of texts.entries()) {
          entries.put({ table: head.table, number: ends[i] + index + 1, text });
        }
      });
      for (const addition of additions) await putResults(results, addition.results);
      return true;
    });
    if (stored) otherTabs.postMessage(additions[0].head.table);
    return stored;
  },

  read: (table, after) =>
    transact("readonly", ["tables", "entries"], async (tables, entries) => {
      const [row, found] = await Promise.all([
        answer(tables.get(table)),
        answer(entries.getAll(logOf(table, after))),
      ]);
      const numbered = found.map(({ number, text }) => [number, text]);
      return row && { version: row.head.version, entries: numbered };
    }),

  versions: (/** @type {string[]} */ ids) =>
    transact("readonly", ["tables"], async (tables) => {
      const rows = await Promise.all(ids.map((id) => answer(tables.get(id))));
      return rows.filter(Boolean).map(({ head }) => [head.table, head.version]);
    }),

  async delete(table) {
    await transact("readwrite", ["tables", "entries"], async (tables, entries) => {
      tables.delete(table);
      entries.delete(logOf(table, 0));
    });
    otherTabs.postMessage(table);
  },

  listed: (owner, before, limit) =>
    transact("readonly", ["tables"], async (tables) =>
      (await answer(tables.index("owners").getAll(owner)))
        .map(({ head }) => head)
        .filter((head) => head.updated_at < (before ?? Infinity))
        .sort((a, b) => b.updated_at - a.updated_at)
        .slice(0, limit),
    ),

  unlist: (table, /** @type {string[]} */ gone) =>
    transact("readwrite", ["tables"], async (tables) => {
      /** @type {{owners: string[]} | undefined} */
      const row = await answer(tables.get(table));
      if (row) tables.put({ ...row, owners: row.owners.filter((one) => !gone.includes(one)) });
    }),

  boards: (owner) =>
    transact("readonly", ["boards"], async (boards) =>
      (await answer(boards.index("owner").getAll(owner)))
        .sort((a, b) => a.created_at - b.created_at)
        .map(({ id, text }) => [id, text]),
    ),

  saveBoard: (owner, id, text, replaces, now) =>
    transact("readwrite", ["boards"], async (boards) => {
      const old = await answer(boards.get(id));
      const fits = replaces === null ? !old : old?.owner === owner && old.text === replaces;
      if (fits) boards.put({ id, owner, created_at: old?.created_at ?? now, text });
      return fits;
    }),

  deleteBoard: (owner, id) =>
    transact("readwrite", ["boards"], async (boards) => {
      const isOwn = (await answer(boards.get(id)))?.owner === owner;
      if (isOwn) boards.delete(id);
      return isOwn;
    }),

  household: (owner) =>
    transact("readonly", ["households"], (households) => answer(households.get(owner))),

  saveHousehold: (owner, text, replaces) =>
    transact("readwrite", ["households"], async (households) => {
      const fits = ((await answer(households.get(owner))) ?? null) === replaces;
      if (fits) households.put(text, owner);
      return fits;
    }),

  results: (owner) =>
    transact("readonly", ["results"], async (results) =>
      (await answer(results.index("owner").getAll(owner))).map(({ table, text }) => [table, text]),
    ),

  saveResults: (added) =>
    transact("readwrite", ["results"], (results) => putResults(results, added)),
};

/**
 * @param {IDBObjectStore} results
 * @param {StoredResult[]} added
 */
async function putResults(results, added) {
  for (const [owner, table, text, isFinal] of added) {
    const old = await answer(results.get([owner, table]));
    if (!old?.isFinal) results.put({ owner, table, text, isFinal });
  }
}

/**
 * @param {string} operation
 * @param {string} args as JSON
 * @returns {Promise<string>} its `result`, or the name of its `error`, as JSON
 */
export async function operate(operation, args) {
  try {
    return JSON.stringify({ result: await OPERATIONS[operation](...JSON.parse(args)) });
  } catch (error) {
    console.warn(error);
    return JSON.stringify({ error: /** @type {Error} */ (error).name });
  }
}

/**
 * @param {string} table
 * @param {number} after
 */
function logOf(table, after) {
  return IDBKeyRange.bound([table, after], [table, Infinity], true);
}
