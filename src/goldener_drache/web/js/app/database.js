/** The app's IndexedDB database: its format, and the way to run a transaction on it. */

const NAME = "drache";

/**
 * Each step leads from one format to the next, and the number of steps is the format's version.
 * Add steps, and never change one: devices have run it.
 * @type {((database: IDBDatabase, upgrade: IDBTransaction) => void | Promise<void>)[]}
 */
const STEPS = [
  (database) => {
    database
      .createObjectStore("tables", { keyPath: "head.table" })
      .createIndex("owners", "owners", { multiEntry: true });
    database.createObjectStore("entries", { keyPath: ["table", "number"] });
    database.createObjectStore("boards", { keyPath: "id" }).createIndex("owner", "owner");
    database.createObjectStore("settings");
  },
  (database) => {
    database.createObjectStore("households");
    database
      .createObjectStore("results", { keyPath: ["owner", "table"] })
      .createIndex("owner", "owner");
  },
  async (database, upgrade) => {
    const all = (/** @type {string} */ name) => answer(upgrade.objectStore(name).getAll());
    const tables = upgrade.objectStore("tables");
    tables.deleteIndex("owners");
    for (const row of await all("tables")) tables.put({ ...row, place: row.head.updated_at });
    tables.createIndex("place", "place");

    const items = database.createObjectStore("items", { keyPath: ["owner", "kind", "id"] });
    const owners = await answer(upgrade.objectStore("households").getAllKeys());
    for (const [index, text] of (await all("households")).entries()) {
      items.put({ owner: owners[index], kind: "players", id: "", text });
    }
    for (const { owner, table, text } of await all("results")) {
      items.put({ owner, kind: "result", id: table, text });
    }
    const boards = (await all("boards")).sort((a, b) => a.created_at - b.created_at);
    for (const [index, { owner, id, text }] of boards.entries()) {
      // A board's place in the order goes into its JSON, unread, since it may be damaged.
      const born = JSON.stringify([0, String(index).padStart(5, "0")]);
      items.put({ owner, kind: "board", id, text: `{"born":${born},${text.slice(1)}` });
    }
    for (const name of ["households", "results", "boards"]) database.deleteObjectStore(name);
    database.createObjectStore("unsent", { keyPath: ["owner", "partner", "id", "kind"] });
  },
];

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, STEPS.length);
    request.onupgradeneeded = async ({ oldVersion }) => {
      const upgrade = /** @type {IDBTransaction} */ (request.transaction);
      try {
        for (const step of STEPS.slice(oldVersion)) await step(request.result, upgrade);
      } catch (error) {
        console.warn(error);
        if (!upgrade.error) upgrade.abort(); // so that the old format stays whole
      }
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      // A newer version of the app must not wait for this one.
      database.onversionchange = () => database.close();
      resolve(database);
    };
  });
  return connection;
}

/**
 * Do all of the work or none of it. The answer comes only once it is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {string[]} names of the object stores that `work` gets
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work may await nothing but `answer`
 * @returns {Promise<T>}
 */
export async function transact(mode, names, work) {
  const begin = async () => {
    try {
      return (await connect()).transaction(names, mode, { durability: "strict" });
    } catch (error) {
      connection = null;
      throw error;
    }
  };
  // iOS closes the connection of an app that has been in the background.
  const transaction = await begin().catch(begin);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
  });
  const worked = work(...names.map((name) => transaction.objectStore(name))).catch((error) => {
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  });
  const [result] = await Promise.all([worked, committed]);
  if (mode === "readwrite") dispatchEvent(new Event("wrote"));
  return result;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * All the keys that begin with these parts.
 * @param {string[]} parts
 */
export function within(...parts) {
  return IDBKeyRange.bound(parts, [...parts, []]);
}
