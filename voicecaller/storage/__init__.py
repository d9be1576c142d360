"""Everything kept on disk: games, settings, decks and models."""
