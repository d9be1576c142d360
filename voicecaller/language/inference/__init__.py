"""Working out what an unlisted sentence means."""
