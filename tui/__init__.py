"""The terminal app. It turns keys and clicks into actions, and draws the views that come back."""
