"""Synthetic photos of hand-drawn wireframes, with exact labels."""
