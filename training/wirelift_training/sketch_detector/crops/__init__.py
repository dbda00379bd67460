"""The network that gives a second opinion on one box, from its crop."""
