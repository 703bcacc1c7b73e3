"""People at a game: seats, tokens, timers, the action log and its storage. Internal; no HTTP.

A table is its append-only log. `table.Table` is the state after some entries; `play`, `seating`
and `undo` decide which entries a request adds; `hall.Hall` stores them and tells the watchers.
"""
