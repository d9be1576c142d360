"""Training the intent model from the sentences in styles/."""
