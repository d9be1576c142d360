"""Claims, from the shout to the verdict."""
