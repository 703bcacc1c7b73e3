import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import * as exercise from "../../src/goldener_drache/web/js/teach/exercise.js";
import { lineUp, stoneTapped } from "../../src/goldener_drache/web/js/teach/line-up.js";
import { rulesScene } from "../../src/goldener_drache/web/js/teach/rules.js";
import { tutorialScene } from "../../src/goldener_drache/web/js/teach/scene.js";
import { NAMES } from "../../src/goldener_drache/web/js/teach/tutorial-chapters.js";
import { buttons, elements } from "./shapes.js";

const ROWS = ["512345", "......", "..G..."];
const POSITION = {
  board: { rows: ROWS },
  to_act: 1,
  moves_left: 3,
  seats: [{ field: "b1" }, { field: "c2" }],
  legal_actions: ["move 1", "move 2"],
  choices: [
    { dragon: 1, action: "move 1", source: "b1", target: "b2" },
    { dragon: 2, action: "move 2", source: "c2", target: "c3", gold: true },
  ],
  refusals: {},
};

function chapter(name, step = 0) {
  const index = NAMES.indexOf(name);
  const actions = exercise.actionsBefore(index, step);
  return exercise.begun(index, step, { actions, position: POSITION, events: [] });
}

test("the wanted action is played with the rival's reply, and no other meanwhile", () => {
  const busy = exercise.attempted(chapter("rival"), "move 2");
  assert.deepEqual(exercise.actionsTried(busy).slice(2), ["move 2", "allow"]);
  assert.equal(exercise.attempted(busy, "move 1"), busy);
  assert.deepEqual(tutorialScene(busy, {}).position.choices, []);
  assert.deepEqual(exercise.played(busy, POSITION).actions, chapter("rival", 1).actions);
});

test("a quiz points at its answer only after a slip", () => {
  const quiz = chapter("rival", 1);
  assert.equal(tutorialScene(quiz, {}).pointed, false);
  assert.equal(tutorialScene(exercise.attempted(quiz, "move 2"), {}).pointed, "move-1");
});

test("trying a refused action is a step that plays nothing", () => {
  const { mode, step, actions } = exercise.attempted(chapter("blocked"), "move 1");
  assert.deepEqual([mode, step, actions.length], ["task", 1, 2]);
});

test("the puzzle refuses a gift, and can be tried again once it is lost", () => {
  const puzzle = chapter("win");
  assert.match(tutorialScene(exercise.attempted(puzzle, "move 2"), {}).story, /land on gold/);
  const lost = exercise.played(exercise.attempted(puzzle, "move 1"), { ...POSITION, to_act: 2 });
  assert.ok(buttons(tutorialScene(lost, {}).actions)["Try again"]);
  const again = exercise.retried(lost);
  assert.deepEqual(again.actions, puzzle.actions);
  assert.match(tutorialScene(again, {}).story, /start with a storm/);
});

test("the line-up is done once a southern wind is in front", () => {
  const after = (...winds) => winds.reduce(stoneTapped, lineUp(POSITION)).mode;
  assert.deepEqual([after("N", "N"), after("N", "E"), after("N", "SE")], ["task", "slip", "done"]);
});

test("the rules link to chapters that exist, but not over a game", () => {
  const chapters = (scene) =>
    elements(scene).flatMap(({ props }) => props.href?.match(/tutorial\/(.*)/)?.[1] ?? []);
  const linked = chapters(rulesScene(true));
  assert.ok(linked.length > 3 && linked.every((name) => NAMES.includes(name)));
  assert.deepEqual(chapters(rulesScene(false)), []);
});
