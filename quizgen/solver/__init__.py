"""Working through a user's own problem."""
