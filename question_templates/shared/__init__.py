"""Mistakes, solution steps and wording that several families use."""
