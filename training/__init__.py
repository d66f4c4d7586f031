"""Self-play, and fitting the network."""
