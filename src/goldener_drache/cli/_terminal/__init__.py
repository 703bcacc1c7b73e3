"""Games in a terminal: what `drache play` and `drache replay` show and ask."""
