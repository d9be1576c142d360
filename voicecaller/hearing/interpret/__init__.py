"""The fourth stage: from guesses and an opinion to an intent, with its doubts."""
