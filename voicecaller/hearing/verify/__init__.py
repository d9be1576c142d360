"""The third stage: from an utterance and guesses to an opinion, by Moonshine."""
