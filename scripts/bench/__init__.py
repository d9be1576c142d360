"""The benchmark: seeded speech in simulated rooms, through the real listening path."""
