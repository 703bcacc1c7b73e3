// Generated from the Python types by `python -m scripts.page_types`. Do not edit.

export const NAME_LENGTH = 40;
export const ROUND_LIMIT = 300;
export const HOUSEHOLD = 30;
export const RECORD_BYTES = 1000000;
export const BOARD_SIZE = 26;
export const START_COUNTS = {"1": 1, "2": 1, "3": 1, "4": 1, "5": 2};
export const TRIAL_GAMES = 2000;
export const HANDICAPS = [{"storms": 2, "lightning": 2}, {"storms": 2, "lightning": 1}, {"storms": 1, "lightning": 1}, {"storms": 1, "lightning": 0}, {"storms": 0, "lightning": 0}];
