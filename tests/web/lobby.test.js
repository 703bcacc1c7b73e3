import "./browser.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { HOUSEHOLD } from "../../src/goldener_drache/web/js/api/limits.js";
import { playableLevels } from "../../src/goldener_drache/web/js/players/rivals.js";
import * as form from "../../src/goldener_drache/web/js/screens/form.js";
import { formScene } from "../../src/goldener_drache/web/js/screens/form-scene.js";
import { withLevels } from "../../src/goldener_drache/web/js/screens/home.js";
import { homeScene } from "../../src/goldener_drache/web/js/screens/home-scene.js";
import * as games from "../../src/goldener_drache/web/js/screens/my-games.js";
import { sheetOf } from "../../src/goldener_drache/web/js/workshop/sheet.js";
import { ANNA, BEN } from "./household.js";
import { buttons, elements, text } from "./shapes.js";

const HOME = { ...games.NO_GAMES, player: null, name: "", chosen: "", today: "2025-06-01" };
const ROWS = ["512345", "..G..."];
const ABOUT = { has_engine: true };
const SHELF = {
  shipped: [{ id: "classic", name: "Classic", rows: ROWS }],
  own: [{ id: "isle", name: "Isle", rows: ROWS, key: "k" }],
};

/** A game that was last played this many seconds into the year. */
function game(second, names = ["Anna", "Ben"]) {
  const seats = names.map((name, index) => ({ name, kind: "human", dragon: index + 1 }));
  const updated = new Date(Date.UTC(2025, 0, 1, 0, 0, second)).toISOString();
  return { id: `${second}`, seats, holds: [1, 2], phase: "play", round: 2, updated };
}

const page = (newest, length, more) => ({
  tables: Array.from({ length }, (_, n) => game(newest - n)),
  more,
});

function filled(wanted = null, drafts = new Map()) {
  const boards = form.offeredBoards(SHELF, drafts, wanted);
  return form.withChoices({ ...form.newForm("Anna"), board: wanted ?? "classic" }, boards, ABOUT);
}

test("the home screen offers a game before any answer", () => {
  const scene = homeScene(HOME, {});
  assert.ok(buttons(scene)["Play the computer"]);
  assert.doesNotMatch(text(scene), /Your games/);
});

test("the home screen shows the player's next rival, or else the one that was chosen", () => {
  const words = (changes) => text(homeScene({ ...HOME, player: ANNA, ...changes }, {}));
  assert.match(words({}), /AnnaProgressYour next rival Bruno.*Level 4\s· Bruno starts/);
  assert.match(words({ chosen: "level10" }), /You picked Aurel/);
});

test("only a newcomer is first offered the tutorial", () => {
  const words = (player) => text(homeScene({ ...HOME, player }, {}));
  assert.match(words({ ...ANNA, played: 0 }), /in 5 minutes.*Play the computer/);
  assert.doesNotMatch(words(ANNA), /in 5 minutes|Race your dragon/);
});

test("easy puzzles come before today's", () => {
  const words = (player) => text(homeScene({ ...HOME, player }, {}));
  assert.match(words(null), /Easy puzzles/);
  assert.match(words({ ...ANNA, last_streak: null, puzzles: 4 }), /Easy puzzles/);
  assert.match(words({ ...ANNA, last_streak: null, puzzles: 5 }), /Today's puzzle/);
});

test("today's puzzle has its tick, and a streak lasts until a whole day is missed", () => {
  const words = (today) => text(homeScene({ ...HOME, player: ANNA, today }, {}));
  assert.match(words("2025-03-01"), /Today's puzzleSolved! 4 days in a row/);
  assert.match(words("2025-03-02"), /Today's puzzle4 days in a row/);
  assert.doesNotMatch(words("2025-03-03"), /Solved|in a row/);
});

test("the games that wait come first, the most urgent on top, however old they are", () => {
  const slow = (second, your_turn, deadline) => ({
    ...game(second, ["Anna", `Oma ${second}`]),
    ...{ holds: [1], pace: "slow", your_turn, deadline, awaits: [your_turn ? 1 : 2] },
  });
  const over = page(50, 20).tables.map((one) => ({ ...one, phase: "over" }));
  const tables = [
    slow(60, false, "2999"),
    slow(61, false, "2001"),
    ...over,
    slow(3, true, "3"),
    slow(2, true, "2"),
  ];
  const words = text(homeScene(games.listed({ ...HOME, player: ANNA }, "key", { tables }), {}));
  assert.match(words, /DracheYour turn against Oma 2Your turn against Oma 3AnnaProgress/);
  assert.match(words, /Your gamesAnna · Oma 2.*Oma 3.*Waiting for Oma 60.*Replay/);
  assert.match(words, /Time is up for Oma 61/);
});

test("the last finished game shows behind any number of running ones", () => {
  const tables = [...page(50, 20).tables, { ...game(1), phase: "over" }];
  assert.match(text(homeScene(games.listed(HOME, "key", { tables }), {})), /Replay/);
});

test("a chosen level that cannot play here gives way to the match", () => {
  const chosen = (chosen) => withLevels({ ...HOME, chosen }, playableLevels(false)).chosen;
  assert.deepEqual(["level4", "level3", "level1"].map(chosen), ["", "level3", "level1"]);
});

test("the last game is one press away while it runs", () => {
  const words = (last) => text(homeScene(games.listed(HOME, "key", { tables: [last] }), {}));
  assert.match(words(game(1)), /Go on: Anna · Ben/);
  assert.doesNotMatch(words({ ...game(1), phase: "over" }), /Go on/);
  const tables = [{ ...game(2), phase: "over" }, game(1)];
  assert.match(text(homeScene(games.listed(HOME, "key", { tables }), {})), /Go on: Anna · Ben/);
});

test("a player is offered their own last game", () => {
  const of = (second, player) => {
    const { seats, ...rest } = game(second, [null, `Rival ${second}`]);
    return { ...rest, seats: [{ ...seats[0], player }, seats[1]] };
  };
  const home = games.listed(HOME, "key", { tables: [of(2, "b"), of(1, "a")] });
  const words = (player) => text(homeScene({ ...home, player }, {}));
  assert.match(words(ANNA), /Go on: Red · Rival 1/);
  assert.doesNotMatch(words({ ...ANNA, id: "c" }), /Go on:/);
});

test("finished games give way, so that one that still runs stays in view", () => {
  const tables = page(9, 6).tables.map((one) => (one.id === "4" ? one : { ...one, phase: "over" }));
  const words = text(homeScene(games.listed(HOME, "key", { tables }), {}));
  assert.deepEqual(words.match(/Replay|Go on(?!:)|Show more/g), [
    "Replay",
    "Replay",
    "Replay",
    "Go on",
    "Show more",
  ]);
});

test("older games stay within reach however many are deleted", () => {
  let state = games.listed(HOME, "key", page(100, 10, true));
  assert.deepEqual(games.pagesWanted(state), []);
  for (const { id } of state.games) state = games.without(state, id);
  assert.ok(buttons(homeScene(state, {}))["Show more"]);
  assert.deepEqual(games.pagesWanted(state), [["key", game(91).updated]]);
  state = games.listed(state, "key", page(90, 3, false));
  assert.equal(buttons(homeScene(state, {}))["Show more"], undefined);
});

test("each key's games go on from that key's own last game", () => {
  const recent = games.listed(HOME, "new", page(100, 10, true));
  const both = games.listed(recent, "old", page(20, 20, true));
  assert.deepEqual(games.pagesWanted(games.showingMore(both)), [["new", game(91).updated]]);
});

test("a damaged game can be saved and deleted", () => {
  const damaged = { id: "x", updated: game(1).updated, damaged: true };
  const scene = homeScene(games.listed(HOME, "key", { tables: [damaged], more: false }), {});
  assert.match(text(scene), /This game is damaged/);
  assert.ok(buttons(scene)["Save as a file"] && buttons(scene).Delete);
});

test("names that run from right to left keep their seats", () => {
  const tables = [{ ...game(1, ["שרה", "علي", "Ben"]), winner: 2, phase: "over" }];
  const words = text(homeScene(games.listed(HOME, "key", { tables, more: false }), {}));
  assert.ok(words.includes("\u2068שרה\u2069 · \u2068علي\u2069 · Ben"));
  assert.ok(words.includes("\u2068علي\u2069 won"));
});

test("a browser that may drop the keys says so beside the games", () => {
  const state = games.listed(HOME, "key", page(1, 1, false));
  assert.doesNotMatch(text(homeScene(state, {})), /may forget/);
  assert.match(text(homeScene({ ...state, forgetful: true }, {})), /may forget/);
});

test("picking another's dragon swaps the two, and a new player gets a free one", () => {
  let state = filled();
  state = form.seatChanged(state, state.seats[0], { dragon: 2 });
  state = form.seatChanged(state, state.seats[1], { dragon: 5 });
  const dragons = form.withSeat(state).seats.map(({ dragon }) => dragon);
  assert.deepEqual(dragons, [2, 5, 1]);
});

test("whoever starts has seat 1 and keeps their dragon, by choice or by lot", () => {
  const three = form.withSeat(filled());
  const order = (first, lot) => form.tableOf({ ...three, first }, lot).seats.map((s) => s.dragon);
  assert.deepEqual(order("2", 0.99), [2, 3, 1]);
  assert.deepEqual(order("lot", 0.99), [3, 1, 2]);
  assert.equal(form.withoutSeat(three, three.seats[0]).first, "2");
});

test("a link to a deleted board asks for another", () => {
  const state = filled("deleted");
  const scene = formScene(state, {});
  assert.match(text(scene), /not here any more/);
  assert.equal(elements(scene).find(({ props }) => props.required).props.value, "");
  assert.equal(form.onBoard(state, "isle").mode, "ready");
});

test("unsaved changes are played only when the editor asks for them", () => {
  const drafts = new Map([["isle", { name: "", sheet: sheetOf(["512345", "G....."]) }]]);
  assert.equal(form.tableOf(filled("isle", drafts), 0).board, "512345\n..G...");
  const { board, board_name } = form.tableOf(filled("isle-changed", drafts), 0);
  assert.deepEqual([board, board_name], ["512345\nG.....", "Isle"]);
});

test("a board from a file is still chosen when the form is opened again", () => {
  const state = form.withChoices(form.withFile(filled(), "Attic", ROWS), SHELF.shipped, ABOUT);
  assert.equal(form.tableOf(state, 0).board_name, "Attic");
});

test("fewer cards, hints and an open holder go to their player's seat", () => {
  let state = { ...filled(), first: "2", helps: { hints: "1", open_holders: "1" } };
  state = form.seatChanged(state, state.seats[1], { handicap: 3 });
  assert.deepEqual(form.tableOf(state, 0), {
    seats: [
      { kind: "human", name: null, dragon: 2, storms: 1, lightning: 0 },
      { kind: "human", name: "Anna", dragon: 1, hints: true, open_holder: true },
    ],
    options: { memory_aid: true, hints: false, open_holders: false },
    fewer_questions: true,
  });
});

test("help for one player does not pass to whoever comes in their place", () => {
  const three = { ...form.withSeat(filled()), helps: { open_holders: "3" } };
  const replaced = form.withSeat(form.withoutSeat(three, three.seats[2]));
  const away = form.seatChanged(three, three.seats[2], { who: "open" });
  const opened = [three, replaced, away].map((state) => form.helped(state, "open_holders"));
  assert.deepEqual(opened, ["3", "none", "none"]);
});

test("the form offers hints only where the engine runs", () => {
  const words = (has_engine) =>
    text(formScene(form.withChoices(filled(), SHELF.shipped, { ...ABOUT, has_engine }), {}));
  assert.match(words(true), /Hints/);
  assert.doesNotMatch(words(false), /Hints/);
});

test("hints are on by themselves only for someone who is alone with the computer", () => {
  const two = filled();
  const alone = form.seatChanged(two, two.seats[1], { who: "level1" });
  assert.deepEqual([form.helped(two, "hints"), form.helped(alone, "hints")], ["none", "all"]);
});

const seated = (state) => form.tableOf(state, 0).seats.map((s) => s.player ?? s.level ?? s.name);
const atHome = () =>
  form.withHousehold({ ...filled(), seats: form.newForm("").seats }, [ANNA, BEN]);

test("a tap seats a player with their dragon, unless another player has it", () => {
  const both = [ANNA, BEN].reduce(form.withPlayer, atHome());
  assert.deepEqual(seated(both), ["a", "b"]);
  assert.deepEqual(
    both.seats.map(({ dragon }) => dragon),
    [3, 2],
  );
  assert.deepEqual(seated(form.withoutSeat(both, both.seats[0])), [null, "b"]);
});

const typed = (state, ...names) =>
  names.reduce((next, name, seat) => form.named(next, next.seats[seat], name), state);
const fates = (state) => state.seats.map((seat) => form.becomes(state, seat));
const UNNAMED = { ...ANNA, id: "u", name: null, dragon: 4 };

test("a typed name seats its player once, with their dragon", () => {
  const anna = typed(atHome(), "anna ");
  assert.deepEqual([seated(anna), anna.seats[0].dragon], [["a", null], 3]);
  assert.deepEqual(seated(typed(anna, "Anna", "Anna")), ["a", "Anna"]);
  assert.deepEqual(seated(typed(anna, "Annabel")), ["Annabel", null]);
});

test("a new name becomes a player, but not twice, nor beyond the limit, nor a guest's", () => {
  const carl = typed(atHome(), "Carl", "carl");
  assert.deepEqual(fates(carl), ["player", "namesake"]);
  assert.deepEqual(fates(typed(carl, "Anna", "Anna")), [undefined, "namesake"]);
  const household = Array.from({ length: HOUSEHOLD - 1 }, (_, n) => ({ ...BEN, id: `${n}` }));
  const full = typed({ ...carl, household }, "Carl", "Dora");
  assert.deepEqual(fates(full), ["player", "extra"]);
  assert.match(text(formScene(full, {})), /Carl is new here.*keep 30 players, so Dora is a guest/);
  const guest = form.takenBy(full, full.seats[0], "guest");
  assert.deepEqual(fates(guest), [undefined, "player"]);
  assert.deepEqual(seated(typed(guest, "Anna")), ["Anna", "Dora"]);
  assert.deepEqual(fates(form.takenBy(guest, guest.seats[0], "human")), ["player", "extra"]);
});

test("a name typed over the unnamed player is theirs, even if it begins like another's", () => {
  const me = form.withPlayer(form.withHousehold(atHome(), [UNNAMED, ANNA]), UNNAMED);
  assert.deepEqual(seated(typed(me, "Anna")), ["a", null]);
  const annabel = typed(typed(me, "Anna"), "Annabel");
  assert.deepEqual([seated(annabel)[0], fates(annabel)[0]], ["u", "named"]);
  assert.match(text(formScene(annabel, {})), /White is called Annabel from now on/);
  const back = form.withHousehold(annabel, [{ ...UNNAMED, name: "Annabel" }]);
  assert.deepEqual(fates(typed(back, "Carl")), ["player", undefined]);
});

test("a form that is opened again seats a new player, and does not revive a deleted one", () => {
  const before = typed(atHome(), "Anna", "Carl");
  const after = form.withHousehold(before, [{ ...BEN, id: "c", name: "Carl" }]);
  assert.deepEqual(seated(after), ["Anna", "c"]);
  assert.deepEqual(fates(after), [undefined, undefined]);
});

test("the unnamed player has one name on the first screen and in their games", () => {
  const tables = [{ ...game(1), seats: [{ dragon: 4, player: "u" }, { level: "level1" }] }];
  const words = text(homeScene(games.listed({ ...HOME, player: UNNAMED }, "key", { tables }), {}));
  assert.match(words, /Go on: White · PipWhite \(you\)/);
});

test("someone who resigned is not listed as the winner", () => {
  const over = { ...game(1, ["Anna", "Ben", "Carl"]), phase: "over", winner: 2 };
  over.seats[1].resigned = true;
  const words = text(homeScene(games.listed(HOME, "key", { tables: [over] }), {}));
  assert.match(words, /The computer won in Ben's seat/);
});

test("Match me takes the rival's cards for a player who needs that, and gives them back", () => {
  const child = { ...ANNA, next_match: { level: "level1", starts: true, without_cards: true } };
  const eased = form.matched(form.withPlayer(form.withHousehold(atHome(), [child]), child));
  const storms = (state) => form.tableOf(state, 0).seats.map((seat) => seat.storms);
  assert.deepEqual(storms(eased), [undefined, 0]);
  assert.deepEqual(storms(form.matched(form.withHousehold(eased, [ANNA]))), [undefined, undefined]);
});

test("Match me seats the player's rival and lets the right one start, however often", () => {
  const once = form.matched(form.withPlayer(atHome(), ANNA));
  assert.deepEqual(seated(once), ["level4", "a"]);
  assert.deepEqual(seated(form.matched(once)), ["level4", "a"]);
  const both = [ANNA, BEN].reduce(form.withPlayer, atHome());
  assert.deepEqual(seated(form.matched(both)), ["a", "b", "level4"]);
});

test("the form opens as it was last sent, without whoever and whatever is gone", () => {
  let last = form.withSeat(form.withSeat([ANNA, BEN].reduce(form.withPlayer, atHome())));
  last = form.takenBy(form.takenBy(last, last.seats[2], "level9"), last.seats[3], "open");
  last = { ...form.onBoard(last, "isle"), first: "2", pace: "slow", days: 3 };
  const usual = JSON.parse(JSON.stringify(form.usualOf(last)));
  assert.deepEqual(form.tableOf(form.asUsual(atHome(), usual, true), 0), form.tableOf(last, 0));

  const blank = { ...form.newForm(""), household: [{ ...ANNA, id: "n", former_ids: ["a"] }] };
  const poorer = form.withChoices(blank, SHELF.shipped, { has_engine: false });
  const left = form.asUsual(poorer, usual, false);
  assert.deepEqual([seated(left), left.board], [[null, null, null, "n"], "classic"]);
  assert.equal(form.tableOf(left, 0).pace, undefined);
  for (const seats of [undefined, [], [null, 5], [{ name: "x", dragon: 9 }, {}]])
    assert.equal(form.asUsual(poorer, { seats }, true), poorer);
});

test("a board from a file is remembered whole, and unsaved changes are not", () => {
  const again = (last) => form.tableOf(form.asUsual(filled(), form.usualOf(last), true), 0).board;
  assert.equal(again(form.withFile(filled(), "Attic", ["1", "G"])), "1\nG");
  const drafts = new Map([["isle", { name: "", sheet: sheetOf(["512345", "G....."]) }]]);
  assert.equal(again(filled("isle-changed", drafts)), "512345\n..G...");
});

test("as in the box is one choice, and a slow game has days in place of timers", () => {
  const options = { memory_aid: true, as_in_box: true, turn_seconds: 30 };
  const box = { ...filled(), options, helps: { hints: "1" }, pace: "slow", days: 2 };
  assert.doesNotMatch(text(formScene(box, {})), /Memory help|Hints|A turn a day/);
  const sent = form.tableOf(box, 0);
  assert.deepEqual([sent.options.memory_aid, sent.seats[0].hints], [false, undefined]);
  const shared = form.takenBy(box, box.seats[1], "open");
  assert.doesNotMatch(text(formScene(shared, {})), /Time for a turn/);
  const { pace, days, options: slow } = form.tableOf(shared, 0);
  assert.deepEqual([pace, days, slow.turn_seconds], ["slow", 2, null]);
});
