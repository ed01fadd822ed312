"""Mock exams: a clock, free movement, and no feedback until the paper is handed in."""
