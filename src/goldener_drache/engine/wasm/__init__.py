"""The engine in a browser: the kernel that Numba compiled, built ahead as WebAssembly."""
