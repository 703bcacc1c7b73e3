/** Small table documents for the table screen's tests. */

export const WINDS = ["N", "S", "SE", "SW", "E", "W"];

/** A seat in play, whose stones are known or not. */
export function seat(number, known, changes) {
  const [under, ...holder] = WINDS.map((wind, slot) => ({
    id: number * 6 + slot,
    wind: known ? wind : null,
    origin: number,
  }));
  const person = { name: ["Anna", "Ben", "Carla"][number - 1], kind: "human", ready: true };
  const place = { field: `${"abc"[number - 1]}1`, flights: 2, storms: 2, lightning: 2 };
  return {
    seat: number,
    look: number,
    wins: 0,
    resigned: false,
    hints: true,
    ...person,
    ...place,
    under,
    holder,
    ...changes,
  };
}

/** Anna's own document at her first move. */
export function table(changes) {
  const choice = { dragon: 1, action: "move 1", source: "a1", target: "a2", flights: [2, 1] };
  return {
    id: "t",
    version: 2,
    step: 2,
    last_event: 2,
    events: [],
    players: 2,
    board: { rows: ["123455", "......", "..G..."] },
    options: { memory_aid: true, open_holders: false, hints: true },
    cards: [2, 2, 2].map((count) => ({ storms: count, lightning: count })),
    rematch_shift: [],
    phase: "play",
    round: 1,
    moves_left: 3,
    mover: 1,
    to_act: 1,
    acting: 1,
    viewer: 1,
    holds: [1],
    seats: [seat(1, true), seat(2, false)],
    front: "S",
    legal_actions: ["move 1", "storm"],
    choices: [choice],
    refusals: {},
    seat_requests: [],
    ...changes,
  };
}

/** The same moment on a screen that Anna and Ben share. */
export function sharedTable(changes) {
  const seats = [seat(1, false), seat(2, false)];
  return table({ holds: [1, 2], viewer: null, seats, ...changes });
}

/** What differs before anybody has set up. */
export function inSetUp() {
  const unset = { ready: false, field: null, under: null, holder: [] };
  const seats = [seat(1, false, unset), seat(2, false, unset)];
  return { phase: "setup", step: 0, mover: null, front: null, choices: [], seats };
}

/** Event `n` of Anna's turn. */
export function played(n, action, changes) {
  const kind = action.startsWith("move") ? "fly" : action;
  const stone = { id: 7, wind: "S" };
  const parts = { dragon: 1, source: "a1", target: "a2", stone, freed: stone, seats: [] };
  const then = { moves_left: 2 };
  return { n, kind, action, seat: 1, mover: 1, round: 1, by: "person", then, ...parts, ...changes };
}
