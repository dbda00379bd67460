"""A screenshot's words: find the lines, cut them out, read them, and measure their lettering."""
