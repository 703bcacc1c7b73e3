// Generated from the Python types by `python -m scripts.page_types`. Do not edit.

export const CLASSIC_ROWS = ["--531245--", "-........-", "..........", "...V..V...", "..........", ".V......V.", "..........", "-..V..V..-", "--......--", "---.GG.---"];
