"""The streaming model, Vosk, whose guesses hush the caller, end an utterance and are candidates."""
