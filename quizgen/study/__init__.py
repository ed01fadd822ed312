"""Running a quiz. The terminal app and plain mode only show what happens here."""
