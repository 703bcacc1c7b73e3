import "./browser.js";
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { steps } from "../../src/goldener_drache/web/js/board/steps.js";
import { narration } from "../../src/goldener_drache/web/js/game/narration.js";
import { rewound, trail } from "../../src/goldener_drache/web/js/game/trail.js";
import { remember } from "../../src/goldener_drache/web/js/lib/settings.js";
import { wear } from "../../src/goldener_drache/web/js/players/playing.js";
import { hatOf } from "../../src/goldener_drache/web/js/rivals/hats.js";
import { farewell } from "../../src/goldener_drache/web/js/rivals/voices.js";
import { played, seat, table } from "./tables.js";

const rival = (number, level, changes) =>
  seat(number, false, { kind: "bot", name: null, level, ...changes });
const SEATS = [seat(1, true), rival(2, "level2"), rival(3, "level3")];
const position = (changes) => table({ players: 3, seats: SEATS, round: 2, ...changes });

/** Flights as [mover, dragon, how much nearer to gold, round]; "veto" stands for the third. */
const events = (...all) =>
  all.map(([mover, dragon, gain, round = 1], n) =>
    played(n + 1, gain === "veto" ? gain : `move ${dragon}`, {
      mover,
      dragon,
      round,
      flights: [5, 5 - gain],
    }),
  );
const told = (all, own = [1], changes = {}) => narration(position(changes), all, own);

describe("the story", () => {
  for (const [line, ...flights] of [
    ["Flora pushed you back twice and flew 1 step closer.", [2, 2, 1], [2, 1, -1], [2, 1, -1]],
    ["Ziggy pushed you back. Flora flew 2 steps closer.", [2, 2, 1], [2, 2, 1], [3, 1, -1]],
    ["Flora and Ziggy pushed you back 3 times.", [2, 1, -1], [2, 1, -1], [3, 1, -1]],
    ["Flora moved you and got no closer.", [2, 1, -1], [2, 1, 1], [2, 2, 0]],
    ["Flora flew 1 step back and was stopped by lightning.", [2, 1, "veto"], [2, 2, -1]],
  ]) {
    test(line, () => assert.equal(told(events([1, 1, 1], ...flights)).story, line));
  }

  test("ends with one's own first move, and leaves out what was taken back", () => {
    const all = events([2, 1, -1], [1, 1, 1, 2]);
    assert.deepEqual(told(all).events, []);
    assert.equal(told([...all, { n: 3, kind: "undo", back_to: 1 }]).events.length, 1);
  });

  test("tells a shared screen and a spectator of the last turn, by name", () => {
    const all = events([2, 2, 1], [3, 1, -1]);
    for (const own of [[1, 3], []]) assert.equal(told(all, own).story, "Ziggy pushed Anna back.");
  });
});

describe("the trail", () => {
  test("numbers the flights in their movers' colours", () => {
    const all = trail(position(), events([2, 1, "veto"], [2, 2, 1], [3, 2, -1]));
    assert.deepEqual(
      all.map(({ number, look }) => `${number} ${look}`),
      ["1 2", "2 3"],
    );
  });

  test("keeps the numbers apart where a dragon is blown to and fro", () => {
    const [there, back] = [
      { source: "b2", target: "b3" },
      { source: "b3", target: "b2" },
    ];
    const spots = steps([there, back, there], ["b3"]).numbers.map(({ props }) =>
      props.transform.match(/\d+/g).map(Number),
    );
    for (const [n, [x, y]] of spots.entries()) {
      for (const [u, v] of spots.slice(n + 1)) assert.ok(Math.hypot(x - u, y - v) > 40);
    }
  });

  test("winds back only the dragons that flew", () => {
    const [first, second] = events([2, 2, 1], [2, 2, 1]);
    const { seats } = rewound(position(), [{ ...first, source: "e1" }, second]);
    assert.deepEqual(
      seats.map(({ field, flights }) => `${field} ${flights}`),
      ["a1 2", "e1 5", "c1 2"],
    );
  });
});

describe("a rival", () => {
  const said = (all, changes) => told(all, [1], changes).said?.text;
  const push = (round) => [1, 2, -1, round];

  test("greets in the first round, and speaks of its veto", () => {
    assert.match(said([], { round: 1 }), /lovely day/);
    assert.match(said(events([1, 3, "veto", 2])), /Can't catch me/);
  });

  test("speaks of one push in four", () => {
    const lines = [1, 2, 3, 4, 5].map((last) =>
      said(events(...[2, 3, 4, 5, 6].slice(0, last).map(push)), { round: last + 1 }),
    );
    assert.deepEqual(lines.map(Boolean), [true, false, false, false, true]);
    assert.notEqual(lines[0], lines[4]);
  });

  test("has the word until the turn comes back", () => {
    const all = events(push(1), [2, 2, 1]);
    assert.match(said(all, { mover: 2, to_act: 2 }), /flowers/);
    assert.equal(said(all), undefined);
  });

  test("has last words for gold, but not for someone who gives up", () => {
    const ended = (winner, flights) =>
      farewell(position({ winner, seats: SEATS.map((one) => ({ ...one, flights })) }))?.text;
    assert.match(ended(3, 0), /Race you again/);
    assert.match(ended(1, 0), /flower for the winner/);
    assert.equal(ended(3, 4), undefined);
  });

  test("can be told to keep quiet", () => {
    remember("talk", false);
    assert.equal(said([], { round: 1 }), undefined);
    remember("talk", true);
  });

  test("wears its hat, and lends it to the player who chose it", () => {
    remember("hats", { anna: "level4", ben: "no such hat" });
    const sitters = [{ level: "casual" }, { player: "anna" }, { player: "ben" }, { level: "uct" }];
    assert.deepEqual(sitters.map(hatOf), ["level3", "level4", undefined, undefined]);
  });

  test("leaves its hat with a player whose id has changed", () => {
    const worn = () => ["new", "old"].map((player) => hatOf({ player }));
    remember("hats", { old: "level4" });
    wear({ id: "new", former_ids: ["old"] });
    assert.deepEqual(worn(), ["level4", "level4"]);
    wear({ id: "new", former_ids: ["old"] }, "");
    assert.deepEqual(worn(), [undefined, undefined]);
  });
});
