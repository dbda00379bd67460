"""From image bytes to a tree of components."""
