"""Cards, blank boards and tokens: as a large-print PDF, as plain text and in braille."""
