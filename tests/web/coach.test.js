import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { adviceCard, planArrows, planCard } from "../../src/goldener_drache/web/js/coach/advice.js";
import { seekLessons } from "../../src/goldener_drache/web/js/coach/lessons/seeking.js";
import * as lessons from "../../src/goldener_drache/web/js/coach/lessons/state.js";
import { scene } from "../../src/goldener_drache/web/js/coach/scene.js";
import * as states from "../../src/goldener_drache/web/js/coach/state.js";
import { playAs } from "../../src/goldener_drache/web/js/players/playing.js";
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
  looks: [4, 2, 1],
  resignations: [],
  hide_numbers: [false, false, false],
  comments: {},
  actions: ["start", "start", "start", "pass", "pass", "pass"],
  ending: null,
  start,
  events: [1, 2, 3].map((n) => ({
    n,
    kind: "pass",
    action: "pass",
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
  assert.match(text(shown({}).tray), /Missed win: blow Ziggy south to b2/);
  const stoodIn = shown({ stood_in: true });
  assert.match(text(stoodIn.tray), /^The computer played for Anna: blow Ziggy south to b2/);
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

const line = (action, more) => ({ action, events: replay.events, chance: 0.2, ...more });
const idea = { code: "blocked_stone", line: "worse", step: 1, fields: ["a1", "a2"], stone: 0 };
const taught = {
  index: 3,
  seat: 1,
  good: ["move 1", "storm"],
  position: { ...start, viewer: 1, seats: start.seats.map((one) => ({ ...one, under: null })) },
  better: line("move 1", { proven: "win", turns: 3, winner: 1 }),
  worse: line("move 2"),
  ideas: [{ ...idea, params: { wind: "S", obstacle: "volcano" } }],
};

/** The review is done. Anna has thrown a win away with the first action. */
function studied(query = "", more = {}, costliest = [3]) {
  const game = { ...replay, actions: replay.actions.with(3, "move 2"), ...more };
  const entered = lessons.entered(states.opened(game), new URLSearchParams(query));
  const seats = [costliest, [], []].map((own) => ({ costliest: own, turning_point: own[0] }));
  const done = states.reviewed(entered, { ...slice(3), seats, next: null });
  return lessons.lessonsFound(done, 1, costliest.length ? [taught] : []);
}

const asked = (more) => lessons.lessonOpened(studied("", more), taught, true);

test("the review invites the only person, asks which of several, and leaves a link alone", () => {
  const alone = studied("", { levels: [null, "casual", "casual"] });
  assert.deepEqual([alone.inviting, lessons.lessonsOf(alone)], [true, [0]]);
  const several = scene(studied(), {});
  const [invitation, study] = several.tray;
  assert.deepEqual(Object.keys(buttons(invitation)), ["Whole game", "Anna", "Ben"]);
  assert.deepEqual([study.props.class, text(several.side)], ["withheld", ""]);
  assert.deepEqual(several.arrows, []);
  assert.doesNotMatch(text(several.tray), /Better/);
  assert.deepEqual([studied("at=0").inviting, studied("at=99").at], [false, 3]);
  assert.deepEqual([studied("lesson=2").linked, studied("lesson=99").linked], [2, null]);
});

test("a game with nothing to learn from says so, and one with no engine says why", () => {
  const state = states.changed(studied("", {}, []), { learner: 1 });
  assert.match(text(scene(state, {}).tray), /too short for a lesson/);
  const decisions = Array(6).fill({ ...state.review.decisions[0], kind: "sound" });
  const long = states.changed(state, { review: { ...state.review, decisions } });
  assert.match(text(scene(long, {}).tray), /^Well played!/);
  const deep = lessons.lessonsFound(states.changed(studied(), { learner: 1 }), 1, []);
  assert.match(text(scene(deep, {}).tray), /^This game has no easy lesson/);
  const shown = scene(
    states.reviewStopped(states.changed(states.opened(replay), { inviting: true }), {
      code: "no_engine",
      params: {},
    }),
    {},
  );
  assert.match(text(shown.tray), /^The stronger rivals, hints and lessons do not work/);
  assert.deepEqual([shown.tray[0], buttons(shown.side)], [null, {}]);
  assert.ok(buttons(shown.actions).Lessons["aria-disabled"]);
});

test("the lessons are the three costliest that have a reason, and then the best move", async () => {
  const costs = [0.3, 0.9, 0.01, 0.5, 0.2, 0.1, 0];
  const decisions = costs.map((cost, index) => ({ index, cost, seat: 1 }));
  decisions.push({ index: 7, cost: 1, seat: 2 }, { index: 8, cost: 1, seat: 1, stood_in: true });
  const ask = async (index) => ({ index, has_reason: index !== 3, right: index === 6 });
  const found = await seekLessons({ review: { decisions, seats: [{ best_move: 6 }] } }, 1, ask);
  assert.deepEqual(
    found.map(({ index }) => index),
    [1, 0, 4, 6],
  );
});

test("no mark on the graph covers another", () => {
  const long = states.opened({ ...replay, events: Array(50).fill(replay.events[0]) });
  const decisions = [0.2, 1, 0.3].map((cost, at) => slice(3 + at, { cost }).decisions[0]);
  const highlights = { moments: decisions };
  const { tray } = scene(states.reviewed(long, { ...slice(3), decisions, highlights }), {});
  const places = elements(tray).flatMap(({ props }) => (props.style?.top ? props.style.left : []));
  assert.deepEqual(places, ["2%"]);
});

test("the question shows only what the seat knew, and neither line", () => {
  const { position, arrows, tray, side, status } = scene(asked(), {});
  assert.deepEqual([position.seats.map(({ under }) => under), arrows], [[null, null, null], []]);
  assert.doesNotMatch(text([tray, side, status.text, status.detail]), /a2|b2|blocked|%/);
});

test("any good action is accepted, also after a wrong one", () => {
  const wrong = lessons.attempted(asked(), "move 3");
  assert.match(text(scene(wrong, {}).tray), /^Good try, but that is no sure win\./);
  assert.equal(lessons.attempted(wrong, "storm").mode, "busy");
});

test("a proven win says its turns, and an idea is pointed at where it shows", () => {
  const compared = lessons.compared(asked(), taught, false);
  const at = (step) => scene(lessons.lessonChanged(compared, { line: "worse", step }), {});
  assert.match(text(at(0).tray), /Better: fly south to a2\. That wins within 3 turns/);
  assert.match(text(at(0).tray), /You cannot fly on your south stone: a volcano is in the way\./);
  assert.deepEqual([at(0).marks, at(1).marks, at(2).marks], [[], ["a1", "a2"], []]);
  assert.deepEqual([at(0).markedStones, at(1).markedStones], [[], [0]]);
  assert.deepEqual(at(1).arrows, [{ source: "a1", target: "a2", kind: "blocked" }]);
  assert.deepEqual(lessons.compared(compared, taught, true).done, { 0: false });
});

test("a look at the computer's mistake leaves the lessons with their person", () => {
  const state = states.changed(studied(), { learner: 3 });
  const after = (seat) => lessons.lessonOpened(state, { ...taught, seat }, false).learner;
  assert.deepEqual([after(2), after(1)], [3, 1]);
});

test("a player who hides numbers is told a chance in a word", () => {
  const hiding = asked({ hide_numbers: [true, false, false] });
  const compared = lessons.compared(hiding, taught, false);
  assert.match(text(scene(compared, {}).tray), /Your chance to win: small\./);
  assert.doesNotMatch(text(scene(states.wanting(compared, 0), {}).tray), /%/);
});

test("playing on from a lesson starts in the position on the board", () => {
  const actions = (state) => lessons.gameOnBoard(state).actions.slice(3);
  const compared = lessons.compared(asked(), taught, false);
  assert.deepEqual(actions(asked()), []);
  assert.deepEqual(actions(lessons.lessonChanged(compared, { step: 2 })), ["pass", "pass"]);
});

test("the learner and the finished lessons come back, but not for another game", () => {
  const left = lessons.compared(asked(), taught, true);
  const back = (game) =>
    lessons.entered(states.opened(game), new URLSearchParams("at=1"), lessons.progressOf(left));
  assert.deepEqual([back(left.replay).learner, back(left.replay).done], [1, { 0: true }]);
  assert.deepEqual([back(replay).learner, back(replay).done], [null, {}]);
});

test("the lessons lead only to a missed win that is still to be solved", () => {
  playAs({ id: "p", name: null, dragon: 1 });
  const links = (...solved) => {
    const puzzles = solved.map((solved, id) => ({ id, solved, player: "p", index: 3 }));
    const { side } = scene(states.changed(asked(), { puzzles }), {});
    return elements(side).flatMap(({ props }) => props.href?.match(/^#\/.*/) ?? []);
  };
  assert.deepEqual([links(true, false), links(true)], [["#/puzzle/1"], []]);
});

test("the chances under the graph add up to 100, and only a certainty is 0", () => {
  const shown = (chances) => {
    const { tray } = scene(states.reviewed(states.opened(replay), slice(3, { chances })), {});
    return text(elements(tray).find(({ selector }) => selector === "div.legend")).match(/\d+%/g);
  };
  assert.deepEqual(shown([1 / 3, 1 / 3, 1 / 3]), ["34%", "33%", "33%"]);
  assert.deepEqual(shown([0.998, 0.001, 0.001]), ["98%", "1%", "1%"]);
  assert.deepEqual(shown([0.625, 0.375, 0]), ["63%", "37%", "0%"]);
});
