"""A design as the frames, components and styles that the Figma plug-in builds."""
