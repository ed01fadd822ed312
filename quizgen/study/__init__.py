"""All that a student can do. A front end sends `actions` to a `session`, and draws `views`."""
