"""People at a game: seats, tokens, timers and the log. Internal, and pure: time is passed in.

A table is its append-only log of `entries`. `table.Table` is the state after some of them.
`opening`, `play`, `seating`, `recovery` and `undo` decide which entries a request adds, and
`documents` says what one caller may know.
"""
