"""HTTP and JSON for browsers and plug-ins, and the studio."""
