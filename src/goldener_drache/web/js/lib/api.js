/** Requests by method and path. `call` in api/transport.js replaces them. */

import { keyFor, ownerKeys } from "../api/keys.js";
import { Refused, unreachable } from "../api/refusal.js";

export { adoptKey, keepKey, keyFor, ownerKeys } from "../api/keys.js";
export { Refused, refusalText } from "../api/refusal.js";
export { startTable } from "../api/transport.js";

const TIMEOUT_MS = 20000;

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
