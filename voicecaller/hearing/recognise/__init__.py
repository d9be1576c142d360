"""The second stage: from an utterance to guesses, by Vosk, as it is spoken."""
