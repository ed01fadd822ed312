"""Question banks for learning management systems, and Anki."""
