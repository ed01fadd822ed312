"""Follow-through: a slip that is carried from one part of a question to the next costs once."""
