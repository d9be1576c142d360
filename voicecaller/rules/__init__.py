"""Draws, boards, claims and scores. Pure: the standard library only, no I/O and no clock."""
