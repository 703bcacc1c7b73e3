import "./browser.js";

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADVICE, GAMES } from "../../src/goldener_drache/web/js/teach/advice.js";

const manual = readFileSync(new URL("../../benchmarks/README.md", import.meta.url), "utf8");

/** How the row of each figure begins in the manual's table. */
const ROWS = {
  both: ["Chooses the dragon"],
  north: ["Lays an N stone"],
  storm: ["Storms only within", "Has both storms"],
  lightning: ["Plays no lightning", "Has both lightning"],
  take: ["With E or W, moves"],
  ahead: ["With E or W, keeps"],
  setup: ["Sets up with the three"],
};

test("How to win gives the figures that the manual has measured", () => {
  assert.ok(manual.includes(`benchmarks.advice --games ${GAMES}\``));
  for (const { name, won, card } of ADVICE) {
    const measured = ROWS[name].map((row) => manual.match(`\\| ${row}.*\\| (\\d+)%`)[1]);
    assert.deepEqual(card ? [won, card] : [won], measured.map(Number), name);
  }
});
