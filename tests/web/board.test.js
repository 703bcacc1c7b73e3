import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { arrows } from "../../src/goldener_drache/web/js/board/arrows.js";
import { board, boardLayers } from "../../src/goldener_drache/web/js/board/board.js";
import { coast } from "../../src/goldener_drache/web/js/board/coast.js";
import { fieldName } from "../../src/goldener_drache/web/js/board/geometry.js";
import { elements } from "./shapes.js";

const ROWS = ["512345", "......", "......", "......", "..GG.."];
const STEPS = { N: [0, -1], E: [1, 0], SE: [1, 1], S: [0, 1], SW: [-1, 1], W: [-1, 0] };

const all = (shapes, selector) => elements(shapes).filter((one) => one.selector === selector);

test("a mark and its tail have the look of the dragon that would fly, not of its seat", () => {
  const picture = board({
    rows: ROWS,
    dragons: [
      { seat: 1, look: 4, field: "b1" },
      { seat: 2, look: 1, field: "c1" },
    ],
    targets: [{ dragon: 2, field: "b2", wind: "SW" }],
  });
  const [[mark], [tail]] = [all(picture, "g.target"), all(picture, "g.tail")];
  assert.equal(mark.props.class[0], "look-1");
  assert.equal(all(mark, "use")[0].props.href, "#dragon-1");
  assert.equal(tail.props.class, "look-1");
  assert.equal(tail.props.transform, "translate(100 100) translate(50 50) rotate(225)");
});

test("no two labels cover each other, in any flight of five moves", () => {
  const fly = (plan, [column, row]) => {
    if (plan.length < 5) {
      for (const [east, south] of Object.values(STEPS)) {
        const to = [column + east, row + south];
        const [source, target] = [fieldName(column, row), fieldName(...to)];
        fly([...plan, { source, target, kind: "ghost", label: plan.length + 1 }], to);
      }
      return;
    }
    const labels = all(arrows(plan), "circle").map(({ props }) => props);
    assert.equal(labels.length, 5);
    for (const [index, one] of labels.entries()) {
      for (const other of labels.slice(0, index)) {
        const apart = Math.hypot(one.cx - other.cx, one.cy - other.cy);
        assert.ok(apart > one.r + other.r, plan.map(({ target }) => target).join(" "));
      }
    }
  };
  fly([], [6, 6]);
});

test("the coast has a loop for each island and each lake", () => {
  const loops = (rows) => coast(rows).split("Z").length - 1;
  assert.equal(loops(["---"]), 0);
  assert.equal(loops(ROWS), 1);
  assert.equal(loops([".-.", ".-."]), 2);
  assert.equal(loops(["...", ".-.", "..."]), 2);
});

test("a move leaves the landscape's shapes as they are", () => {
  const landscape = (field) => boardLayers({ rows: ROWS, dragons: [{ seat: 1, field }] })[0];
  const [before, after] = [landscape("b1"), landscape("b2")];
  assert.equal(before.children.length, 2);
  for (const [index, shape] of before.children.entries())
    assert.equal(shape, after.children[index]);
});

test("a winner turns to gold, and only a win on the volcano that is not quiet erupts", () => {
  for (const [field, quiet, eruptions] of [
    ["d5", false, 1],
    ["d5", true, 0],
    ["d2", false, 0],
  ]) {
    const picture = board({ rows: ROWS, quiet, dragons: [{ seat: 2, field, state: "winner" }] });
    assert.equal(all(picture, "g.eruption").length, eruptions);
    const gold = all(all(picture, "g.gilding"), "use")[0];
    assert.deepEqual(gold.props, { href: "#dragon-2", class: "look-gold" });
  }
});
