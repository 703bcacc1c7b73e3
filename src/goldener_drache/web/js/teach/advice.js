/** The advice of "How to win". benchmarks/README.md says how its figures were measured. */

/** @import { Practice } from "../puzzles/calls.js" */
/** @import { Drawn } from "./diagram.js" */

import { flights } from "./chapters.js";

/**
 * @typedef {object} Advice its words are `winning.NAME`, `.text`, `.diagram` and `.trial`
 * @property {string} name
 * @property {number} won the percentage of games that the side won which kept to it
 * @property {number} [card] the same for a side that has one such card more
 * @property {Practice["theme"]} [theme] of the puzzles that practise it
 * @property {string} [tutorial] its chapter of the tutorial, where no puzzle fits
 * @property {Drawn} diagram
 */

/** For each figure. */
export const GAMES = 300;

/**
 * The clearest result first.
 * @type {Advice[]}
 */
export const ADVICE = [
  {
    name: "both",
    won: 90,
    theme: "blocks_rival",
    diagram: {
      rows: ["...2.", "1...V", "....."],
      arrows: flights("hint", "d1 e1"),
      holder: ["E", "S", "SW", "N", "W"],
    },
  },
  {
    name: "north",
    won: 81,
    theme: "push_missed",
    diagram: {
      rows: [".....", ".1...", "V..2."],
      arrows: flights("hint", "d3 d2"),
      holder: ["N", "SE", "S", "E", "W"],
    },
  },
  {
    name: "storm",
    won: 78,
    card: 76,
    theme: "storm_missed",
    diagram: {
      rows: ["1.V...", "......", ".V.V..", "....GG"],
      arrows: flights("hint", "a1 b2 c2 c3 d4 e4"),
      holder: ["SE", "E", "S", "SE", "E"],
      cards: ["storm"],
    },
  },
  {
    name: "lightning",
    won: 71,
    card: 80,
    theme: "lightning_wasted",
    diagram: {
      rows: ["....2", ".1...", ".GG.."],
      stones: { b1: "N" },
      arrows: flights("threat", "b2 b1"),
      cards: ["lightning"],
    },
  },
  {
    name: "take",
    won: 59,
    theme: "stone_taken",
    diagram: {
      rows: [".1...", "...2.", "....."],
      under: { 1: "N", 2: "S" },
      arrows: flights("hint", "d2 c2"),
      holder: ["W", "SE", "E", "SW", "S"],
    },
  },
  {
    name: "ahead",
    won: 58,
    theme: "blocked_stone",
    diagram: {
      rows: [".1...", "..V..", "...2."],
      arrows: [
        { source: "b1", target: "c1", kind: "ghost", label: 1 },
        { source: "c1", target: "c2", kind: "blocked", label: 2 },
      ],
      holder: ["E", "S", "N", "SW", "W"],
    },
  },
  {
    name: "setup",
    won: 57,
    tutorial: "setup",
    diagram: {
      rows: ["..1...", "......", "......", "......"],
      under: { 1: "N" },
      arrows: flights("hint", "c1 c2 d3 c4"),
      holder: ["S", "SE", "SW", "E", "W"],
    },
  },
];
