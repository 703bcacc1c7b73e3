"""Routes and sockets: parse, call a table, answer. Internal; docs/http.md says what is offered."""
