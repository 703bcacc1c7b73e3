import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { http } from "../../src/goldener_drache/web/js/api/http.js";
import { keepKey } from "../../src/goldener_drache/web/js/api/keys.js";
import {
  call,
  carryBy,
  hasServer,
  offers,
  watch,
} from "../../src/goldener_drache/web/js/api/transport.js";
import { canInvite } from "../../src/goldener_drache/web/js/table/seating.js";

/** Answer every request with `answer()`, and return the list that gathers the requests. */
function serve(t, answer = () => Response.json({})) {
  const requests = [];
  t.mock.method(globalThis, "fetch", async (url, options) => {
    requests.push({ url, ...options });
    return answer();
  });
  return requests;
}

test("arguments fill the path, and the rest is the body", async (t) => {
  const requests = serve(t);
  keepKey("a/b", "k".repeat(32));
  await call("set_standing", { table: "a/b", seat: 2, answer: "never" });
  const [{ method, url, body, headers }] = requests;
  assert.equal(`${method} ${url}`, "POST api/tables/a%2Fb/seats/2/standing");
  assert.equal(body, '{"answer":"never"}');
  assert.equal(headers.get("Authorization"), `Bearer ${"k".repeat(32)}`);
});

test("the rest of a GET is its query, without what is missing", async (t) => {
  const requests = serve(t);
  await call("read_table", { table: "x", screen: true, after: 0, seat: null });
  assert.equal(requests[0].url, "api/tables/x?screen=true&after=0");
});

test("a file is sent as it is", async (t) => {
  const requests = serve(t);
  const file = new Blob(["1 2"]);
  await call("read_board", { file });
  assert.equal(requests[0].body, file);
});

test("a refusal keeps its code, and a proxy's error page is no answer", async (t) => {
  const refusal = { code: "stale_step", params: {}, message: "too late" };
  const answers = [Response.json(refusal, { status: 409 }), new Response("<p>", { status: 502 })];
  serve(t, () => answers.shift());
  await assert.rejects(call("about"), { status: 409, refusal });
  await assert.rejects(call("about"), { status: 0 });
});

test("a carrier says at which tables it offers what needs a server", (t) => {
  carryBy({ isServer: false, offers: (_, table) => table === "shared" });
  t.after(() => carryBy(http));
  assert.deepEqual([offers("invitation", "shared"), offers("invitation", "own")], [true, false]);
  assert.deepEqual([offers("act", "own"), hasServer()], [true, false]);
});

test("on a server, people can be invited until the game is over", () => {
  assert.equal(canInvite({ id: "x", is_over: false }), true);
  assert.equal(canInvite({ id: "x", is_over: true }), false);
});

test("a watcher gets each event once, and polls while the socket is silent", async (t) => {
  globalThis.WebSocket = class {
    close() {}
  };
  serve(t, () => Response.json({ version: 3, last_event: 2, events: [{ n: 1 }, { n: 2 }] }));
  const leave = new AbortController();
  t.after(() => leave.abort());
  const table = await new Promise((news) => {
    watch({ id: "x", version: 2, last_event: 1 }, { news, online() {} }, leave.signal);
  });
  assert.deepEqual(table.events, [{ n: 2 }]);
});
