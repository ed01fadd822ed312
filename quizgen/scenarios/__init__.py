"""What there is to ask about: datasets and merge histories, drawn to order."""
