/** The app's IndexedDB database: its format, and the way to run a transaction on it. */

const NAME = "drache";

/**
 * Each step leads from one format to the next, and the number of steps is the format's version.
 * Add steps, and never change one: devices have run it.
 * @type {((database: IDBDatabase) => void)[]}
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
];

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, STEPS.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const step of STEPS.slice(oldVersion)) step(request.result);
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
