"""Exact mathematics of hierarchical clustering. No input, output or randomness."""
