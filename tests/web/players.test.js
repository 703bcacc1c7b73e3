import "./browser.js";

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ALIASES, LADDER, PLACES } from "../../src/goldener_drache/web/js/api/ladder.js";
import { hatShape } from "../../src/goldener_drache/web/js/board/pieces.js";
import { t } from "../../src/goldener_drache/web/js/lib/i18n.js";
import * as who from "../../src/goldener_drache/web/js/players/playing.js";
import { face } from "../../src/goldener_drache/web/js/players/portrait.js";
import { progressScene } from "../../src/goldener_drache/web/js/players/progress.js";
import { familyOf } from "../../src/goldener_drache/web/js/players/rivals.js";
import { hatOf } from "../../src/goldener_drache/web/js/rivals/hats.js";
import { outcomeScene } from "../../src/goldener_drache/web/js/table/outcome.js";
import { ANNA, BEN } from "./household.js";
import { buttons, elements, text } from "./shapes.js";

const WEB = new URL("../../src/goldener_drache/web/", import.meta.url);
const hidden = (player) => ({ ...player, hide_numbers: true });

test("every level has a portrait, and a hat or a mark that ties it to its dragon", () => {
  for (const level of [...LADDER, ...Object.keys({ ...ALIASES, ...PLACES })]) {
    const drawn = elements(face({ seats: [{ level, look: 4 }] }, 1));
    const [portrait, mark] = drawn.flatMap(({ props }) => props.href ?? []);
    const hat = hatOf({ level });
    for (const picture of [portrait, hat && hatShape(4, hat).children[0].props.href].filter(
      Boolean,
    )) {
      const [, file, id] = picture.match(/^static\/(.+)#(.+)$/);
      assert.match(readFileSync(new URL(file, WEB), "utf-8"), new RegExp(`id="${id}"`));
    }
    assert.equal(mark, hat ? undefined : "#dragon-4");
  }
});

test("every rival has a line, and a name of its own for each of five seats", () => {
  assert.equal(new Set(LADDER.map((level) => t(`line.${level}`))).size, LADDER.length);
  assert.equal(new Set(LADDER.flatMap(familyOf)).size, 5 * LADDER.length);
});

test("a player's page has no figure about someone who hides numbers, but has their progress", () => {
  const page = (player, other) =>
    progressScene({ player, household: [player, other], playable: LADDER }, {});
  const figures = (scene) =>
    text(scene)
      .replace(/\d+ (Pip|Flora|Ziggy|Bruno|Juna|Enno|Hilda|Otto|Zora|Aurel)/g, "")
      .match(/\d+/g) ?? [];
  assert.match(
    text(page(ANNA, BEN)),
    /1 crown23 wins31 puzzles6 puzzle days.*Rating 777.*12 won, 11 lost.*Ben17 won, 13 lost/,
  );
  assert.doesNotMatch(text(page(ANNA, BEN)), /950/); // one of the first leaps
  assert.doesNotMatch(text(page({ ...ANNA, is_guess: true }, BEN)), /Rating|777/);
  assert.deepEqual(
    Object.keys(buttons(page(ANNA, BEN))).filter((name) => /hat/.test(name)),
    ["No hat", "Flora's hat"],
  );
  assert.doesNotMatch(text(page(ANNA, hidden(BEN))), /Ben|17/);
  const quiet = page(hidden(ANNA), BEN);
  assert.deepEqual(figures(quiet), []);
  assert.match(text(quiet), /You have beaten Flora/);
  assert.equal(elements(quiet).filter(({ props }) => props["aria-label"] === "Beaten").length, 1);
});

test("the ending says what the game did, and offers the next rival to someone alone", () => {
  const alone = { holds: [1], seats: [{ kind: "human", name: "Anna" }, { kind: "bot" }] };
  const won = { seat: 1, player: ANNA, before: 700, after: 777, newly_beaten: ["level2"] };
  const told = (changes) => text(outcomeScene(alone, [{ ...won, ...changes }], {}));
  assert.equal(told({}), "First win against Flora!Rating 777 (+77)Next rival Bruno");
  assert.equal(told({ player: hidden(ANNA) }), "First win against Flora!Next rival Bruno");
  assert.doesNotMatch(told({ player: { ...ANNA, is_guess: true } }), /777/);
  const same = { newly_beaten: [], after: won.before };
  assert.match(
    told({ ...same, unrated: "handicap" }),
    /^Your rating stays the same: someone had fewer/,
  );
  assert.match(told(same), /^Every flight makes you stronger/); // a loss at the lowest rating

  const two = { holds: [1, 2], seats: [alone.seats[0], { kind: "human", name: "Ben" }] };
  const lost = { seat: 2, player: BEN, before: 600, after: 580, newly_beaten: [] };
  const scene = outcomeScene(two, [{ ...won, newly_beaten: [] }, lost], {});
  assert.equal(text(scene), "Anna 777 (+77)Ben 580 (−20)");
  assert.deepEqual(buttons(scene), {});
});

test("the ending says why a game brought no crown, was lost with no winner, or is nobody's", () => {
  const table = { holds: [1], seats: [{ kind: "human" }, { kind: "bot", level: "level1" }] };
  const game = { seat: 1, player: ANNA, before: 700, after: 700, newly_beaten: [] };
  const told = (outcomes, ending) => text(outcomeScene({ ...table, ending }, outcomes, {}));
  assert.match(told([{ ...game, outcome: "won" }]), /^For a crown, beat Pip when you both/);
  const crowned = { ...ANNA, beaten: ["level1"] };
  assert.doesNotMatch(told([{ ...game, outcome: "won", player: crowned }]), /crown/);
  assert.match(told([{ ...game, outcome: "lost" }], "abandoned"), /^A game that is given up/);
  assert.doesNotMatch(told([{ ...game, outcome: "won" }], "abandoned"), /given up/);
  assert.deepEqual([told(null), told([])], ["", "This player has been deleted."]);
});

test("a player's match is kept when the service tells only their profile", () => {
  who.playAs(ANNA);
  who.playAs({ id: "a", name: "Anne", dragon: 3, hide_numbers: false });
  assert.deepEqual([who.playing().name, who.playing().next_match], ["Anne", ANNA.next_match]);
  who.playAs({ id: "b", name: "Ben", dragon: 1, hide_numbers: false });
  assert.notDeepEqual(who.playing().next_match, ANNA.next_match);
});

test("numbers are hidden by a table's own players, and not by whoever is playing", () => {
  const tables = [
    [{ hide_numbers: false }, { hide_numbers: true }],
    [{ hide_numbers: false }, {}],
  ];
  for (const player of [hidden(ANNA), BEN]) {
    who.playAs(player);
    assert.deepEqual(
      tables.map((seats) => who.hidesNumbers({ seats })),
      [true, false],
    );
  }
});

test("a typed name is compared as the household compares it", () => {
  const players = [{ name: "Zoë Strauß" }];
  assert.equal(who.findByName(players, " zoe\u0308  STRAUSS"), players[0]);
  assert.equal(who.findByName(players, "Zoe Strauß"), undefined);
});
