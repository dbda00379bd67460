"""Projects: designs that are kept, with the images that they came from."""
