"""Equity, outs and calculators. Only `kernels` loads numba, and only when an equity is needed."""
