"""A screenshot: its screens, the size of a point in each, and their parts."""
