"""Every use case, once, for the server and for a browser's worker. Internal.

It knows no HTTP, SQL or threads: a home gives it the three `ports`. A `session` is the way in.
"""
