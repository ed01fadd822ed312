"""A user's file of points, distances or similarities, read by its shape."""
