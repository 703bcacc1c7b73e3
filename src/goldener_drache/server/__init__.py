"""The service over HTTP: a route parses, calls a use case and answers. Internal.

docs/program/http.md says what is offered.
"""
