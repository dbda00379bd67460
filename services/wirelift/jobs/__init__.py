"""Batches of images: their records, their files, and the workers that parse them."""
