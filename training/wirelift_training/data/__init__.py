"""Labelled images from any source, mixed into training batches."""
