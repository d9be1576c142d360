"""Sound files as the recordings of a deck. The decoders are loaded only when one is read."""
