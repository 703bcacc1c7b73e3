/** The transactions behind `device/store.py`. `Store` in `service/ports.py` says what each does. */

import { answer, transact, within } from "./database.js";
import { noteChanges, UNSENT } from "./unsent.js";

/**
 * @typedef {{table: string, version: number, updated_at: number}} Head
 * @typedef {{head: Head, entries: string[], owners: string[], place: number | null}} Addition
 * @typedef {[owner: string, kind: string, id: string, text: Stored, replaces: Stored]} Item
 * @typedef {string | null} Stored
 * @typedef {{head: Head, owners: string[], place: number}} Row one place serves all its owners
 *
 * @typedef {object} Step
 * @property {Addition[]} additions
 * @property {Item[]} items
 * @property {string[]} deleted
 * @property {[table: string, owner: string][]} unlisted
 */

/** Carries the id of each table that changes to the other tabs' workers. */
export const otherTabs = new BroadcastChannel("drache tables");

/** @type {Record<string, (...args: any[]) => Promise<unknown>>} */
const OPERATIONS = {
  ...UNSENT,

  /** @type {(step: Step, source: string) => Promise<boolean>} */
  async save(step, source) {
    const { additions, items: changed, deleted, unlisted } = step;
    const names = ["tables", "entries", "items", "unsent"];
    const stored = await transact("readwrite", names, async (tables, entries, items, unsent) => {
      const rows = await Promise.all(additions.map(({ head }) => answer(tables.get(head.table))));
      const olds = await Promise.all(
        changed.map(([owner, kind, id]) => answer(items.get([owner, kind, id]))),
      );
      const ends = rows.map((row) => row?.head.version ?? 0);
      const fits =
        additions.every((one, i) => ends[i] + one.entries.length === one.head.version) &&
        changed.every((item, i) => (olds[i]?.text ?? null) === item[4]);
      if (!fits) return false;
      for (const [i, addition] of additions.entries()) {
        const { head, entries: texts } = addition;
        const owners = [...new Set([...(rows[i]?.owners ?? []), ...addition.owners])];
        tables.put({ head, owners, place: await placeOf(tables, addition, rows[i]) });
        for (const [index, text] of texts.entries()) {
          entries.put({ table: head.table, number: ends[i] + index + 1, text });
        }
      }
      for (const [owner, kind, id, text] of changed) {
        if (text === null) items.delete([owner, kind, id]);
        else items.put({ owner, kind, id, text });
      }
      await noteChanges({ tables, items, unsent }, step, source);
      for (const table of deleted) {
        tables.delete(table);
        entries.delete(logOf(table, 0));
      }
      for (const [table, gone] of unlisted) {
        /** @type {Row | undefined} */
        const row = await answer(tables.get(table));
        if (row) tables.put({ ...row, owners: row.owners.filter((owner) => owner !== gone) });
      }
      return true;
    });
    const touched = [...additions.map(({ head }) => head.table), ...deleted];
    if (stored) for (const table of touched) otherTabs.postMessage(table);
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

  listed: (owner, before, limit) =>
    transact("readonly", ["tables"], (tables) =>
      fromTheTop(tables, before, limit, (row) => row.owners.includes(owner)),
    ),

  places: (owner, /** @type {string[]} */ ids) =>
    transact("readonly", ["tables"], async (tables) => {
      const rows = await Promise.all(ids.map((id) => answer(tables.get(id))));
      return rows.filter((row) => row?.owners.includes(owner)).map((r) => [r.head.table, r.place]);
    }),

  items: (owner, kind, /** @type {string[] | null} */ ids) =>
    transact("readonly", ["items"], async (items) => {
      const rows = await (ids
        ? Promise.all(ids.map((id) => answer(items.get([owner, kind, id]))))
        : answer(items.getAll(within(owner, kind))));
      return rows.filter(Boolean).map(({ id, text }) => [id, text]);
    }),
};

/**
 * @param {IDBObjectStore} tables
 * @param {Addition} addition
 * @param {Row | undefined} row as it was
 */
async function placeOf(tables, { head, owners, place }, row) {
  if (place !== null) return row && !owners.length ? row.place : place;
  const [top] = await fromTheTop(tables, null, 1, (other) => other.head.table !== head.table);
  return top && top.place >= head.updated_at ? top.place + 0.001 : head.updated_at;
}

/**
 * @param {IDBObjectStore} tables
 * @param {number | null} below
 * @param {number} limit
 * @param {(row: Row) => boolean} isWanted
 */
async function fromTheTop(tables, below, limit, isWanted) {
  const range = below === null ? null : IDBKeyRange.upperBound(below, true);
  const request = tables.index("place").openCursor(range, "prev");
  /** @type {Row[]} */
  const rows = [];
  for (let cursor = await answer(request); cursor; cursor = await answer(request)) {
    if (isWanted(cursor.value)) rows.push(cursor.value);
    if (rows.length === limit) break;
    cursor.continue();
  }
  return rows;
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
