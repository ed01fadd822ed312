"""The question families, by topic. Each is a Python file and a template of the same name."""
