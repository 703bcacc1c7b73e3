/** A request that was refused or not answered, and the words for it. */

/** @import { RefusalDocument as Refusal } from "./types.js" */

import { hasMessage, t } from "../lib/i18n.js";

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

/**
 * A refusal in the page's language.
 * @param {Refusal} refusal
 * @param {Record<string, any>} [names] better words for some of its parameters
 */
export function refusalText({ code, params, message }, names = {}) {
  const key = `refusal.${code}`;
  const cause = hasMessage(key) ? t(key, { ...params, ...names }) : message;
  const text = params?.maybe_title ? t("refusal_maybe_title", { text: cause }) : cause;
  return params?.line ? t("refusal_at_line", { line: params.line, text }) : text;
}

export function unreachable() {
  return new Refused({ code: "unreachable", params: {}, message: "no answer" }, 0);
}
