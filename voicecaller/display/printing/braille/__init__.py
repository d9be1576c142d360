"""Uncontracted Unified English Braille, in braille ASCII: one character to a cell."""
