"""An image to a prototype, over the detection, icon and layout parts, each local or remote."""
