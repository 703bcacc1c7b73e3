import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { adviceCard, planArrows, planCard } from "../../src/goldener_drache/web/js/coach/advice.js";
import { scene } from "../../src/goldener_drache/web/js/coach/scene.js";
import * as states from "../../src/goldener_drache/web/js/coach/state.js";
import { buttons, elements, text } from "./shapes.js";

const stone = { id: 0, wind: "S", origin: 1 };
const seat = (number) => ({ seat: number, field: "a1", under: stone, holder: [stone], storms: 2 });
const turn = (mover) => ({ phase: "play", to_act: mover, mover, round: 1, moves_left: 3 });

const start = {
  ...turn(1),
  players: 3,
  board: { name: null, rows: ["531245", "..G..."] },
  seats: [1, 2, 3].map(seat),
  legal_actions: ["storm"],
  choices: [],
  refusals: {},
};

/** Three seats that pass once each. The computer has seat 2. */
const replay = {
  players: 3,
  names: ["Anna", null, "Ben"],
  levels: [null, "casual", null],
  dragons: [4, 2, 1],
  resignations: [],
  comments: {},
  actions: ["start", "start", "start", "pass", "pass", "pass"],
  ending: null,
  start,
  events: [1, 2, 3].map((n) => ({
    n,
    kind: "pass",
    seat: n,
    mover: n,
    stone,
    seats: [],
    // biome-ignore lint/suspicious/noThenProperty: the document's own field
    then: turn((n % 3) + 1),
  })),
};

const word = (action, who = 1) => ({ seat: who, action, dragon: null, source: null, target: null });
const move = (dragon, target) => ({
  ...word(`move ${dragon}`),
  dragon,
  wind: "S",
  source: "a1",
  target,
});
const answer = (action) => ({ ...move(2, "b2"), seat: 2, action });

const advice = {
  seat: 1,
  chances: [0.8, 0.1, 0.1],
  reasons: [{ code: "wins_this_turn", params: {} }],
  plan: [move(1, "a2"), move(2, "b2"), answer("allow"), word("storm"), move(1, "a3")],
  choices: [
    { ...move(1, "a2"), chance: 1, proven: "win" },
    { ...move(2, "b2"), chance: 0.2, proven: null },
  ],
};

function slice(index, more) {
  const decision = { ...advice, index, round: 1, action: "move 2", kind: "missed win", ...more };
  const highlights = { moments: [], winning: [] };
  return { decisions: [decision], highlights, costliest: [], next: index + 1, last_chances: null };
}

test("a storm within a plan is said, and the arrows that need it are not green yet", () => {
  assert.match(text(adviceCard(start, advice)), /After arrow 2, play a storm\./);
  const kinds = (played) => planArrows(advice.plan.slice(played)).map(({ kind }) => kind);
  assert.deepEqual(kinds(0), ["hint", "hint", "ghost"]);
  assert.match(text(planCard(start, advice.plan.slice(3))), /^Now: play a storm\./);
  assert.deepEqual([kinds(3), kinds(4)], [["ghost"], ["hint"]]);
});

test("a move that lightning is expected to stop ends in a cross", () => {
  const arrows = planArrows([move(2, "b2"), answer("lightning"), move(1, "a2")]);
  assert.deepEqual(
    arrows.map(({ kind, label }) => `${kind} ${label}`),
    ["blocked 1", "hint 2"],
  );
});

test("a hint's choices are the player's own chances, and show no dragon", () => {
  const shapes = elements(adviceCard(start, advice));
  const shown = shapes.filter(({ props }) => props["aria-hidden"]).map(text);
  assert.deepEqual(shown, ["Fly", "100%", "Blow Green", "20%"]);
  assert.match(text(shapes[0]), /Your chance:/);
  assert.ok(!shapes.some(({ selector }) => selector.startsWith("svg")));
});

test("the moments are those that the service picked", () => {
  const first = states.reviewed(states.opened(replay), slice(3));
  assert.deepEqual(states.moments(first), []);
  const highlights = { moments: [{ index: 3 }], winning: [] };
  const second = states.reviewed(first, { ...slice(4), highlights });
  assert.deepEqual(states.moments(second), [{ at: 0, decision: first.review.decisions[0] }]);
});

test("nobody is blamed for what the computer played for them", () => {
  const shown = (more) => scene(states.reviewed(states.opened(replay), slice(3, more)), {});
  assert.match(text(shown({}).tray), /Missed win\. Played: blow Casual south to b2/);
  const stoodIn = shown({ stood_in: true });
  assert.match(text(stoodIn.tray), /^The computer played for Anna: blow Casual south to b2/);
  assert.deepEqual(stoodIn.arrows, []);
});

test("a seat has resigned only from its resignation on", () => {
  const { positions } = states.opened({ ...replay, resignations: [{ seat: 3, after: 5 }] });
  assert.deepEqual(
    positions.map(({ seats }) => seats[2].resigned),
    [false, false, true, true],
  );
});

test("playing on offers a person's seat, whatever has been tried", () => {
  const at = (n, more) => states.changed(states.opened(replay), { at: n, ...more });
  const tried = [{ actions: [], events: [], position: { ...start, ...turn(2) } }];
  assert.equal(states.likelySeat(states.trying(at(0), tried)), 1);
  assert.deepEqual([at(1), at(2), at(0, { own: [3] })].map(states.likelySeat), [1, 3, 3]);
});

test("choosing a position ends playing and trying, and stays within the game", () => {
  const playing = states.wanting(states.opened(replay), 1, "playing");
  assert.ok(buttons(scene(playing, {}).actions).Pause);
  const tried = states.trying(playing, [{ actions: [], events: [], position: start }]);
  const { mode, wanted, tried: left } = states.wanting(tried, 99);
  assert.deepEqual([mode, wanted, left], ["looking", 3, []]);
});

test("late advice does not land on another position", () => {
  const tried = { actions: ["a"], events: [], position: start };
  const state = states.trying(states.opened(replay), [tried]);
  assert.equal(scene(states.advised(state, ["b"], advice), {}).arrows.length, 0);
  assert.equal(scene(states.advised(state, tried.actions, advice), {}).arrows.length, 3);
});
