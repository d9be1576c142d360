"""Trains the weights in voicecaller/hearing. See docs/training.md; needs the `training` extra."""
