"""The first stage: from frames to utterances, with the echo and the noise taken out."""
