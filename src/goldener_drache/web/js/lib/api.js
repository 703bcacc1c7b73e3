/** Requests to the server, and the credentials that go with them. */

/** @import { Refusal } from "../types.js" */

import { hasMessage, t } from "./i18n.js";
import { remember, setting } from "./settings.js";

const TIMEOUT_MS = 20000;

/** @param {unknown} key */
function isKey(key) {
  return typeof key === "string" && /^[\w-]{32,128}$/.test(key);
}

/** A refusal by the server, or no answer at all (status 0). */
export class Refused extends Error {
  /**
   * @param {Refusal} refusal
   * @param {number} status
   */
  constructor(refusal, status) {
    super(refusal.message);
    this.refusal = refusal;
    this.status = status;
  }
}

/** The keys under which this browser's games and boards are kept, the current one first. */
export function ownerKeys() {
  if (!setting("keys").some(isKey)) {
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    adoptKey([...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return setting("keys").filter(isKey);
}

/**
 * Earlier keys stay, so that a link with a key can never take anyone's games away.
 * @param {string} key
 */
export function adoptKey(key) {
  if (!isKey(key)) return;
  remember("keys", [key, ...setting("keys").filter((other) => other !== key)]);
}

/**
 * The server takes an owner key as the token of everyone who sat down with it.
 * @param {string} table
 */
export function keyFor(table) {
  const known = setting("tables")[table];
  return isKey(known) ? known : ownerKeys()[0];
}

/**
 * Stay with this key at this table, even when the browser is given another.
 * @param {string} table
 * @param {string} [key]
 */
export function keepKey(table, key = ownerKeys()[0]) {
  remember("tables", { [table]: key, ...setting("tables") });
}

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] a file is sent as it is, anything else as JSON
 * @property {string} [key] an owner key other than the current one
 * @property {AbortSignal} [signal] without one, the request gives up after a while
 */

/**
 * @param {string} method
 * @param {string} path after `api/`
 * @param {RequestOptions} [options]
 * @returns {Promise<any>} the answer's JSON
 */
export async function request(method, path, { body, key = ownerKeys()[0], signal } = {}) {
  const headers = new Headers({ "X-Owner-Key": key, Authorization: `Bearer ${key}` });
  if (body) {
    const type = body instanceof Blob ? "application/octet-stream" : "application/json";
    headers.set("Content-Type", type);
  }
  const response = await fetch(`api/${path}`, {
    method,
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw unreachable();
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && (answer || response.status === 204)) return answer;
  throw answer?.code ? new Refused(answer, response.status) : unreachable();
}

/**
 * A request about one table, with this browser's key for it.
 * @param {string} method
 * @param {string} table
 * @param {string} [rest] what follows the table's id
 * @param {unknown} [body]
 */
export function tableRequest(method, table, rest = "", body = undefined) {
  const path = `tables/${encodeURIComponent(table)}${rest}`;
  return request(method, path, { body, key: keyFor(table) });
}

/**
 * Create a table and go to it.
 * @param {object} body
 */
export async function startTable(body) {
  const { id } = await request("POST", "tables", { body });
  keepKey(id);
  location.hash = `#/table/${id}`;
}

/**
 * A refusal in the page's language.
 * @param {Refusal} refusal
 * @param {Record<string, any>} [names] better words for some of its parameters
 */
export function refusalText({ code, params, message }, names = {}) {
  const key = `refusal.${code}`;
  const text = hasMessage(key) ? t(key, { ...params, ...names }) : message;
  return params?.line ? t("refusal_at_line", { line: params.line, text }) : text;
}

function unreachable() {
  return new Refused({ code: "unreachable", params: {}, message: "no answer" }, 0);
}
