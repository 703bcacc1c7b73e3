/** The chapters of the rules page, and what their diagrams show. */

/** @import { Wind } from "../api/types.js" */
/** @import { Arrow } from "../board/board.js" */

/**
 * @typedef {object} Diagram its caption is `rules.CHAPTER.NAME`
 * @property {string} name
 * @property {string[]} [rows] a piece of board, with a seat's number where its dragon stands;
 *   without rows, the classic board at the start
 * @property {boolean} [starts] whether the start fields are drawn
 * @property {number} [players] leaves the start fields of later seats empty
 * @property {Record<number, Wind>} [under] by seat
 * @property {Record<string, Wind>} [stones] by field
 * @property {Arrow[]} [arrows]
 * @property {(Wind | null)[]} [holder] from the front
 * @property {("storm" | "lightning")[]} [cards]
 *
 * @typedef {object} Chapter its words are `rules.NAME`, `.text1` and so on, and `.ruling1` and so on
 * @property {string} name
 * @property {number} texts
 * @property {number} [rulings]
 * @property {string} [tutorial] the chapter of the tutorial that teaches it
 * @property {Diagram[]} diagrams
 */

/**
 * @param {Arrow["kind"]} kind
 * @param {string} route fields, separated by spaces
 * @returns {Arrow[]} numbered, if there are several
 */
export function flights(kind, route) {
  const fields = route.split(" ");
  return fields.slice(1).map((target, n) => {
    return { source: fields[n], target, kind, label: fields.length > 2 ? n + 1 : undefined };
  });
}

/** @type {Chapter[]} */
export const CHAPTERS = [
  { name: "goal", texts: 2, diagrams: [{ name: "board", starts: true }] },
  {
    name: "pieces",
    texts: 2,
    diagrams: [
      {
        name: "winds",
        rows: ["...", ".1.", "..."],
        stones: { b1: "N", c2: "E", c3: "SE", b3: "S", a3: "SW", a2: "W" },
        cards: ["storm", "storm", "lightning", "lightning"],
      },
    ],
  },
  {
    name: "setup",
    texts: 2,
    rulings: 2,
    tutorial: "setup",
    diagrams: [
      {
        name: "start",
        rows: ["531245", "......"],
        starts: true,
        players: 2,
        under: { 1: "N" },
        holder: ["S", "SE", "SW", "E", "W"],
      },
    ],
  },
  {
    name: "turn",
    texts: 1,
    tutorial: "wind",
    diagrams: [
      {
        name: "lay",
        rows: [".1..", "...."],
        under: { 1: "N" },
        stones: { c2: "SE" },
        arrows: flights("hint", "b1 c2"),
        holder: ["S", "SW", "E", "W"],
      },
      {
        name: "fly",
        rows: ["....", "..1."],
        under: { 1: "SE" },
        stones: { b1: "N" },
        holder: ["S", "SW", "E", "W"],
      },
      {
        name: "take",
        rows: ["....", "..1."],
        under: { 1: "SE" },
        holder: ["S", "SW", "E", "W", "N"],
      },
    ],
  },
  {
    name: "rival",
    texts: 2,
    tutorial: "rival",
    diagrams: [
      {
        name: "push",
        rows: ["1...", "..2."],
        under: { 2: "S" },
        arrows: flights("hint", "c2 c1"),
        holder: ["N", "S", "SE", "E", "W"],
      },
      {
        name: "take",
        rows: ["1.2.", "...."],
        under: { 2: "N" },
        holder: ["S", "SE", "E", "W", "S"],
      },
    ],
  },
  {
    name: "blocked",
    texts: 1,
    tutorial: "blocked",
    diagrams: [
      {
        name: "three",
        rows: ["1.2.4", "V.3.-"],
        arrows: ["a1 a2", "c1 c2", "e1 e2"].flatMap((route) => flights("blocked", route)),
      },
      { name: "slip", rows: [".1V..", ".V..."], arrows: flights("hint", "b1 c2") },
    ],
  },
  {
    name: "must",
    texts: 2,
    rulings: 1,
    tutorial: "blocked",
    diagrams: [
      {
        name: "harm",
        rows: [".1.2", ".V.."],
        arrows: [...flights("blocked", "b1 b2"), ...flights("hint", "d1 d2")],
        holder: ["S", "E", "N", "SW", "W"],
      },
      {
        name: "gold",
        rows: ["1.2.", "VGG."],
        arrows: [...flights("blocked", "a1 a2"), ...flights("ghost", "c1 c2")],
        holder: ["S", "E", "N", "SW", "W"],
      },
    ],
  },
  {
    name: "pass",
    texts: 1,
    rulings: 1,
    tutorial: "pass",
    diagrams: [
      {
        name: "stuck",
        rows: [".1V.", "..2V"],
        arrows: [...flights("blocked", "b1 c1"), ...flights("blocked", "c2 d2")],
        holder: ["E", "S", "N", "SW", "W"],
      },
      { name: "after", rows: [".1V.", "..2V"], holder: ["S", "N", "SW", "W", "E"] },
    ],
  },
  {
    name: "storm",
    texts: 1,
    rulings: 1,
    tutorial: "storm",
    diagrams: [
      {
        name: "five",
        rows: [".1...", "VVV..", ".....", "....."],
        arrows: flights("hint", "b1 c1 d2 d3 c3 b4"),
        holder: ["E", "SE", "S", "W", "SW"],
        cards: ["storm"],
      },
    ],
  },
  {
    name: "lightning",
    texts: 2,
    rulings: 4,
    tutorial: "lightning",
    diagrams: [
      {
        name: "stop",
        rows: ["....", ".1.2"],
        stones: { b1: "N" },
        arrows: flights("threat", "b2 b1"),
        cards: ["lightning"],
      },
      {
        name: "back",
        rows: ["....", ".1.2"],
        stones: { d1: "N" },
        arrows: flights("hint", "d2 d1"),
      },
    ],
  },
  {
    name: "end",
    texts: 1,
    rulings: 1,
    tutorial: "win",
    diagrams: [{ name: "win", rows: ["1..2", ".GG."], arrows: flights("hint", "a1 b2") }],
  },
  {
    name: "secrets",
    texts: 2,
    diagrams: [{ name: "hidden", rows: [".1.2."], holder: [null, null, null, "W", null] }],
  },
  { name: "handicap", texts: 2, diagrams: [{ name: "one", rows: [".2."], cards: ["storm"] }] },
];
