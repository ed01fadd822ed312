"""Measures the guarantees over many items, by means that the builder does not use."""
