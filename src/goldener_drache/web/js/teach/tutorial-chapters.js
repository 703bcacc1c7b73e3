/** The tutorial's chapters, each with an exercise. The learner is seat 1. */

/**
 * @typedef {object} Step its words are `tutorial.CHAPTER.NAME`
 * @property {string} name
 * @property {string} [wanted] the action to learn; without one, the step is to win in this turn
 * @property {string[]} [solution] one way to that win
 * @property {string[]} [reply] what the rival does next
 * @property {boolean} [refused] the wanted action is illegal, and the learner is to find that out
 * @property {boolean} [quiz] the answer is not pointed out
 *
 * @typedef {object} Chapter
 * @property {string} name
 * @property {string[]} rows a board with only the start fields 1 and 2
 * @property {string[]} opening the actions before the chapter begins
 * @property {Step[]} steps
 * @property {string[]} [buttons] which of storm and pass are on the screen
 * @property {string[]} [route] fields, drawn as numbered flights
 */

const [OWN, RIVAL] = ["move 1", "move 2"];
const RIVAL_START = "start S N SE SW E W";
const ALLOWED = { wanted: RIVAL, reply: ["allow"] };

/** @type {Chapter[]} */
export const CHAPTERS = [
  {
    name: "wind",
    rows: ["-.1.2-", "......", "V....V", "......", "-.GG.-"],
    opening: ["start N S SE SW E W", RIVAL_START],
    steps: [
      { name: "first", wanted: OWN },
      { name: "queue", wanted: OWN },
      { name: "third", wanted: OWN },
    ],
  },
  {
    name: "rival",
    rows: ["-....-", ".1....", ".....V", "V..2..", "-.GG.-"],
    opening: ["start SW N S SE E W", RIVAL_START],
    steps: [
      { name: "push", ...ALLOWED },
      { name: "choose", wanted: OWN, quiz: true },
    ],
  },
  {
    name: "stones",
    rows: ["-1...-", ".....V", "...2..", ".V....", "-.GG.-"],
    opening: ["start SW SE E S W N", RIVAL_START],
    steps: [
      { name: "own", wanted: OWN },
      { name: "take", ...ALLOWED },
    ],
  },
  {
    name: "blocked",
    rows: ["-...2-", ".1V...", ".V....", "....V.", "-.GG.-"],
    opening: ["start N S SE SW E W", RIVAL_START],
    steps: [
      { name: "volcano", wanted: OWN, refused: true },
      { name: "must", ...ALLOWED },
      { name: "slip", wanted: OWN },
    ],
  },
  {
    name: "pass",
    rows: ["-1...-", ".V....", "...V..", "...2..", "-.GG.-"],
    opening: ["start W N S SE SW E", RIVAL_START],
    buttons: ["pass"],
    steps: [
      { name: "stuck", wanted: "pass" },
      { name: "gold", wanted: "pass" },
    ],
  },
  {
    name: "storm",
    rows: ["-2...-", "..1...", ".VVV..", "......", "-.GG.-"],
    opening: ["start N E SE S W SW", RIVAL_START],
    buttons: ["storm", "pass"],
    route: ["c2", "d2", "e3", "e4", "d4", "c5"],
    steps: [{ name: "card", wanted: "storm" }, ...Array(5).fill({ name: "ride", wanted: OWN })],
  },
  {
    name: "lightning",
    rows: ["-1...-", "....2V", "......", "V.....", "-.GG.-"],
    opening: ["start N E SE SW S W", RIVAL_START, OWN, OWN, OWN, OWN],
    steps: [
      { name: "stop", wanted: "lightning", reply: [RIVAL, OWN] },
      { name: "save", wanted: "allow", quiz: true },
    ],
  },
  {
    name: "struck",
    rows: ["-....-", ".1....", ".....V", "V.2...", "-.GG.-"],
    opening: ["start SW N S SE E W", RIVAL_START],
    steps: [
      { name: "push", wanted: RIVAL, reply: ["lightning"] },
      { name: "self", wanted: OWN },
    ],
  },
  {
    name: "win",
    rows: ["-..1.-", ".....V", ".2V.V.", "......", "-.GG.-"],
    // A first round in which the rival spends its lightning, so that the win is certain.
    opening: [
      ...["start S W SW E SE N", "start N S W E SE SW"],
      ...[RIVAL, "lightning", OWN, RIVAL, "lightning", OWN, OWN],
      ...[RIVAL, RIVAL, RIVAL],
    ],
    buttons: ["storm", "pass"],
    steps: [{ name: "puzzle", solution: ["storm", OWN, RIVAL, OWN, RIVAL, OWN] }],
  },
];

/** The names of these chapters, and of the last one, on setting up. */
export const NAMES = [...CHAPTERS.map(({ name }) => name), "setup"];

/**
 * A board file must have every start field, so the unused ones go on the first open fields.
 * @param {Chapter} chapter
 */
export function boardFile({ rows }) {
  const unused = [..."3455"];
  return rows.join("\n").replace(/\./g, () => unused.shift() ?? ".");
}
