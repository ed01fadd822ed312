"""Practice: a quiz, and the tutor that chooses its questions."""
