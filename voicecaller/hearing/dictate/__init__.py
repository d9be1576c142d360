"""For speech that may be no listed sentence: from an utterance to transcripts of it."""
