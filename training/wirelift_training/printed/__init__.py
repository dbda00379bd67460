"""The recogniser of printed lines."""
