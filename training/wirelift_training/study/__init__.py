"""What Magic Layouts' prior is worth: heads that are trained alike on frozen regions."""
