"""Find an icon by a drawing of it, by words, or by both."""
