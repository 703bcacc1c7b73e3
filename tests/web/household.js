/** Two players, as the service describes them. */

export const ANNA = {
  id: "a",
  name: "Anna",
  dragon: 3,
  hide_numbers: false,
  rating: 777,
  is_guess: false,
  history: [639, 950, 700, 560, 690, 700, 650, 720, 740, 710, 777],
  former_ids: [],
  puzzles: 31,
  best_streak: 6,
  last_streak: { until: "2025-03-01", days: 4 },
  played: 41,
  won: 23,
  opponents: [{ level: "level2", won: 12, lost: 11 }],
  head_to_head: [{ player: "b", won: 17, lost: 13 }],
  beaten: ["level2"],
  next_match: { level: "level4", starts: false, without_cards: false },
};

export const BEN = { ...ANNA, id: "b", name: "Ben", head_to_head: [] };
