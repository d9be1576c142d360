"""Cards, blank boards and cut-out tokens, as a large-print PDF."""
