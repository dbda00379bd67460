"""Wirelift's services as real processes on loopback, for trials and tests."""
