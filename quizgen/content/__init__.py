"""Typed blocks that every writer draws, and the wording that produces them."""
