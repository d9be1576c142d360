"""The slower model, which takes an utterance whole and scores every candidate."""
