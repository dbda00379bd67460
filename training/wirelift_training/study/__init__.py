"""What Magic Layouts' prior is worth: many heads, trained alike on one detector's frozen regions."""
