"""The engine on a machine: Numba compiles the kernel, and a cache keeps the result."""
