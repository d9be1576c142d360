"""Things to look at: the big display and printed cards."""
