"""Draws, boards, claims and scores. Pure: no third-party library, no I/O and no clock."""
