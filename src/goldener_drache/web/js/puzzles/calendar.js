/** The daily puzzles of the last weeks, as a calendar. */

/** @import { PastPuzzle } from "../api/types.js" */

import { h } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";
import { icon } from "../lib/widgets.js";
import { address } from "./calls.js";

/** @param {PastPuzzle[]} past the oldest first */
export function calendar(past) {
  const weekdays = past
    .slice(0, 7)
    .map(({ date }) => h("small", { "aria-hidden": true }, written(date, { weekday: "short" })));
  const days = past.map(({ id, date, solved }) => {
    const day = dayInWords(date);
    const label = solved ? `${day}: ${t("puzzles.figure.solved")}` : day;
    return h(
      "a",
      { key: date, href: address(`puzzle/${id}`), class: solved && "done", "aria-label": label },
      Number(date.slice(-2)),
      solved && icon("check"),
    );
  });
  return h(
    "details.past",
    null,
    h("summary", null, t("puzzles.past")),
    h("div.calendar", null, weekdays, days),
  );
}

/** @param {string} date as 2026-12-25 */
export function dayInWords(date) {
  return written(date, { day: "numeric", month: "long" });
}

/** @type {(date: string, form: Intl.DateTimeFormatOptions) => string} */
function written(date, form) {
  return new Date(`${date}T12:00`).toLocaleDateString(language(), form);
}
