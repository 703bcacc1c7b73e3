import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { Trainer } from "../../src/goldener_drache/web/js/game/trainer.js";
import { Store } from "../../src/goldener_drache/web/js/lib/store.js";

/** A trainer whose requests are answered by the test. Its state lists the events shown. */
function training() {
  const { signal } = new AbortController();
  const store = new Store({ mode: "task", shown: [] }, () => {}, signal);
  const stage = {
    motion: { pause: async () => {} },
    play: async (_, apply) => apply(),
    withdraw() {},
  };
  const requests = [];
  const task = {
    tried: (state) => ({ ...state, mode: "busy" }),
    ask: () => new Promise((resolve, reject) => requests.push({ resolve, reject })),
    actOut: (events, signal) => trainer.play(events, signal, true),
    stepped: (state, event) => ({ ...state, shown: [...state.shown, event] }),
  };
  const trainer = new Trainer(stage, store, task, signal);
  return { trainer, store, requests };
}

const idle = () => new Promise(setImmediate);

test("a second press while a try is judged asks nothing", async () => {
  const { trainer, store, requests } = training();
  trainer.attempt("move 1");
  trainer.attempt("move 2");
  requests[0].resolve(["fly", "pass"]);
  await idle();
  assert.deepEqual([requests.length, store.state.shown], [1, ["fly", "pass"]]);
});

test("after a restart, only the answer to the new try is acted out", async () => {
  const { trainer, store, requests } = training();
  trainer.attempt("move 1");
  await trainer.reset((state) => ({ ...state, mode: "task" }));
  trainer.attempt("move 2");
  requests[0].resolve(["old"]);
  await idle();
  requests[1].resolve(["new"]);
  await idle();
  assert.deepEqual(store.state.shown, ["new"]);
});

test("a try whose request fails can be made again", async () => {
  const { trainer, store, requests } = training();
  trainer.attempt("move 1");
  requests[0].reject(new DOMException("", "AbortError"));
  await idle();
  assert.deepEqual(store.state, { mode: "task", shown: [] });
});

test("an interrupted line stops before its next event", async () => {
  const { trainer, store } = training();
  trainer.stage.motion.pause = () => new Promise(() => {});
  trainer.show((signal) => trainer.play(["fly", "pass"], signal, true));
  await idle();
  await trainer.show();
  assert.deepEqual(store.state.shown, ["fly"]);
});
