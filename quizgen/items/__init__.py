"""From a family and a seed to a finished item, and the guarantees that it carries."""
