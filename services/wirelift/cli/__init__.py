"""The `wirelift` command."""
