"""From a class's responses to its scores, feedback sheets and report."""
