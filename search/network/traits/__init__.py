"""What the network sees of a step."""
