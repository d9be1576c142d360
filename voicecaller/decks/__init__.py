"""Token lists: the brand catalogue, and deck files as people type and save them."""
