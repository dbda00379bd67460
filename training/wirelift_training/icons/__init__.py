"""The encoder that puts sketches and icons in one space, and the shipped icon library."""
