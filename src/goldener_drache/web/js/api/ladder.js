// Generated from the Python types by `python -m scripts.page_types`. Do not edit.

export const LADDER = ["level1", "level2", "level3", "level4", "level5", "level6", "level7", "level8", "level9", "level10"];
export const WITHOUT_ENGINE = ["level1", "level2", "level3"];
export const ALIASES = {"beginner": "level1", "casual": "level3", "strong": "level9", "master": "level10"};
export const PLACES = {"random": "level1", "greedy": "level2", "uct": "level5"};
export const FIRST_MATCH = {"level": "level2", "starts": true, "without_cards": false};
export const GUESSES = 8;
