"""Where sound comes from and goes to: sound cards, network speakers and files."""
