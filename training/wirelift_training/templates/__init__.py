"""Real open templates, restyled and rendered, with labels from their DOM."""
