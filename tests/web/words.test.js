import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { nameOf, nameParts, told } from "../../src/goldener_drache/web/js/game/words.js";

function named(names, say = nameOf) {
  const position = { seats: names.map((name) => ({ name })) };
  return names.map((_, index) => say(position, index + 1));
}

test("two people with one name are told apart by their dragons", () => {
  assert.deepEqual(named(["Ben", "ben", "Anna"]), ["Ben\u00a0(Red)", "ben\u00a0(Green)", "Anna"]);
});

test("a long name is cut at its end, unless that is what tells it from another", () => {
  assert.deepEqual(named(["Maximiliane-Charlotte", "Ben"]), ["Maximiliane-Cha…", "Ben"]);
  assert.deepEqual(named(["Grandmother Elisabeth Smit", "Grandmother Elisabeth Vos"]), [
    "Grandmothe… Smit",
    "Grandmother… Vos",
  ]);
  assert.equal(new Set(named([`${"W".repeat(39)}1`, `${"W".repeat(39)}2`])).size, 2);
});

test("a seat keeps the end of a name that starts like another", () => {
  assert.deepEqual(named(["Alexander", "Alexandra", "Alma"], nameParts), [
    ["Alexand", "er", ""],
    ["Alexand", "ra", ""],
    ["Alma", "", ""],
  ]);
});

test("someone without a name is called after the dragon that they picked", () => {
  assert.equal(nameOf({ seats: [{ look: 5 }, { look: 1 }] }, 1), "Black");
});

test("rivals of one level are relatives, who keep their names when the seats rotate", () => {
  const seats = [4, 2, 3].map((look) => ({ level: "level1", look }));
  const names = (seats) => seats.map((_, index) => nameOf({ seats }, index + 1));
  assert.deepEqual(names(seats), ["Pim", "Pip", "Pop"]);
  assert.deepEqual(names([...seats.slice(1), seats[0]]), ["Pip", "Pop", "Pim"]);
  assert.deepEqual(names([{ name: "pip", look: 1 }, seats[0]]), ["pip", "Pop"]);
});

test("a computer that takes a seat is said to play its dragon", () => {
  const position = { seats: [{ name: "Anna" }, { kind: "bot", level: "casual", look: 3 }] };
  const line = told(position, { kind: "bot_seated", seat: 2, level: "casual" });
  assert.equal(line, "The computer (Ziggy) plays Violet.");
});

test("a level that stands in for one that failed plays under its own name", () => {
  const position = { seats: [{ name: "Anna" }, { level: "master", stand_in: "casual" }] };
  assert.equal(nameOf(position, 2), "Ziggy");
  assert.equal(
    told(position, { kind: "stand_in", seat: 2, level: "casual" }),
    "Aurel could not be started, so Ziggy plays that seat.",
  );
});
