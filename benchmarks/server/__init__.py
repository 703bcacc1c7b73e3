"""The server's benchmarks. Run each from the checkout: `python -m benchmarks.server.NAME`.

They start their own servers and databases, on loopback and in temporary folders, and need Linux.
"""
