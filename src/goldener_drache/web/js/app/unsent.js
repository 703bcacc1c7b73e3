/** The part of the store that knows what the server has yet to be sent. */

/** @import { Row, Step } from "./store.js" */

import { answer, transact, within } from "./database.js";

/** @typedef {[id: string, kind: string, mark: number]} Unsent */

const SENT_KINDS = ["players", "board", "result", "game"];

/** @type {Record<string, (owner: string, partner: string, more: any) => Promise<unknown>>} */
export const UNSENT = {
  unsent: (owner, partner, /** @type {number} */ limit) =>
    transact("readonly", ["unsent"], async (unsent) => {
      const rows = await answer(unsent.getAll(within(owner, partner), limit));
      return rows.map(({ id, kind, mark }) => [id, kind, mark]);
    }),

  noteSent: (owner, partner, /** @type {Unsent[]} */ sent) =>
    transact("readwrite", ["unsent"], async (unsent) => {
      for (const [id, kind, mark] of sent) {
        const key = [owner, partner, id, kind];
        if ((await answer(unsent.get(key)))?.mark === mark) unsent.delete(key);
      }
    }),

  startOver: (owner, partner) =>
    transact("readwrite", ["tables", "items", "unsent"], async (tables, items, unsent) => {
      unsent.delete(within(owner, partner));
      if (!(await answer(items.get([owner, "partner", partner])))) return;
      const mark = newMark();
      for (const kind of SENT_KINDS) {
        const keys = /** @type {string[][]} */ (
          await answer(items.getAllKeys(within(owner, kind)))
        );
        for (const [, , id] of keys) unsent.put({ owner, partner, id, kind, mark });
      }
      for (const { head, owners } of /** @type {Row[]} */ (await answer(tables.getAll()))) {
        if (owners.includes(owner))
          unsent.put({ owner, partner, id: head.table, kind: "table", mark });
      }
    }),
};

/**
 * Call it while the lists still have the tables that the step takes from them.
 * @param {Record<"tables" | "items" | "unsent", IDBObjectStore>} stores
 * @param {Step} step
 * @param {string} source
 */
export async function noteChanges({ tables, items, unsent }, step, source) {
  const { additions, deleted, unlisted } = step;
  /** @type {(owner: string, kind: string, id: string) => Promise<void>} */
  const note = async (owner, kind, id) => {
    for (const { id: partner } of await answer(items.getAll(within(owner, "partner")))) {
      if (partner !== source) unsent.put({ owner, partner, id, kind, mark: newMark() });
    }
  };
  const ids = [
    ...additions.map(({ head }) => head.table),
    ...deleted,
    ...unlisted.map(([id]) => id),
  ];
  for (const id of ids) {
    /** @type {Row | undefined} */
    const row = await answer(tables.get(id));
    for (const owner of row?.owners ?? []) await note(owner, "table", id);
  }
  const sent = step.items.filter(([, kind]) => SENT_KINDS.includes(kind));
  await Promise.all(sent.map(([owner, kind, id]) => note(owner, kind, id)));
}

function newMark() {
  return Math.floor(Math.random() * 2 ** 48);
}
