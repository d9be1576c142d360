"""From the candidates and their scores to what the caller does."""
