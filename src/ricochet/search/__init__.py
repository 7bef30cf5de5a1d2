"""Exact searches. NumPy and Numba load only when a job is large enough to need a kernel."""
