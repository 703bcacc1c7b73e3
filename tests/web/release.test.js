import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { download } from "../../src/goldener_drache/web/js/app/release.js";

const CONTENT = randomBytes(200000);
const PACKED = gzipSync(CONTENT);
const FILE = {
  address: "python/game.zip",
  bytes: PACKED.length,
  sha256: createHash("sha256").update(PACKED).digest("base64"),
  packed: true,
};

/** The first piece comes last, and all of them slowly by the page's clock. */
async function downloadFrom(page, { mock }) {
  const [stored, sizes] = [[], []];
  let now = 0;
  mock.method(performance, "now", () => (now += 1000));
  globalThis.caches = { open: async () => ({ put: (_, response) => stored.push(response) }) };
  mock.method(globalThis, "fetch", async (_, { headers }) => {
    const [first, last] = headers.get("Range")?.match(/\d+/g).map(Number) ?? [0, Infinity];
    const piece = PACKED.subarray(first, last + 1);
    sizes.push(piece.length);
    if (!first) await new Promise((resolve) => setTimeout(resolve, 20));
    return new Response(piece);
  });
  await download({ page }, [FILE], () => {});
  assert.equal(stored.length, 1);
  assert.ok(CONTENT.equals(Buffer.from(await stored[0].arrayBuffer())));
  return sizes;
}

test("on a slow line a server sends small pieces, so that no move waits behind a whole file", async (t) => {
  assert.ok(Math.max(...(await downloadFrom("<html data-server >", t))) <= 12000);
});

test("a static host is asked for whole files, since it may know no ranges", async (t) => {
  assert.deepEqual(await downloadFrom("<html >", t), [PACKED.length]);
});
