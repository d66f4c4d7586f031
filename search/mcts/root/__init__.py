"""The first turns: which are asked about, how the iterations are shared among them, and what was found."""
