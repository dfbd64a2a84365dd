"""What every layer runs on: Numba kernels, the cache, safe files and threads."""
