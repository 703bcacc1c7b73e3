import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { untilDeadline } from "../../src/goldener_drache/web/js/lib/deadline.js";
import { remember } from "../../src/goldener_drache/web/js/lib/settings.js";
import { missed } from "../../src/goldener_drache/web/js/table/absence.js";
import { scene } from "../../src/goldener_drache/web/js/table/scene.js";
import * as to from "../../src/goldener_drache/web/js/table/state.js";
import { elements, text } from "./shapes.js";
import { played, seat, sharedTable, table } from "./tables.js";

const draw = (state) => scene(state, {});
const labels = (state) =>
  elements(draw(state).actions)
    .filter(({ props }) => props.key)
    .map(text);
const bensTurn = (changes) =>
  table({
    pace: "slow",
    acting: null,
    mover: 2,
    to_act: 2,
    seats: [seat(1, true), seat(2, false, { connected: false, ...changes })],
  });

test("a slow game offers to play on only once the other's time is up", () => {
  const waiting = to.opened(bensTurn({ bot_wait: 3600 }), Date.now());
  assert.deepEqual(labels(waiting), ["Answer ahead", "Home"]);
  assert.match(draw(waiting).status.detail, /The game waits/);
  const overdue = to.opened(bensTurn({ bot_wait: 0 }), Date.now());
  assert.deepEqual(labels(overdue), ["Answer ahead", "Play on", "Home"]);
  assert.match(draw(overdue).status.detail, /Ben's time is up/);
});

test("a mover who is called back is told why, and can see it again", () => {
  const veto = played(4, "lightning", { kind: "veto", seat: 2, dragon: 2 });
  const events = [played(3, "move 1"), veto];
  const { status, narration } = draw(to.opened(table({ pace: "slow", events }), 0));
  assert.match(status.detail, /Ben used lightning/);
  assert.deepEqual(narration.events, events);
});

test("a stone that no dragon can take is not offered for laying out", () => {
  const stuck = { pace: "slow", choices: [], legal_actions: ["pass"] };
  const events = [played(4, "lightning", { kind: "veto", seat: 2, dragon: 2 })];
  assert.match(draw(to.opened(table({ ...stuck, events }), 0)).status.detail, /you must pass/);
  const ghosts = [{ action: "move 1", after: table(stuck) }];
  const laid = to.planned(to.opened(table({ pace: "slow" }), 0), ghosts);
  assert.equal(draw(laid).status.detail, "No dragon can fly south: pass.");
});

test("days are rounded down, and whoever is late is told so", () => {
  const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
  const left = [100, 70, 40, -1].map((hours) => Object.values(untilDeadline(3, inHours(hours))));
  assert.equal(left.join(" "), "day,3 day,2 hour,40 hour,0");
  const clock = (hours) =>
    text(draw(to.opened(table({ pace: "slow", days: 3, deadline: inHours(hours) }), 0)).tools[0]);
  assert.deepEqual([clock(70), clock(-1)], ["2 days", "Time is up"]);
});

test("a turn that is laid out stays until the table has it", () => {
  const ghosts = [{ action: "move 1", after: table({ events: [played(1, "move 1")] }) }];
  const laid = to.planned(to.opened(table({ pace: "slow" }), 0), ghosts);
  const cutOff = to.changed(laid, { sending: true, online: false });
  assert.match(draw(cutOff).status.detail, /not sent yet/);
  const failed = to.changed(to.changed(laid, { sending: true }), { sending: false });
  assert.deepEqual([failed.mode, failed.plan.ghosts], ["planning", ghosts]);
  assert.equal(to.received(failed, table({ pace: "slow", step: 3 }), 0).plan, null);
});

test("a shared screen has no way to the mover's sent turn", () => {
  const asked = { acting: null, to_act: 3, question: { dragon: 3 } };
  assert.equal(to.waitingMover(to.opened(table(asked), 0)), 1);
  assert.equal(to.waitingMover(to.opened(sharedTable(asked), 0)), null);
});

test("what was missed begins after the last look here, or the last action anywhere", () => {
  const events = [3, 4, 5, 6].map((n) => played(n, "move 1"));
  const numbers = (changes) => missed(table({ events, seen: 3, ...changes })).map(({ n }) => n);
  assert.deepEqual(numbers(), [4, 5, 6]);
  remember("looked", { t: 4 });
  assert.deepEqual([numbers(), numbers({ seen: 5 }), numbers({ holds: [] })], [[5, 6], [6], []]);
});
