"""The terminal app. Screens show what `quizgen.study` decides."""
