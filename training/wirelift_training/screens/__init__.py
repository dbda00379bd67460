"""Modern screens with exact labels, rendered in Chromium from open component libraries."""
