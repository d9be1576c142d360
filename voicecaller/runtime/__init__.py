"""Feeds the dialogue its events and carries out its effects."""
