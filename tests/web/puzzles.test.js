import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { overviewScene } from "../../src/goldener_drache/web/js/puzzles/overview.js";
import { solverScene } from "../../src/goldener_drache/web/js/puzzles/scene.js";
import * as solving from "../../src/goldener_drache/web/js/puzzles/solving.js";
import { statusOf } from "../../src/goldener_drache/web/js/puzzles/words.js";
import { buttons, elements, text } from "./shapes.js";

const seat = (number, field) => ({
  seat: number,
  field,
  under: { id: 10 * number, wind: "N" },
  holder: [{ id: 10 * number + 1, wind: "S" }],
});
const POSITION = {
  board: { rows: ["512345", "......", "..G..."] },
  viewer: 2,
  to_act: 2,
  mover: 2,
  round: 4,
  moves_left: 3,
  front: "S",
  seats: [seat(1, "b1"), seat(2, "c1")],
  legal_actions: ["move 1", "move 2", "storm"],
  choices: [
    { dragon: 1, action: "move 1", source: "b1", target: "b2" },
    { dragon: 2, action: "move 2", source: "c1", target: "c2" },
  ],
  refusals: {},
};
const PUZZLE = { id: "abc", kind: "win next turn", seat: 2, position: POSITION };
const PLAYER = { id: "p", name: null, dragon: 1 };
const EVENT = { kind: "storm" };

const start = (more) => solving.opened({ ...PUZZLE, ...more }, PLAYER);
const progress = (before, after) => ({ player: PLAYER, before, after, first_try: true });
const answer = (verdict, more) => ({ verdict, events: [], position: POSITION, ideas: [], ...more });
const tried = (state, ...given) => solving.settled(solving.answered(state, ...given));
const helped = (state, help) => solving.helped(state, state.actions, progress(400, 400), help);
const scene = (state) => solverScene(state, {});

test("the solver flies their own dragon, and the rival who had it gets theirs", () => {
  const looks = start().shown.position.seats.map(({ look }) => look);
  assert.deepEqual(looks, [2, 1]);
});

test("a flaw is named when the board shows it, and trying again keeps the right moves", () => {
  const first = tried(start(), "storm", answer("right", { events: [EVENT] }));
  const ideas = [{ code: "stranded", params: {}, step: 1, fields: ["c2"] }];
  const wrong = solving.answered(first, "move 2", answer("wrong", { events: [EVENT], ideas }));
  assert.deepEqual([scene(wrong).marks, scene(wrong).position.choices], [undefined, []]);
  assert.deepEqual(scene(solving.stepped(wrong, EVENT)).marks, ["c2"]);
  const again = solving.retried(solving.settled(wrong));
  assert.deepEqual([again.actions, again.shown], [["storm"], first.shown]);
});

test("the task changes once the next turn has come", () => {
  const later = answer("right", { position: { ...POSITION, round: 5 } });
  assert.equal(scene(tried(start(), "move 1", answer("right"))).status.text, "Win next turn");
  assert.equal(scene(tried(start(), "move 1", later)).status.text, "Now win!");
});

test("a nudge comes before the solution, and says whose stone it means", () => {
  assert.equal(buttons(scene(start()).actions).Solution, undefined);
  const nudged = scene(helped(start(), { nudge: { idea: "stone_taken", fields: [], stone: 10 } }));
  assert.match(nudged.status.detail, /Look at the stone under Green\.$/);
  assert.ok(buttons(nudged.actions).Solution);
});

test("between lightning and allowing, a nudge without an idea asks to think both through", () => {
  const asked = start();
  const question = { dragon: 1, wind: "E" };
  asked.reached = { ...asked.reached, position: { ...asked.reached.position, question } };
  const nudged = helped(asked, { nudge: { idea: null, fields: [], stone: null } });
  assert.match(statusOf(nudged).detail, /^Think both through/);
});

test("the solution leads on only while the solver follows it", () => {
  const guided = helped(start(), { guide: ["move 1", "move 2"] });
  assert.equal(scene(tried(guided, "move 1", answer("right"))).arrows[0].target, "c2");
  assert.deepEqual(tried(guided, "storm", answer("right")).guide, []);
});

test("help for a step that is past is dropped", () => {
  const asked = start();
  const moved = tried(asked, "move 1", answer("right"));
  assert.equal(solving.helped(moved, asked.actions, progress(1, 1), { guide: ["pass"] }), moved);
});

test("the result counts what a wrong try cost, and a second solving is no first try", () => {
  const rated = start({ rating: 500, difficulty: 2 });
  const missed = tried(rated, "move 2", answer("wrong", { progress: progress(400, 370) }));
  const solved = answer("solved", { progress: progress(370, 370) });
  const done = tried(solving.retried(missed), "move 1", solved);
  assert.match(text(scene(done).tray), /Puzzle strength 370 \(−30\)/);
  assert.equal(scene(tried(solving.restarted(done), "move 1", solved)).status.text, "Solved!");
});

test("a solved puzzle says in whole sentences what the trick was, and a beginner gets no rating", () => {
  const step = { action: "move 1", dragon: 1, wind: "S" };
  const said = (idea) => {
    const more = { trick: { step, idea }, progress: { ...progress(400, 450), is_beginner: true } };
    return text(scene(tried(start({ rating: 500 }), "move 1", answer("solved", more))).tray);
  };
  assert.match(said(null), /^The trick was to blow Green south\. After that, nobody could stop/);
  const forced = { code: "forces_rival", params: { seat: 1, dragon: 2, wind: "SE" } };
  assert.match(said(forced), /That way, Green had to blow you south-east, nearer to gold\./);
  assert.doesNotMatch(said(null), /450/);
});

test("missed wins are listed with the open ones first, and have no link to share", () => {
  const win = (id, solved) => ({ id, solved, kind: "defend", players: 2, when: "2027-03-01" });
  const own = [win("done", true), win("open", false)];
  const overview = {
    daily: win("daily", false),
    own,
    past: [],
    kinds: [],
    themes: [],
    player: PLAYER,
  };
  const page = overviewScene({ date: "2027-03-01", overview, daily: PUZZLE }, () => {});
  const links = elements(page).flatMap(({ props }) => props.href?.split("#/puzzle/")[1] ?? []);
  assert.deepEqual(links, ["daily", "open", "done"]);
  const done = tried(start({ own: true }), "move 1", answer("solved"));
  assert.equal(buttons(scene(done).actions).Share, undefined);
});

test("a daily puzzle that was solved on another day is offered to be solved again", () => {
  const daily = { id: "abc", solved: false, kind: "defend", players: 2 };
  const overview = { daily, own: [], past: [], kinds: [], themes: [], player: PLAYER };
  const page = (solved) =>
    text(overviewScene({ date: "2027-03-01", overview, daily: { ...PUZZLE, solved } }, () => {}));
  assert.match(page(true), /Solve it again/);
  assert.doesNotMatch(page(false), /Solve it again/);
});
