import assert from "node:assert/strict";
import { test } from "node:test";

import { readPasted } from "../../src/goldener_drache/web/js/screens/pasted.js";

const HERE = "https://home.example/drache/";
const TABLE = `#/table/${"abc234".repeat(4)}`;
const SEAT = `${TABLE}?claim=${"xyz567".repeat(4)}.${"A-_".repeat(14)}b`;

test("a link is found in a message, and nothing around it", () => {
  for (const hash of [TABLE, SEAT]) {
    for (const text of [HERE + hash, `Play? (${HERE}${hash}).Bye`, `${HERE}index.html${hash}now`]) {
      assert.deepEqual(readPasted(text, HERE), { hash });
    }
  }
  assert.deepEqual(readPasted(`${HERE}#/join/ACDE1234FHJK!`, HERE), { code: "ACDE1234FHJK" });
});

test("a link to another server, or to no game, is not followed", () => {
  for (const base of ["https://home.example/", "https://home.example:81/drache/"]) {
    assert.equal(readPasted(`Come: ${base}${SEAT}`, HERE).elsewhere.href, base + SEAT);
  }
  for (const text of [HERE, HERE + TABLE.slice(0, -1), `${HERE}#key=k`, `http://[${TABLE}`]) {
    assert.equal(readPasted(text, HERE), null);
  }
});

test("a code is passed on as it was typed, or taken from its message", () => {
  assert.deepEqual(readPasted(" acde-1234 fhjk", HERE), { code: " acde-1234 fhjk" });
  assert.deepEqual(readPasted("Come play with ACDE 1234 FHJK", HERE), { code: "ACDE 1234 FHJK" });
});
