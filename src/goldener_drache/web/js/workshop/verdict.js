/** What the server finds wrong with a draft. */

/** @import { Refusal } from "../types.js" */

import { Refused, refusalText, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { announce } from "../lib/notice.js";
import { button, icon } from "../lib/widgets.js";

/** @typedef {Refusal & {fields: string[]}} Fault */

const FIELDS_NAMED = 8;

export class Verdict {
  /** @type {Fault[]} */
  faults = [];
  /** @type {Refusal | null} why there is no verdict */
  #failure = null;
  /** @type {string[]} */
  #rows = [];
  /** @type {Promise<void> | undefined} */
  #asking;

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /**
   * Bring the verdict up to date with these rows.
   * @param {string[]} rows
   */
  follow(rows) {
    if (`${rows}` !== `${this.#rows}`) this.#asking = this.#ask(rows);
    return this.#asking;
  }

  /** @param {string[]} rows */
  async #ask(rows) {
    const opening = !this.#rows.length;
    this.#rows = rows;
    const answer = await request("POST", "boards/check", { body: { rows } }).catch((error) => {
      if (error instanceof Refused) return { faults: [], failure: error.refusal };
      throw error;
    });
    if (rows !== this.#rows) return;
    const before = this.sentences().join(" ");
    this.faults = answer.faults;
    this.#failure = answer.failure ?? null;
    const now = this.sentences().join(" ");
    if (!opening && now !== before) announce(now);
    this.draw();
  }

  sentences() {
    if (this.#failure) return [refusalText(this.#failure)];
    if (!this.faults.length) return [t("workshop.valid")];
    const missing = this.faults.filter(({ params }) => params.found === 0);
    const starts = listed(missing.map(({ params }) => `${params.start}`));
    return [
      ...(missing.length ? [t("workshop.fault.missing", { count: missing.length, starts })] : []),
      ...this.faults.filter((fault) => !missing.includes(fault)).map(inWords),
    ];
  }

  section() {
    const valid = !this.faults.length && !this.#failure;
    const item = (/** @type {string} */ text) =>
      h("li", null, icon(valid ? "check" : "close"), h("span", null, text));
    return h(
      "div.board-check",
      { class: valid && "valid" },
      h("ul", null, this.sentences().map(item)),
      this.#failure && button(t("try_again"), () => this.#ask([...this.#rows]), { icon: "again" }),
    );
  }
}

/** @param {Fault} fault */
function inWords({ code, params: { line: _, ...params }, message, fields }) {
  const rest = fields.length - FIELDS_NAMED;
  const more = rest > 0 ? [t("workshop.fault.more", { count: rest })] : [];
  const words = { ...params, fields: listed([...fields.slice(0, FIELDS_NAMED), ...more]) };
  if (code !== "board_start_count") return refusalText({ code, params: words, message });
  return t(`workshop.fault.${fields.length ? "too_many" : "too_few"}`, words);
}
