/** What is wrong with a draft, in words. */

/** @import { Fault, RefusalDocument } from "../api/types.js" */

import { refusalText } from "../api/refusal.js";
import { h } from "../lib/dom.js";
import { listed, t } from "../lib/i18n.js";
import { button, icon } from "../lib/widgets.js";

/** @typedef {{faults: Fault[], failure?: RefusalDocument}} Verdict `failure`: why there is none */

const FIELDS_NAMED = 8;

/** @param {Verdict} verdict */
export function sentences({ faults, failure }) {
  if (failure) return [refusalText(failure)];
  if (!faults.length) return [t("workshop.valid")];
  const missing = faults.filter(({ params }) => params.found === 0);
  const starts = listed(missing.map(({ params }) => `${params.start}`));
  return [
    ...(missing.length ? [t("workshop.fault.missing", { count: missing.length, starts })] : []),
    ...faults.filter((fault) => !missing.includes(fault)).map(inWords),
  ];
}

/** @param {Verdict} verdict */
export function firstFault(verdict) {
  return verdict.faults.length > 0 && sentences(verdict)[0];
}

/**
 * @param {Verdict} verdict
 * @param {() => unknown} askAgain
 */
export function verdictScene(verdict, askAgain) {
  const valid = !verdict.faults.length && !verdict.failure;
  const item = (/** @type {string} */ text) =>
    h("li", null, icon(valid ? "check" : "close"), h("span", null, text));
  return h(
    "div.board-check",
    { class: valid && "valid" },
    h("ul", null, sentences(verdict).map(item)),
    verdict.failure && button(t("try_again"), askAgain, { icon: "again" }),
  );
}

/** @param {Fault} fault */
function inWords({ code, params: { line: _, ...params }, message, fields }) {
  const rest = fields.length - FIELDS_NAMED;
  const more = rest > 0 ? [t("workshop.fault.more", { count: rest })] : [];
  const words = { ...params, fields: listed([...fields.slice(0, FIELDS_NAMED), ...more]) };
  if (code !== "board_start_count") return refusalText({ code, params: words, message });
  return t(`workshop.fault.${fields.length ? "too_many" : "too_few"}`, words);
}
