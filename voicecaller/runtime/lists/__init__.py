"""The host's lists and cards: what `deck` and `cards` do, for the page."""
