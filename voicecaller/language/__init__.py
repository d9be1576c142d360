"""Words in and out: what players can say, what it means, and how replies are phrased."""
