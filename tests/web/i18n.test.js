import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { isolated, listed, t } from "../../src/goldener_drache/web/js/lib/i18n.js";

test("a name cannot end its isolate early, or keep it open", () => {
  assert.equal(isolated("x\u2069\u202e"), "\u2068x\u202e\u2069");
  assert.equal(isolated("x\u2067\u2066y"), "\u2068x\u2067\u2066y\u2069\u2069\u2069");
  assert.equal(isolated("x\u2029\u202e"), "\u2068x \u202e\u2069");
  assert.equal(isolated("x\u202d"), "\u2068x\u202d\u2069");
  assert.equal(isolated("Ben"), "Ben");
});

test("the names of a list stay apart within a sentence", () => {
  const things = listed(["שרה", "x\u2069\u202e"]);
  const fenced = "\u2068\u2068שרה\u2069 and \u2068x\u202e\u2069\u2069";
  assert.equal(t("puzzle.look_at", { things }), `Look at ${fenced}.`);
});

test("a message agrees with its count by the language's plural rules", () => {
  const days = [0, 1, "1", 1.5, 21].map((count) => t("puzzles.streak", { count }).split(" ")[1]);
  assert.deepEqual(days, ["days", "day", "day", "days", "days"]);
});
