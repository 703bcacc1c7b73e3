import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { TRIAL_GAMES } from "../../src/goldener_drache/web/js/api/limits.js";
import { benchScene } from "../../src/goldener_drache/web/js/workshop/bench.js";
import { figures, summary } from "../../src/goldener_drache/web/js/workshop/figures.js";
import { galleryScene } from "../../src/goldener_drache/web/js/workshop/gallery.js";
import * as paint from "../../src/goldener_drache/web/js/workshop/painting.js";
import { pulled } from "../../src/goldener_drache/web/js/workshop/photo.js";
import { rowsOf } from "../../src/goldener_drache/web/js/workshop/sheet.js";
import { DraftKeeper, drafts } from "../../src/goldener_drache/web/js/workshop/shelf.js";
import * as trial from "../../src/goldener_drache/web/js/workshop/trial.js";
import * as work from "../../src/goldener_drache/web/js/workshop/work.js";
import { buttons, elements, text } from "./shapes.js";

const ROWS = ["512345", "......", "..G..."];
const ISLE = { id: "isle", name: "Isle", rows: ROWS, key: "k" };
const SHELF = {
  shipped: [{ id: "classic", name: "Classic", rows: ROWS }],
  own: [ISLE],
};

const open = (id, draft, own = SHELF.own) => work.opened({ ...SHELF, own }, id, draft, "spare");
const at = (column) => ({ column, row: 1 });
const middle = ({ sheet }) => rowsOf(sheet)[1];
const scene = (state) => benchScene(state, { cell: () => ({}) }, true);

test("a drag shows as it goes, and is one step to undo", () => {
  const dragging = paint.dragged(paint.pressed(open("isle"), at(0)), at(2));
  assert.equal(middle(dragging), "......");
  assert.match(JSON.stringify(scene(dragging)), /b2, Volcano/);
  assert.equal(middle(paint.released(paint.cancelled(dragging))), "......");
  const done = paint.released(dragging);
  assert.deepEqual([done.mode, middle(done)], ["resting", "VVV..."]);
  assert.equal(middle(work.stepped(done, "undo")), "......");
  assert.equal(middle(work.stepped(work.stepped(done, "undo"), "redo")), "VVV...");
});

test("a second tap clears a field, and its mirror image", () => {
  const once = paint.tapped({ ...open("isle"), mirror: true }, at(1));
  assert.deepEqual([middle(once), middle(paint.tapped(once, at(1)))], [".V..V.", "......"]);
});

test("a shipped board becomes a draft of its own, and a saved one keeps its address", () => {
  const address = (id) => work.addressOf(paint.tapped(open(id), at(0)));
  assert.deepEqual(["classic", "new", "isle"].map(address), ["spare", "spare", "isle"]);
  assert.equal(work.draftOf(open("isle")), null);
  assert.equal(open("deleted"), null);
});

test("a draft remembers which version it changed, until its changes are dropped", () => {
  const draft = work.draftOf(paint.tapped(open("isle"), at(0)));
  const later = open("isle", draft, [{ ...ISLE, name: "Saved elsewhere" }]);
  assert.equal(later.base.name, "Isle");
  assert.ok(buttons(scene(later))["Drop changes"]);
  const dropped = work.reverted(later);
  assert.deepEqual([dropped.base.name, work.draftOf(dropped)], ["Saved elsewhere", null]);
});

test("a save without an answer is recognised if it arrived", () => {
  const drawn = paint.tapped(open("classic"), at(0));
  const sent = { id: "fresh", name: "My board", rows: rowsOf(drawn.sheet) };
  const draft = work.draftOf({ ...drawn, sent });
  assert.equal(work.savedOf(open("spare", draft)), undefined);
  const arrived = open("spare", draft, [{ ...sent, key: "k" }]);
  assert.deepEqual([work.addressOf(arrived), work.isChanged(arrived)], ["fresh", false]);
  const changedSince = open("spare", draft, [{ ...sent, name: "Renamed", key: "k" }]);
  assert.deepEqual([work.savedOf(changedSince), changedSince.sent], [undefined, undefined]);
});

test("an edit stops a test, and an undo brings its figures back", () => {
  const testing = trial.tested(trial.testToggled(open("isle")), { games: 30 });
  assert.deepEqual([testing.mode, testing.goal], ["testing", 200]);
  const edited = paint.tapped(testing, at(0));
  assert.deepEqual([edited.mode, trial.figuresOf(edited)], ["resting", undefined]);
  assert.equal(trial.figuresOf(work.stepped(edited, "undo")).games, 30);
  const ended = trial.tested(testing, { games: 200 });
  assert.deepEqual([ended.mode, trial.testToggled(ended).goal], ["resting", 400]);
  const nearly = trial.tested(testing, { games: TRIAL_GAMES - 1 });
  assert.equal(trial.testToggled(nearly).goal, TRIAL_GAMES);
});

test("a test in which the games get stuck leads with that", () => {
  const found = { games: 200, level: "level3", favoured: [], hindered: [] };
  assert.match(
    summary({ ...found, undecided: 200 }),
    /^[^.]*\. 200 games got stuck[^.]*\. Open up/,
  );
  assert.doesNotMatch(summary({ ...found, undecided: 200 }), /ahead/);
  assert.match(summary({ ...found, undecided: 1 }), /ahead or behind\. One game got stuck/);
});

test("a board with a fault cannot be saved, played or tested", () => {
  const faults = [{ code: "board_start_count", params: { start: 1, found: 0 }, fields: [] }];
  const found = buttons(scene({ ...open("new"), verdict: { faults } }));
  for (const name of ["Save", "Play", "Start the test"]) assert.ok(found[name]["aria-disabled"]);
});

test("the gallery shows a changed board once, and a damaged one with a way out", () => {
  const unsaved = new Map([["isle", work.draftOf(paint.tapped(open("isle"), at(0)))]]);
  const gallery = galleryScene({ ...SHELF, unsaved, damaged: [{ id: "x", key: "k" }] }, {});
  assert.ok(buttons(gallery).Delete);
  assert.deepEqual(text(gallery).match(/Isle|Not saved/g), ["Isle", "Not saved"]);
});

test("a late answer to a save does not remove what has been drawn since", () => {
  const [early, late] = [0, 1].map((n) => work.draftOf(paint.tapped(open("new"), at(n))));
  const left = new DraftKeeper(undefined);
  left.keep("one", early);
  const reopened = new DraftKeeper(drafts().get("one"));
  reopened.keep("one", late);
  left.keep("one", null);
  assert.deepEqual(drafts().get("one").sheet, late.sheet);
  reopened.keep("one", null);
  assert.equal(drafts().size, 0);
});

test("the seats' wins add up to 100, together with the games that got stuck", () => {
  const shown = (undecided, ...wins) => {
    const seats = wins.map((won) => ({ share: won / 200, interval: [0, 1] }));
    const rest = { fair_share: 0.5, mean_rounds: 7, usual_rounds: [5, 9], tally: { landings: {} } };
    const found = { games: 200, level: "level3", favoured: [], hindered: [], undecided, seats };
    const rows = elements(figures({ ...found, ...rest }, ROWS)).filter(
      (one) => one.selector === "b",
    );
    return text(rows).match(/\d+(?=%)/g);
  };
  assert.deepEqual(shown(0, 107, 93), ["54", "46"]);
  assert.deepEqual(shown(40, 101, 59), ["51", "29"]);
});

test("a photo follows one finger, stays under two, and cannot be lost", () => {
  const placed = (from, to) => {
    const points = (list) => list.map(([x, y]) => ({ x, y }));
    const photo = { x: 5, y: 5, size: 10, turn: 0 };
    const { x, y, size, turn } = pulled(photo, points(from), points(to), { width: 10, height: 10 });
    return [x, y, size, turn].map(Math.round);
  };
  assert.deepEqual(placed([[1, 1]], [[3, 2]]), [7, 6, 10, 0]);
  assert.deepEqual(
    placed(
      [
        [4, 5],
        [5, 5],
      ],
      [
        [4, 5],
        [4, 7],
      ],
    ),
    [4, 7, 20, 90],
  );
  assert.deepEqual(placed([[1, 1]], [[99, 1]]), [10, 5, 10, 0]);
  assert.equal(
    placed(
      [
        [4, 5],
        [6, 5],
      ],
      [
        [5, 5],
        [5.01, 5],
      ],
    )[2],
    4,
  );
});
