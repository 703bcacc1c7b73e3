/** Two players, as the service describes them. */

export const ANNA = {
  id: "a",
  name: "Anna",
  dragon: 3,
  hide_numbers: false,
  rating: 777,
  history: [639, 850, 700, 560, 690, 700, 777],
  played: 41,
  won: 23,
  opponents: [{ level: "level2", won: 12, lost: 11 }],
  head_to_head: [{ player: "b", won: 17, lost: 13 }],
  beaten: ["level2"],
  next_match: { level: "level4", starts: false, without_cards: false },
};

export const BEN = { ...ANNA, id: "b", name: "Ben", head_to_head: [] };
