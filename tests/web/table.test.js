import "./browser.js";
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { edgeOf } from "../../src/goldener_drache/web/js/game/edges.js";
import { noticeOf } from "../../src/goldener_drache/web/js/table/alerts.js";
import { openMenu } from "../../src/goldener_drache/web/js/table/menu.js";
import { scene } from "../../src/goldener_drache/web/js/table/scene.js";
import * as to from "../../src/goldener_drache/web/js/table/state.js";
import { ANNA } from "./household.js";
import { buttons, elements, text } from "./shapes.js";
import { inSetUp, played, seat, sharedTable, table, WINDS } from "./tables.js";

const NO_COMMANDS = new Proxy({}, { get: (_, name) => assert.fail(`drawing ran ${name}`) });
const ORDER = { winds: WINDS };
const STORM_THEN_MOVE = {
  seat: 1,
  reasons: [],
  choices: [],
  plan: [
    { seat: 1, action: "storm" },
    { seat: 1, action: "move 1", dragon: 1, wind: "S", source: "a1", target: "a2" },
  ],
};

const draw = (state) => scene(state, NO_COMMANDS);
const open = (document) => to.opened(document, 0);
const winds = (shapes) => elements(shapes).flatMap(({ props }) => props["data-wind"] ?? []);
const withOpenHolder = (one) => ({ ...one, open_holder: true });
const ghost = (action) => ({ action, after: table({ events: [played(1, action)] }) });

/** The state once a later document has come and has been acted out. */
function after(state, events, changes) {
  const { latest } = state;
  const last_event = events.at(-1)?.n ?? latest.last_event;
  const news = { ...latest, step: latest.step + 1, events, last_event, ...changes };
  return to.caughtUp(to.received(state, news, 0));
}

describe("the mode", () => {
  const standIn = [seat(1, false, { stand_in: "casual" }), seat(2, false)];
  for (const [mode, document] of [
    ["deciding", table()],
    ["waiting", table({ acting: null, to_act: 2, mover: 2 })],
    ["watching", table({ holds: [], acting: null })],
    ["watching", table({ seats: standIn, acting: null })],
    ["arranging", table(inSetUp())],
    ["curtain", sharedTable(inSetUp())],
    ["arranging", sharedTable({ ...inSetUp(), seats: inSetUp().seats.map(withOpenHolder) })],
    ["over", table({ is_over: true, phase: "over", acting: null, winner: 1 })],
  ]) {
    test(`is ${mode} for seats ${document.holds} in ${document.phase}`, () => {
      assert.equal(open(document).mode, mode);
      assert.equal(draw(open(document)).position.choices.length, mode === "deciding" ? 1 : 0);
    });
  }

  test("offers no move while one is on its way, and again if it fails", () => {
    const sent = to.sending(open(table()), "move 1");
    assert.deepEqual([sent.mode, draw(sent).position.choices], ["sending", []]);
    assert.equal(to.changed(sent, { sending: false }).mode, "deciding");
  });

  test("waits until the last move has been acted out", () => {
    const news = table({ step: 3, moves_left: 1, events: [played(3, "move 1")] });
    const behind = to.received(open(table()), news, 0);
    const acted = to.advanced(behind);
    const steps = [behind, acted, to.caughtUp(acted)];
    assert.deepEqual(
      steps.map(({ mode, shown, events }) => [mode, shown.moves_left, events.length]),
      [
        ["waiting", 3, 0],
        ["waiting", 2, 1],
        ["deciding", 1, 1],
      ],
    );
  });

  test("is not disturbed by news that moves nothing", () => {
    const news = table({ version: 3, events: [{ n: 3, kind: "hint", seat: 1 }] });
    const state = to.received(to.planned(open(table()), []), news, 0);
    assert.deepEqual([state.mode, state.events.length], ["planning", 1]);
  });
});

describe("a shared screen", () => {
  const covered = open(sharedTable());
  const peeking = to.peeked(covered, { seat: 1, table: table() });
  const telling = to.planned(
    to.hinted(peeking, { at: table(), advice: STORM_THEN_MOVE }),
    [ghost("move 1"), ghost("move 1")],
    false,
  );

  test("offers plans and hints only during a peek", () => {
    const off = (state) =>
      ["Plan", "Hint"].map((name) => buttons(draw(state).actions)[name]["aria-disabled"]);
    assert.deepEqual([...off(covered), ...off(peeking)], [true, true, null, null]);
    assert.equal(to.planned(covered, []).mode, "deciding");
    assert.equal(draw(telling).position.seats[0].holder[4].wind, "W");
    assert.equal(draw(telling).arrows.length, 2);
  });

  for (const [name, state] of Object.entries({
    "is closed": to.peeked(telling, null),
    "ends with the planned action": to.sending(telling, "move 1"),
    "is overtaken by the timer": after(telling, [played(3, "storm", { by: "timer" })]),
    "arrives too late": to.peeked(covered, { seat: 1, table: table({ step: 1 }) }),
    "is another seat's": to.peeked(covered, { seat: 2, table: table() }),
  })) {
    test(`keeps nothing of a peek that ${name}`, () => {
      assert.deepEqual([state.peek, state.plan, state.hint], [null, null, null]);
      assert.deepEqual(draw(state).position.seats, sharedTable().seats);
      assert.deepEqual(draw(state).arrows, []);
    });
  }

  test("asks a peek only of the seat whose holder is closed", () => {
    const seats = [seat(1, false), withOpenHolder(seat(2, true))];
    const plan = (acting) =>
      buttons(draw(open(sharedTable({ seats, acting, mover: acting, to_act: acting }))).actions)
        .Plan;
    assert.deepEqual([plan(1)["aria-disabled"], plan(2)["aria-disabled"]], [true, null]);
  });

  test("keeps nothing of a peek whose seat has moved to another device", () => {
    const state = after(telling, [], { step: telling.latest.step, holds: [2], acting: null });
    assert.deepEqual([state.peek, state.plan, state.hint], [null, null, null]);
    assert.deepEqual(draw(state).arrows, []);
  });

  test("does not hand a hint on to a seat whose holder is open", () => {
    const seats = [seat(1, false), withOpenHolder(seat(2, true))];
    const next = { seats, mover: 2, to_act: 2, acting: 2 };
    assert.equal(after(telling, [played(3, "storm", { by: "timer" })], next).hint, null);
  });

  test("tells of the next stone only during a peek", () => {
    const question = { dragon: 1, source: "a2", target: "a1", wind: "N", way: "further" };
    const asked = { question, mover: 2, legal_actions: ["lightning", "allow"], choices: [] };
    const next_stone = { wind: "S", blocked: true, blocked_now: false };
    const own = table({ ...asked, question: { ...question, next_stone } });
    const before = open(sharedTable(asked));
    const during = to.peeked(before, { seat: 1, table: own });
    const push = "Ben blows your dragon north: further from gold.";
    assert.deepEqual(
      [before, during, to.sending(during, "allow")].map((state) => draw(state).status.detail),
      [push, `${push} Your next stone would be blocked.`, push],
    );
  });

  test("has panels only where there is room, and not at the end", () => {
    const around = (document, roomy) =>
      draw(to.placed(open(document), { roomy, flat: true })).around;
    assert.deepEqual(
      [
        around(sharedTable(), true),
        around(sharedTable(), false),
        around(table(), true),
        around(sharedTable({ is_over: true, winner: 1 }), true),
      ],
      [true, false, false, false],
    );
  });

  test("keeps everyone at their edge through rematches", () => {
    const annas = [1, 3, 2, 1].map((seat, rematches) => edgeOf(3, seat, rematches));
    assert.deepEqual(annas, ["bottom", "bottom", "bottom", "bottom"]);
  });

  test("keeps an order behind the closed curtain, and draws none of it", () => {
    const opened = to.peeked(open(sharedTable(inSetUp())), { seat: 1, table: null });
    const hidden = to.peeked(
      to.tapped(to.tapped(to.ordered(opened, 1, ORDER), 1, "N"), 1, "W"),
      null,
    );
    assert.deepEqual([hidden.mode, winds(draw(hidden).tray)], ["curtain", []]);
    assert.ok(draw(hidden).dragons.every(({ under }) => !under));
    const again = to.peeked(hidden, { seat: 1, table: null });
    assert.deepEqual(winds(draw(again).tray), ["W", "S", "SE", "SW", "E", "N"]);
  });

  test("draws an order's flight only behind the open curtain, and only for that order", () => {
    const hop = { source: "a1", wind: "SE", blocked: false };
    const flight = { hops: [hop], nearer: 1 };
    const opened = to.peeked(open(sharedTable(inSetUp())), { seat: 1, table: null });
    const asked = to.ordered(opened, 1, ORDER);
    const state = to.flown(asked, 1, asked.orders[1], flight);
    assert.deepEqual(draw(state).arrows, [{ source: "a1", target: "b2", kind: "hint", label: 1 }]);
    assert.match(text(draw(state).tray), /1 of 3/);
    assert.deepEqual(draw(to.peeked(state, null)).arrows ?? [], []);
    const swapped = to.tapped(to.tapped(state, 1, "N"), 1, "W");
    assert.deepEqual(draw(to.flown(swapped, 1, asked.orders[1], flight)).arrows, []);
  });

  test("closes the curtain for the next seat", () => {
    const opened = to.peeked(open(sharedTable(inSetUp())), { seat: 1, table: null });
    const [anna, ben] = inSetUp().seats;
    const next = after(to.ordered(opened, 1, ORDER), [], {
      seats: [{ ...anna, ready: true }, ben],
    });
    assert.equal(draw(next).status.text, "Hand the screen to Ben");
  });
});

describe("set-up", () => {
  const timed = (seat) => ({ ...inSetUp(), timer: { seat, seconds_left: 10, paused: false } });

  test("shows a player their stones after Ready", () => {
    const [anna, ben] = inSetUp().seats;
    const seats = [{ ...anna, ready: true, start: to.startOf(ORDER) }, ben];
    const state = open(table({ ...inSetUp(), seats }));
    assert.deepEqual([state.mode, winds(draw(state).tray)], ["ready", WINDS]);
  });

  test("shows a player who is still busy no clock but their own", () => {
    const clock = (state) => text(draw(state).tools);
    assert.equal(clock(to.ticked(open(table(timed(1))), 3000)), "0:07");
    assert.equal(clock(open(table({ ...timed(1), holds: [2] }))), "");
  });

  test("takes a later draft from another tab, and never an earlier one", () => {
    const draft = "start W E SW SE S N";
    const own = (draft_revision) => ({ ...inSetUp().seats[0], draft, draft_revision });
    const swapped = to.tapped(
      to.tapped(to.ordered(open(table(inSetUp())), 1, ORDER), 1, "N"),
      1,
      "S",
    );
    const heard = (revision) => after(swapped, [], { seats: [own(revision), inSetUp().seats[1]] });
    assert.deepEqual([to.lacksDraft(heard(2), 1), to.lacksDraft(heard(3), 1)], [false, true]);
    assert.equal(to.drafted(swapped, own(1)), swapped);
    const taken = to.drafted(heard(3), own(3));
    assert.equal(to.startOf(taken.orders[1]), draft);
    assert.equal(to.ordered(taken, 1, ORDER).orders[1].revision, 4);
  });
});

describe("a plan and a hint", () => {
  const planned = to.planned(open(table()), [ghost("move 1"), ghost("move 1")], false);
  const hinted = to.hinted(open(table()), { at: table(), advice: STORM_THEN_MOVE });
  const arrows = (state) => draw(state).arrows.length;

  test("a plan's arrows stay while it is followed, until lightning strikes", () => {
    const followed = to.changed(to.sending(planned, "move 1"), { sending: false });
    assert.equal(arrows(after(followed, [played(3, "move 1")])), 1);
    assert.equal(arrows(after(followed, [played(3, "lightning", { kind: "veto" })])), 0);
    assert.equal(arrows(to.sending(planned, "storm")), 0);
  });

  test("a hint marks the storm that it needs, and its arrows stay while it is followed", () => {
    assert.ok(buttons(draw(hinted).actions).Storm.class.includes("advised"));
    assert.equal(arrows(after(hinted, [played(3, "storm")])), 1);
    assert.equal(arrows(after(hinted, [played(3, "move 1")])), 0);
    assert.equal(arrows(after(hinted, [played(3, "storm"), { n: 4, kind: "undo" }])), 0);
  });
});

describe("what the screen says", () => {
  test("Undo is there during a lightning question, if it can be used", () => {
    const question = { dragon: 1, source: "a1", target: "a2", wind: "S", way: "level" };
    const asked = { question, mover: 2, legal_actions: ["lightning", "allow"], choices: [] };
    const labels = (can_undo) =>
      Object.keys(buttons(draw(open(table({ ...asked, can_undo }))).actions));
    assert.deepEqual(labels("turn"), ["Lightning", "Allow", "Hint", "Undo"]);
    assert.deepEqual(labels(null), ["Lightning", "Allow", "Hint"]);
  });

  test("someone who resigned is told so, and not that they win", () => {
    const seats = (resigned) => [seat(1, true, { resigned }), seat(2, true), seat(3, true)];
    const status = (changes) => draw(open(table(changes))).status;
    const won = (resigned) => status({ is_over: true, winner: 1, seats: seats(resigned) }).text;
    assert.deepEqual([won(false), won(true)], ["You win!", "The computer wins in Anna's seat"]);
    assert.match(status({ seats: seats(true), acting: null }).detail, /You gave up/);
    const shared = { seats: seats(true), holds: [1, 2, 3], acting: null };
    assert.equal(status(shared).detail, "Anna gave up. The computer plays on.");
  });

  test("someone for whom the computer plays reads that first", () => {
    const seats = [seat(1, true, { stand_in: "casual" }), seat(2, false)];
    const { status, actions } = draw(open(table({ seats, acting: null, to_act: 2, mover: 2 })));
    assert.deepEqual(
      [status.text, status.detail, Object.keys(buttons(actions))],
      ["The computer is playing for you", "Ben's turn: 3 moves left", ["Take the seat back"]],
    );
  });

  test("the wait for a stand-in counts down", () => {
    const state = open(table({ seats: [seat(1, true), seat(2, false, { bot_wait: 3700 })] }));
    const faces = [0, 3_635_000, 4_000_000].map((now) => to.clockFace(to.botWait(state, 2, now)));
    assert.deepEqual([to.botWait(state, 1, 0), faces], [null, ["1:01:40", "1:05", "0:00"]]);
  });

  test("a timer's action gets a notice, and a take-back only while it is the last word", () => {
    const state = open(table({ last_event: 9 }));
    assert.match(noticeOf(state, played(3, "storm", { by: "timer" })), /Time was up/);
    assert.match(noticeOf(state, played(1, "start", { by: "timer" })), /Anna's stones stay/);
    assert.equal(noticeOf(state, played(3, "storm")), null);
    assert.equal(noticeOf(state, { n: 9, kind: "undo", seat: 1 }), "Anna takes a step back.");
    assert.equal(noticeOf(state, { n: 5, kind: "undo", seat: 1 }), null);
  });
});

describe("the ending", () => {
  const computer = { kind: "bot", level: "casual", name: null };
  const ended = (rival, changes) => {
    const seats = [
      seat(1, true),
      seat(2, true, { flights: 0, ...rival }),
      seat(3, true, { flights: 1 }),
    ];
    const end = { is_over: true, phase: "over", ending: "gold", acting: null, winner: 2 };
    return open(table({ ...end, players: 3, seats, ...changes }));
  };

  test("ranks the dragons by how far they got", () => {
    assert.equal(text(draw(ended()).tray), "BenWinnerCarla1 to goAnna2 to go");
  });

  test("names no winner who has resigned", () => {
    const { tray, ending } = draw(ended({ resigned: true }, { holds: [] }));
    assert.deepEqual([text(tray), ending], ["Carla1 to goAnna2 to goBenGave up", "lost"]);
  });

  test("is kind after a loss to the computer, and festive for anyone else", () => {
    const { ending, status } = draw(ended(computer));
    assert.deepEqual(
      [ending, status.seat, status.text, status.detail],
      ["lost", 1, "Ziggy wins this time", "Well flown! 2 more flights to gold."],
    );
    assert.equal(draw(ended()).ending, "won");
    assert.equal(draw(ended(computer, { holds: [] })).ending, "won");
  });

  test("offers the shift that the service names, beside Rematch", () => {
    const offer = (...seats) => {
      const state = ended({}, { rematch_shift: seats.map((seat) => ({ seat })) });
      return Object.keys(buttons(draw(state).actions)).slice(0, -1);
    };
    assert.deepEqual(offer(), ["Rematch"]);
    assert.deepEqual(offer(2), ["Rematch", "Again, with fewer cards for Ben"]);
    assert.deepEqual(offer(1), ["Rematch", "Again, with more cards for you"]);
    assert.deepEqual(offer(1, 3), ["Rematch", "Again, with more cards for the others"]);
  });

  test("has one main button: the next rival after beating one, and else the rematch", () => {
    const mains = (winner, outcomes) => {
      const seats = [seat(1, true, { player: "a" }), seat(2, true, computer)];
      const { tray, actions } = draw(to.changed(ended({}, { seats, winner }), { outcomes }));
      const all = Object.entries(buttons([tray, actions]));
      return all.filter(([, props]) => `${props.class}`.includes("primary")).map(([name]) => name);
    };
    const outcomes = [{ seat: 1, player: ANNA, before: 700, after: 700, newly_beaten: [] }];
    assert.deepEqual(mains(1, outcomes), ["Next rival Bruno"]);
    assert.deepEqual(mains(2, outcomes), ["Rematch"]);
    assert.deepEqual(mains(1, []), ["Rematch"]); // the player has been deleted
  });
});

test("the menu shows the standing answer towards gold only to a seat that has it", () => {
  const answers = (standing) => {
    const state = to.opened(table({ seats: [seat(1, true, { standing }), seat(2, false)] }), 0);
    const menu = [];
    openMenu({ update() {}, dialog: (_, content) => menu.push(content(state)) });
    const choice = elements(menu).find(({ selector }) => selector === "select");
    return [choice.props.value, elements(choice.children).map(({ props }) => props.value)];
  };
  const offered = ["ask", "hurts", "stop", "stop_late", "never"];
  assert.deepEqual(answers("hurts"), ["hurts", offered]);
  assert.deepEqual(answers("gains"), ["gains", [...offered, "gains"]]);
});
